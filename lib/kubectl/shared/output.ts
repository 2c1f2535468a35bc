/** `-o`: printing objects as YAML, JSON, names or a JSONPath template. */
import type { KubeObject } from "../../api/types.ts";
import { toJson, toYaml } from "../../manifest/print.ts";
import { type Call, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { formatValues, runTemplate } from "../print/jsonpath.ts";
import { JsonPathError, parseTemplate } from "../print/jsonpath_syntax.ts";
import { resourceName } from "./targets.ts";

export const OUTPUT_FLAGS: FlagSpec[] = [
  flag.string("output", "The format: yaml, json, name or jsonpath=TEMPLATE", "o"),
  flag.string("template", "The template for -o jsonpath"),
  flag.boolean("allow-missing-template-keys", "With =false, a field that a template lacks is an error"),
];

const GO_TEMPLATES = ["go-template", "go-template-file", "template", "templatefile"];
const FORMATS = ["json", "jsonpath", "jsonpath-as-json", "jsonpath-file", "name", "yaml", ...GO_TEMPLATES];

interface ObjectList {
  apiVersion: "v1";
  kind: string;
  metadata: { resourceVersion?: string };
  items: KubeObject[];
}

export function asList(items: KubeObject[]): ObjectList {
  return { apiVersion: "v1", kind: "List", metadata: { resourceVersion: "" }, items };
}

/** An object, a list, or one change that a watch saw. */
type Printable = KubeObject | ObjectList | { type: string; object: KubeObject };

export type Printer = (value: Printable) => string;

/** `-o jsonpath={.a}` is the format "jsonpath" with the argument "{.a}". */
export function outputFormat({ flags }: Call): [format: string, argument: string] {
  const [format, ...rest] = (flags.string("output") ?? "").split("=");
  return [
    format || (flags.has("template") ? "go-template" : ""),
    rest.join("=") || (flags.string("template") ?? ""),
  ];
}

/** Undefined when there is no `-o`. `otherFormats` are the verb's own, for the message about a wrong one. */
export function printerFor(call: Call, otherFormats: string[] = []): Printer | undefined {
  const [format, argument] = outputFormat(call);
  switch (format) {
    case "":
      return undefined;
    case "json":
      return (value) => `${toJson(value).trimEnd()}\n`;
    case "yaml": {
      let printed = 0;
      return (value) => `${printed++ > 0 ? "---\n" : ""}${toYaml(value)}`;
    }
    case "name":
      return (value) => objectsIn(value).map((each) => `${resourceName(each)}\n`).join("");
    case "jsonpath":
    case "jsonpath-as-json":
    case "jsonpath-file":
      return jsonPathPrinter(call, format, argument);
  }
  if (GO_TEMPLATES.includes(format)) {
    throw new UsageError(`Podlab does not support -o ${format}: use -o jsonpath, -o yaml or -o json`);
  }
  throw new UsageError(
    `unable to match a printer suitable for the output format ${
      JSON.stringify(call.flags.string("output"))
    }, ` +
      `allowed formats are: ${[...FORMATS, ...otherFormats].sort().join(",")}`,
  );
}

function objectsIn(value: Printable): KubeObject[] {
  if (!("kind" in value)) return [value.object];
  return "name" in value.metadata ? [value as KubeObject] : (value as ObjectList).items;
}

function jsonPathPrinter({ flags, session }: Call, format: string, argument: string): Printer {
  if (argument === "") throw new UsageError("template format specified but no template given");
  const text = format === "jsonpath-file" ? session.files.read(argument) : argument;
  const template = explained(`error parsing jsonpath ${text}, `, () => parseTemplate(text));
  const strict = !flags.boolean("allow-missing-template-keys", true);
  const formatResult = format === "jsonpath-as-json"
    ? (values: unknown[]): string => `${toJson(values).trimEnd()}\n`
    : formatValues;
  return (value) =>
    explained(
      `error executing jsonpath ${JSON.stringify(text)}: Error executing template: `,
      () => runTemplate(template, value, strict).map(formatResult).join(""),
    );
}

function explained<T>(prefix: string, attempt: () => T): T {
  try {
    return attempt();
  } catch (error) {
    throw error instanceof JsonPathError ? new UsageError(prefix + error.message) : error;
  }
}

/** A command keeps one printer, which puts `---` between its YAML documents. */
const printers = new WeakMap<Call, Printer | undefined>();

/** Prints in the format of `-o`; false when there is none. */
export function printObject(call: Call, object: KubeObject | ObjectList): boolean {
  if (!printers.has(call)) printers.set(call, printerFor(call));
  const print = printers.get(call);
  if (print) call.io.out(print(object));
  return print !== undefined;
}
