/** `kubectl explain`: the fields and types of a built-in kind. */
import { findKind, type KindInfo, servedKinds, splitApiVersion } from "../../api/schema/kinds.ts";
import {
  type Field,
  fieldOf,
  shortName,
  structOf,
  type TypeId,
  typeOfKind,
} from "../../api/schema/schema.ts";
import { type Call, type Command, UsageError } from "../framework/command.ts";
import { groupVersionResource, requireType } from "../shared/targets.ts";
import { noteOn } from "./field_notes.ts";

const OPENAPI_NAMES = new Map([
  ["bool", "boolean"],
  ["bytes", "string"],
  ["float64", "number"],
  ["int32", "integer"],
  ["int64", "integer"],
  ["MicroTime", "string"],
  ["Time", "string"],
]);

const ENUM_VALUES_SHOWN = 4;
const NO_NOTE = "    Podlab knows the names and types of fields, but not their descriptions.\n";

function typeLabel({ shape, type }: Field): string {
  const prefix = shape === "list" ? "[]" : shape === "map" ? "map[string]" : "";
  return `<${prefix}${OPENAPI_NAMES.get(type) ?? shortName(type)}>`;
}

const showValue = (value: string): string => value || '""';

function enumLine(allowed: readonly string[]): string {
  const more = allowed.length > ENUM_VALUES_SHOWN ? ", ...." : "";
  return `enum: ${allowed.slice(0, ENUM_VALUES_SHOWN).map(showValue).join(", ")}${more}`;
}

/** `above` holds the enclosing types: one that contains itself is not opened again. */
function listFields(type: TypeId, recursive: boolean, above: TypeId[] = []): string {
  if (above.includes(type)) return "";
  const indent = "  ".repeat(above.length + 1);
  return [...structOf(type)?.fields.values() ?? []].map((field) =>
    `${indent}${field.name}\t${typeLabel(field)}${field.required ? " -required-" : ""}\n` +
    (field.allowed ? `${indent}${enumLine(field.allowed)}\n` : "") +
    (recursive
      ? listFields(field.type, true, [...above, type])
      : noteOn(type, field.name)?.concat("\n") ?? "")
  ).join("");
}

function fieldHeading(field: Field): string {
  const values = field.allowed?.map((value) => `    ${showValue(value)}\n`).join("");
  return `FIELD: ${field.name} ${typeLabel(field)}\n${values ? `ENUM:\n${values}` : "\n"}\n`;
}

function rootType({ kind, plural }: KindInfo, apiVersion: string): TypeId {
  const type = typeOfKind(apiVersion, kind);
  if (type) return type;
  const [group, version] = splitApiVersion(apiVersion);
  const resource = groupVersionResource({ group, version, plural });
  throw new UsageError(
    servedKinds().some((info) => info.apiVersion === apiVersion)
      ? `GVR (${resource}) not found in OpenAPI schema`
      : `couldn't find resource for "${resource}"`,
  );
}

/** Both a kind's group and a field's path are joined by dots, so the longest group that matches wins. */
function splitTarget(target: string): { kind?: KindInfo; path: string[] } {
  const words = target.replace(/\.$/, "").split(".");
  const grouped = servedKinds().find(({ plural, group }) =>
    `${target}.`.startsWith(`${plural}.${group}.`) && group
  );
  const length = grouped ? 1 + grouped.group.split(".").length : 1;
  return { kind: findKind(words.slice(0, length).join(".")), path: words.slice(length) };
}

function explain(call: Call): number {
  const { args, flags, io } = call;
  requireType(call, "explain");
  if (args.length > 1) throw new UsageError("We accept only this format: explain RESOURCE");
  if (args[0].includes("[")) throw new UsageError("invalid jsonpath syntax, first node must be field node");
  const { kind, path } = splitTarget(args[0]);
  if (!kind) {
    io.err(`the server doesn't have a resource type ${JSON.stringify(args[0].split(".")[0])}\n`);
    return 1;
  }
  const apiVersion = flags.string("api-version") || kind.apiVersion;
  let type = rootType(kind, apiVersion);
  const [group, version] = splitApiVersion(apiVersion);
  io.out(`${group ? `GROUP:      ${group}\n` : ""}KIND:       ${kind.kind}\nVERSION:    ${version}\n\n`);
  let field: Field | undefined;
  let note: string | undefined;
  for (const name of path) {
    field = fieldOf(type, name);
    // kubectl blames the last name, whichever one is wrong.
    if (!field) throw new UsageError(`field ${JSON.stringify(path.at(-1))} does not exist`);
    note = noteOn(type, name);
    type = field.type;
  }
  const fields = listFields(type, flags.boolean("recursive"));
  const description = `DESCRIPTION:\n${note ?? NO_NOTE}\n`;
  io.out(`${field ? fieldHeading(field) : ""}${description}${fields && `FIELDS:\n${fields}\n`}`);
  return 0;
}

export const explainCommand: Command = {
  name: "explain",
  summary: "List the fields of a kind, and their types",
  usage: "kubectl explain TYPE[.FIELD...] [--recursive] [--api-version=GROUP/VERSION]",
  flags: [
    { name: "recursive", type: "boolean", help: "List the fields of fields too" },
    { name: "api-version", type: "string", help: "The version to explain, such as autoscaling/v1" },
  ],
  run: explain,
};
