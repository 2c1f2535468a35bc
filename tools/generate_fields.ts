/**
 * Writes lib/api/schema/fields_generated.ts from a real API server's OpenAPI and discovery documents,
 * and then the other generated tables.
 *
 *   deno task fields:update [--check]
 *
 * props/conformance/README.md has the whole procedure for a new Kubernetes version.
 */
import { type Api, bodyOf } from "../props/conformance/api.ts";
import { startControlPlane } from "../props/conformance/control_plane.ts";
import { MissingProgramsError } from "../props/conformance/harness/programs.ts";
import { generateListTypes } from "./generate_list_types.ts";
import { generateProtobuf } from "./generate_protobuf.ts";
import GO_FIELDS from "./go_fields.json" with { type: "json" };

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  format?: string;
  items?: Schema;
  additionalProperties?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  enum?: string[];
  default?: unknown;
  "x-kubernetes-patch-merge-key"?: string;
  "x-kubernetes-patch-strategy"?: string;
  "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
}

interface Resource {
  name: string;
  singularName: string;
  kind: string;
  namespaced: boolean;
  shortNames?: string[];
  categories?: string[];
}

type Schemas = Record<string, Schema>;

const SCALARS = ["Quantity", "IntOrString", "Time", "MicroTime"];
const goFields: Record<string, Record<string, string>> = GO_FIELDS;

/** `io.k8s.api.core.v1.Pod` is `core.v1.Pod`. */
const idOf = (name: string): string => name.split(".").slice(-3).join(".");

const isStruct = (schema: Schema): boolean => schema.properties !== undefined;

function referenceOf(schema: Schema): string | undefined {
  return (schema.$ref ?? schema.allOf?.[0].$ref)?.split("/").at(-1);
}

function typeOf(schema: Schema, all: Schemas): string {
  const reference = referenceOf(schema);
  if (reference) {
    const name = reference.split(".").at(-1)!;
    return isStruct(all[reference]) ? idOf(reference) : SCALARS.includes(name) ? name : `any.${name}`;
  }
  if (schema.items) return `[]${typeOf(schema.items, all)}`;
  if (schema.additionalProperties) return `{}${typeOf(schema.additionalProperties, all)}`;
  if (schema.type === "integer") return schema.format ?? "int64";
  if (schema.type === "number") return "float64";
  if (schema.type === "boolean") return "bool";
  return schema.format === "byte" ? "bytes" : "string";
}

function describeField(owner: string, name: string, all: Schemas): string {
  const schema = all[owner].properties![name];
  const facts = goFields[idOf(owner)]?.[name]?.split(",") ?? [];
  // The Go facts leave out apiextensions, where a bound of zero differs from none.
  if (owner.endsWith(".JSONSchemaProps") && /^(integer|number)$/.test(schema.type ?? "")) {
    facts.push("pointer");
  }
  const mergeKey = schema["x-kubernetes-patch-merge-key"];
  const strategy = schema["x-kubernetes-patch-strategy"];
  // OpenAPI gives `{}` as the default of every struct that is held by value.
  const byValue = typeof schema.default === "object";
  const hasDefault = !byValue && schema.default !== undefined &&
    (schema.default || facts.includes("pointer"));
  const options = [
    all[owner].required?.includes(name) && "required",
    byValue && "always",
    ...facts,
    mergeKey && `merge=${mergeKey}`,
    strategy && `strategy=${strategy.replace(",", "|")}`,
    schema.enum && `enum=${schema.enum.join("|")}`,
    hasDefault && `default=${JSON.stringify(schema.default)}`,
  ];
  return [`${name}:${typeOf(schema, all)}`, ...new Set(options.filter(Boolean))].join(",");
}

function describeKind(apiVersion: string, resource: Resource, siblings: Resource[]): string {
  const { kind, name, singularName, namespaced, shortNames = [], categories = [] } = resource;
  const hasStatus = siblings.some((other) => other.name === `${name}/status`);
  return JSON.stringify([
    apiVersion,
    kind,
    name,
    singularName,
    namespaced,
    hasStatus,
    shortNames,
    categories,
  ]);
}

