/**
 * Writes go_fields.json: what OpenAPI does not publish about a field, read from the Go declarations.
 * That is whether its zero value survives, and the type name that decoding errors print.
 *
 *   deno run -A tools/extract_go_fields.ts FOLDER    (holds checkouts of k8s.io/api and k8s.io/apimachinery)
 */
import { TYPES } from "../lib/api/schema/fields_generated.ts";

interface GoField {
  /** Undefined for an embedded struct, whose fields count as its parent's. */
  name?: string;
  type: string;
  omitted: boolean;
}

const STRUCT = /^type (\w+) struct \{\n([^]*?)^\}/gm;
const FIELD = /^\t(?:\w+\s+)?([\w.*[\]]+)\s+`[^`]*json:"([^"]*)"/gm;
const PRIMITIVE = /^(string|bool|int32|int64|float64)$/;

function readStructs(folder: string): Map<string, GoField[]> {
  const source = [...Deno.readDirSync(folder)]
    .filter(({ name }) => name.startsWith("types") && name.endsWith(".go"))
    .map(({ name }) => Deno.readTextFileSync(`${folder}/${name}`)).join("\n");
  return new Map([...source.matchAll(STRUCT)].map(([, struct, body]) => [
    struct,
    [...body.matchAll(FIELD)].map(([, type, tag]) => ({
      name: tag.split(",")[0] || undefined,
      type,
      omitted: /,omit/.test(tag),
    })),
  ]));
}

function flatten(structs: Map<string, GoField[]>, struct: string): GoField[] {
  return (structs.get(struct) ?? []).flatMap((field) => field.name ? [field] : flatten(structs, field.type));
}

/** Whether Go's name for the type tells more than the table's does. */
function isNamedAlias(element: string): boolean {
  const name = element.split(".").at(-1)!;
  return /^[A-Z]/.test(name) && !/^(Quantity|IntOrString|(Micro)?Time|RawExtension|FieldsV1)$/.test(name) &&
    !Object.keys(TYPES).some((id) => id.endsWith(`.${name}`));
}

function factsOf({ type, omitted }: GoField, version: string): string {
  const element = type.replace(/^(\*|\[\]|map\[[\w.]+\])+/, "");
  const alias = isNamedAlias(element);
  const pointer = type.startsWith("*");
  const qualified = element.includes(".") ? element.replace(/^\w+v1\./, "v1.") : `${version}.${element}`;
  return [
    pointer && (alias || PRIMITIVE.test(element)) && "pointer",
    !pointer && !omitted && "always",
    alias && `go=${qualified}`,
  ].filter(Boolean).join(",");
}

export function extractGoFields(root: string): Record<string, Record<string, string>> {
  const packages = new Map<string, Map<string, GoField[]>>();
  const result: Record<string, Record<string, string>> = {};
  for (const id of Object.keys(TYPES)) {
    const [group, version, struct] = id.split(".");
    // These two groups are declared in repositories of their own; OpenAPI alone describes them.
    if (group === "apiextensions" || group === "apiregistration") continue;
    const folder = `${root}/${group === "meta" ? "apimachinery/pkg/apis" : "api"}/${group}/${version}`;
    if (!packages.has(folder)) packages.set(folder, readStructs(folder));
    const facts = flatten(packages.get(folder)!, struct).map((
      field,
    ) => [field.name, factsOf(field, version)]);
    result[id] = Object.fromEntries(facts.filter(([, text]) => text));
  }
  return result;
}

if (import.meta.main) {
  const text = JSON.stringify(extractGoFields(Deno.args[0]), null, 2);
  Deno.writeTextFileSync(new URL("go_fields.json", import.meta.url), `${text}\n`);
}
