/** The OpenAPI v3 document of a group-version. Clients read in its paths what the server can do for a kind. */
import { KUBERNETES_VERSION } from "../../api/well_known.ts";
import { definedVersion } from "../../apiserver/discovery.ts";
import type { World } from "../../world/world.ts";
import { type GroupVersion, pathOf, type Resource } from "../discovery/resources.ts";
import { addType } from "./built_in.ts";
import { addKind, addList } from "./kinds.ts";
import { groupVersionKind, KIND_KEY, reference, type Schema, type Schemas } from "./schema.ts";

export interface Parameter {
  name: string;
  in: "query" | "path";
  required?: boolean;
  schema: Schema;
}

type Content = Record<string, { schema: Schema }>;

export interface Operation {
  parameters: Parameter[];
  requestBody?: { content: Content; required: true };
  responses: Record<string, { description: string; content: Content }>;
  [extension: `x-${string}`]: unknown;
}

export type PathItem = Partial<Record<"get" | "post" | "put" | "patch" | "delete", Operation>>;

export interface Document {
  openapi: string;
  info: { title: string; version: string };
  paths: Record<string, PathItem>;
  components: { schemas: Schemas };
}

export const INFO = { title: "Kubernetes", version: KUBERNETES_VERSION };

const query = (type: string, ...names: string[]): Parameter[] =>
  names.map((name) => ({ name, in: "query", schema: { type } }));

const WRITE = query("string", "dryRun", "fieldManager", "fieldValidation");
const SELECT = query("string", "fieldSelector", "labelSelector");
const DELETE = [...query("string", "dryRun", "propagationPolicy"), ...query("integer", "gracePeriodSeconds")];
const LIST = [
  ...SELECT,
  ...query("string", "continue", "resourceVersion", "resourceVersionMatch"),
  ...query("integer", "limit", "timeoutSeconds"),
  ...query("boolean", "allowWatchBookmarks", "sendInitialEvents", "watch"),
];

const VERBS: Record<string, { method: keyof PathItem; named?: true; parameters: Parameter[] }> = {
  create: { method: "post", parameters: WRITE },
  delete: { method: "delete", named: true, parameters: DELETE },
  deletecollection: { method: "delete", parameters: [...DELETE, ...SELECT] },
  get: { method: "get", named: true, parameters: [] },
  list: { method: "get", parameters: LIST },
  patch: { method: "patch", named: true, parameters: [...WRITE, ...query("boolean", "force")] },
  update: { method: "put", named: true, parameters: WRITE },
};

/** kubectl makes a strategic merge patch only for a kind that is said here to take one. */
function patchContent(schemas: Schemas, { builtIn }: Resource): Content {
  const schema = addType(schemas, "any.Patch");
  const types = ["apply-patch+yaml", "json-patch+json", "merge-patch+json"];
  if (builtIn) types.push("strategic-merge-patch+json");
  return Object.fromEntries(types.map((type) => [`application/${type}`, { schema }]));
}

function addResource(
  { paths, components: { schemas } }: Document,
  resource: Resource,
  defined?: unknown,
): void {
  const name = addKind(schemas, resource, defined);
  const asJson = (name: string): Content => ({ "application/json": { schema: reference(name) } });
  const add = (path: string, verb: string): void => {
    const { method, parameters } = VERBS[verb];
    const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]): Parameter => (
      { name, in: "path", required: true, schema: { type: "string" } }
    ));
    const body = method === "patch"
      ? patchContent(schemas, resource)
      : method.startsWith("p") && asJson(name);
    const answer = verb === "list" || verb === "deletecollection" ? addList(schemas, resource, name) : name;
    (paths[`/${pathOf(resource)}/${path}`] ??= {})[method] = {
      parameters: [...inPath, ...parameters],
      requestBody: body ? { content: body, required: true } : undefined,
      responses: { [verb === "create" ? 201 : 200]: { description: "OK", content: asJson(answer) } },
      "x-kubernetes-action": verb === "create" || verb === "update" ? method : verb,
      [KIND_KEY]: groupVersionKind(resource),
    };
  };
  const collection = `${resource.namespaced ? "namespaces/{namespace}/" : ""}${resource.plural}`;
  for (const verb of resource.verbs.filter((verb) => verb in VERBS)) {
    add(VERBS[verb].named ? `${collection}/{name}` : collection, verb);
  }
  if (resource.namespaced && resource.verbs.includes("list")) add(resource.plural, "list");
  if (resource.hasStatus) {
    for (const verb of ["get", "patch", "update"]) add(`${collection}/{name}/status`, verb);
  }
}

export function documentOf(world: World, versions: GroupVersion[]): Document {
  const document: Document = { openapi: "3.0.0", info: INFO, paths: {}, components: { schemas: {} } };
  for (const resource of versions.flatMap(({ resources }) => resources)) {
    addResource(document, resource, definedVersion(world, resource)?.schema?.openAPIV3Schema);
  }
  return document;
}