function describeTypes(all: Schemas): { roots: string[]; types: string[] } {
  const names = Object.keys(all).sort().filter((name) =>
    isStruct(all[name]) && !(name.endsWith("List") && all[name].properties!.items)
  );
  const roots = names.filter((name) => !name.includes(".meta.")).flatMap((name) =>
    (all[name]["x-kubernetes-group-version-kind"] ?? []).map(({ group, version, kind }) =>
      `"${group ? `${group}/` : ""}${version} ${kind}": "${idOf(name)}"`
    )
  );
  const types = names.map((name) => {
    const fields = Object.keys(all[name].properties!).map((field) => describeField(name, field, all));
    return `"${idOf(name)}": ${JSON.stringify(fields.join(" "))}`;
  });
  return { roots, types };
}

/** The text of lib/api/schema/fields_generated.ts. */
async function generateFields(api: Api): Promise<string> {
  const get = async <T>(path: string): Promise<T> => bodyOf<T>(await api.request("GET", path));
  const { gitVersion } = await get<{ gitVersion: string }>("/version");
  const { groups } = await get<{ groups: { versions: { groupVersion: string }[] }[] }>("/apis");
  const all: Schemas = {};
  const kinds: string[] = [];
  for (const apiVersion of ["v1", ...groups.flatMap(({ versions }) => versions.map((v) => v.groupVersion))]) {
    const path = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    const { components } = await get<{ components: { schemas: Schemas } }>(`/openapi/v3${path}`);
    Object.assign(all, components.schemas);
    const { resources } = await get<{ resources: Resource[] }>(path);
    const topLevel = resources.filter(({ name }) => !name.includes("/"));
    kinds.push(...topLevel.map((resource) => describeKind(apiVersion, resource, resources)));
  }
  const { roots, types } = describeTypes(all);
  const rows = (lines: string[]): string => lines.map((line) => `  ${line},\n`).join("");
  return `// deno-fmt-ignore-file
// Generated by tools/generate_fields.ts from Kubernetes ${gitVersion}. Do not edit.

export type KindRow = [apiVersion: string, kind: string, plural: string, singular: string, namespaced: boolean, hasStatus: boolean, shortNames: string[], categories: string[]];

/** In the order of discovery, so a kind's preferred version comes first. */
export const KINDS: KindRow[] = [\n${rows(kinds)}];

/** The type of each "apiVersion kind". */
export const ROOTS: Record<string, string> = {\n${rows(roots)}};

/** Each type's fields, in the notation that schema.ts reads. */
export const TYPES: Record<string, string> = {\n${rows(types)}};
`;
}

/** Each generated file, and what gives its text. The later ones may read the first. */
const TABLES: Record<string, (api: Api) => Promise<string>> = {
  "lib/api/schema/fields_generated.ts": generateFields,
  "lib/serve/protobuf/messages_generated.ts": generateProtobuf,
  "lib/apiserver/field_management/list_types_generated.ts": generateListTypes,
};

/** Undefined once the field table has changed, since this process has loaded the old one. */
async function main(args: string[]): Promise<number | undefined> {
  if (args.some((arg) => arg !== "--check")) {
    console.error("Usage: deno task fields:update [--check]");
    return 2;
  }
  const plane = await startControlPlane({ controllers: false, kubelet: false });
  try {
    for (const [path, generate] of Object.entries(TABLES)) {
      const text = await generate(plane.api);
      const table = new URL(`../${path}`, import.meta.url);
      if (text === await Deno.readTextFile(table).catch(() => "")) continue;
      if (args.includes("--check")) {
        console.error(`${path} is not what the API server gives. Run: deno task fields:update`);
        return 1;
      }
      await Deno.writeTextFile(table, text);
      if (generate === generateFields) return undefined;
    }
    return 0;
  } finally {
    await plane.stop();
  }
}

if (import.meta.main) {
  try {
    const again = new Deno.Command(Deno.execPath(), { args: ["run", "-A", import.meta.filename!] });
    Deno.exitCode = await main(Deno.args) ?? (await again.spawn().status).code;
  } catch (error) {
    if (!(error instanceof MissingProgramsError)) throw error;
    console.error(error.message);
    Deno.exitCode = 2;
  }
}
