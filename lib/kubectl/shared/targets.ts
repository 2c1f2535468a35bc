/** Which objects a command line names: `TYPE NAME...`, `TYPE/NAME...`, `TYPE,TYPE`, selectors or files. */
import { ApiError, inGroup, notFound } from "../../api/errors.ts";
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { matchesSelector } from "../../api/matching/selectors.ts";
import type { Client, ListOptions } from "../../api/request.ts";
import { findKind, kindById, type KindInfo, kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { InputError, type PodlabError } from "../../base/errors.ts";
import { find, resourceOf } from "../../client/calls.ts";
import { type Call, flag, type Flags, type FlagSpec, UsageError } from "../framework/command.ts";
import { readPaths } from "../framework/files.ts";

export const ALL_NAMESPACES_FLAG: FlagSpec = flag.boolean("all-namespaces", "Look in every namespace", "A");

export const TARGET_FLAGS: FlagSpec[] = [
  flag.list("filename", "A file or folder that names the objects, or - for stdin", "f"),
  flag.boolean("recursive", "Read the folders inside a folder too", "R"),
  flag.string("selector", "Pick objects by label, as in app=web,tier!=db", "l"),
  flag.string("field-selector", "Pick objects by field, as in status.phase=Pending"),
  flag.boolean("all", "Every object of the type"),
  ALL_NAMESPACES_FLAG,
];

/** For the verbs that take a bare TYPE to mean every object of it. */
export const LISTING_FLAGS: FlagSpec[] = TARGET_FLAGS.filter(({ name }) => name !== "all");

/** One request to the API server: an object by name, or a list. */
export interface Query {
  kind: KindInfo;
  /** Undefined for every namespace, and for a kind that has none. */
  namespace?: string;
  name?: string;
  options?: ListOptions;
}

export interface Targets {
  objects: KubeObject[];
  /** Names that were not found, and files that could not be read. A wrong command line throws instead. */
  errors: PodlabError[];
  queries: Query[];
}

/** What `all` stands for, in kubectl's order. */
const ALL = [
  "Pod",
  "ReplicationController",
  "Service",
  "DaemonSet",
  "Deployment",
  "ReplicaSet",
  "StatefulSet",
  "HorizontalPodAutoscaler",
  "CronJob",
  "Job",
];

/** `deployment.apps` */
export function kindName({ kind, group }: KindInfo): string {
  return inGroup(kind.toLowerCase(), group);
}

/** `ReplicaSet.apps` */
export function groupKindOf(object: KubeObject): string {
  const { kind, group } = kindOf(object);
  return inGroup(kind, group);
}

/** `deployment.apps/web` */
export function resourceName(object: KubeObject): string {
  return `${kindName(kindOf(object))}/${object.metadata.name}`;
}

/** `apps/v1, Resource=deployments` */
export function groupVersionResource(kind: Pick<KindInfo, "group" | "version" | "plural">): string {
  return `${kind.group}/${kind.version}, Resource=${kind.plural}`;
}

/** With `allByDefault`, a bare TYPE means every object of it, with no need for `--all`. */
export function findTargets(call: Call, args: string[], { allByDefault = false } = {}): Targets {
  const { queries, errors } = readQueries(call, args, allByDefault);
  const objects = queries.flatMap((query) => {
    const found = runQuery(call.client, query);
    if (query.name !== undefined && found.length === 0) errors.push(missing(call.client, query, query.name));
    return found;
  });
  return { objects, errors, queries };
}

function missing(client: Client, { kind, namespace }: Query, name: string): ApiError {
  const noNamespace = namespace !== undefined && !find(client, "Namespace", "", namespace);
  return noNamespace ? notFound(kindById("Namespace"), namespace) : notFound(kind, name);
}

export function isNotFound(error: PodlabError): boolean {
  return error instanceof ApiError && error.reason === "NotFound";
}

/** What the query finds now, in the API server's order. */
export function runQuery(client: Client, { kind: resource, namespace, name, options }: Query): KubeObject[] {
  try {
    return client.request({ verb: "list", resource, namespace, name, options });
  } catch (error) {
    if (!(error instanceof ApiError && error.reason === "BadRequest")) throw error;
    const [labels, fields] = [options?.labelSelector, options?.fieldSelector].map((text = "") =>
      JSON.stringify(text)
    );
    throw new ApiError(
      "BadRequest",
      `Unable to find "${groupVersionResource(resource)}" that match label selector ` +
        `${labels}, field selector ${fields}: ${error.message}`,
    );
  }
}

export function resolveKind(client: Client, word: string): KindInfo {
  const kind = findKind(word, client.kinds());
  if (kind) return kind;
  throw new UsageError(`the server doesn't have a resource type ${JSON.stringify(word.split(".")[0])}`);
}

function resolveKinds(client: Client, words: string): KindInfo[] {
  return [...new Set(words.split(","))].flatMap((word) =>
    word === "all" ? ALL.map(kindById) : resolveKind(client, word)
  );
}

function readQueries(call: Call, args: string[], allByDefault: boolean): Omit<Targets, "objects"> {
  const { flags, client } = call;
  if (flags.list("filename").length > 0) {
    if (args.length === 0) return fileQueries(call);
    throw new UsageError(
      "when paths, URLs, or stdin is provided as input, you may not specify resource arguments as well",
    );
  }
  if (args.length === 0) {
    throw new UsageError(
      "You must provide one or more resources by argument or filename.\nExample resource specifications include:\n" +
        "   '-f rsrc.yaml'\n   '--filename=rsrc.json'\n   '<resource> <name>'\n   '<resource>'",
    );
  }
  const selects = Boolean(flags.string("selector") || flags.string("field-selector"));
  if (args.length === 1 && !args[0].includes("/")) {
    const kinds = resolveKinds(client, args[0]);
    if (!selects && !flags.boolean("all") && !allByDefault) {
      throw new UsageError("resource(s) were provided, but no name was specified");
    }
    return { queries: kinds.map((kind) => listQuery(call, kind)), errors: [] };
  }
  const named = readNames(client, args);
  if (selects || flags.boolean("all")) {
    throw new UsageError("name cannot be provided when a selector is specified");
  }
  if (flags.boolean("all-namespaces") && named.some(([kind]) => kind.namespaced)) {
    throw new UsageError("a resource cannot be retrieved by name across all namespaces");
  }
  return { queries: named.map(([kind, name]) => nameQuery(kind, call.namespace, name)), errors: [] };
}

function readNames(client: Client, args: string[]): [KindInfo, string][] {
  if (!args.some((arg) => arg.includes("/"))) {
    if (args.includes("")) throw new UsageError("resource name may not be empty");
    return resolveKinds(client, args[0]).flatMap((kind) =>
      args.slice(1).map((name): [KindInfo, string] => [kind, name])
    );
  }
  return args.map((arg) => {
    const [type, name, ...more] = arg.split("/");
    if (name === undefined) {
      throw new UsageError(
        "there is no need to specify a resource type as a separate argument when passing arguments in resource/name " +
          "form (e.g. 'kubectl get resource/<resource_name>' instead of 'kubectl get resource resource/<resource_name>'",
      );
    }
    if (more.length > 0) {
      throw new UsageError("arguments in resource/name form may not have more than one slash");
    }
    if (!type || !name || type.includes(",")) {
      throw new UsageError("arguments in resource/name form must have a single resource and name");
    }
    return [resolveKind(client, type), name];
  });
}

function nameQuery(kind: KindInfo, within: string, name: string): Query {
  return { kind, namespace: kind.namespaced ? within : undefined, name };
}

function listQuery({ flags, namespace: within }: Call, kind: KindInfo): Query {
  const namespace = kind.namespaced && !flags.boolean("all-namespaces") ? within : undefined;
  const options = { labelSelector: flags.string("selector"), fieldSelector: flags.string("field-selector") };
  return { kind, namespace, options };
}

/** `-f` may be repeated, or list several paths with commas. */
export function filePaths(flags: Flags): string[] {
  return flags.list("filename").flatMap((path) => path.split(","));
}

function fileQueries({ client, session, flags, io, namespace }: Call): Omit<Targets, "objects"> {
  const read = readPaths(session.files, filePaths(flags), io, flags.boolean("recursive"));
  const errors: PodlabError[] = [...read.errors];
  const selector = parseSelector(flags.string("selector") ?? "");
  const queries: Query[] = [];
  for (const document of read.documents) {
    const object = document.value as KubeObject;
    const { name, namespace: declared, labels }: Partial<KubeObject["metadata"]> = object.metadata ?? {};
    const kind = resourceOf(client, object);
    if (typeof name !== "string" || name === "") {
      errors.push(new InputError("resource name may not be empty", document));
    } else if (kind.namespaced && declared && flags.has("namespace") && declared !== namespace) {
      errors.push(new UsageError(namespaceMismatch(declared, namespace)));
    } else if (matchesSelector(selector, labels ?? undefined)) {
      queries.push(nameQuery(kind, declared || namespace, name));
    }
  }
  return { queries, errors };
}

export function namespaceMismatch(declared: string | undefined, asked: string): string {
  return `the namespace from the provided object "${declared}" does not match the namespace "${asked}". ` +
    `You must pass '--namespace=${declared}' to perform this operation.`;
}

/** What a verb says on stderr when a list is empty. */
export function nothingFound(namespace: string | undefined, what = "resources"): string {
  return namespace === undefined ? `No ${what} found\n` : `No ${what} found in ${namespace} namespace.\n`;
}

/** `get`, `describe` and `explain` have words of their own for a line that names nothing. */
export function requireType({ args, flags }: Call, verb: string): void {
  if (args.length > 0 || flags.has("filename")) return;
  throw new UsageError(
    `You must specify the type of resource to ${verb}. Use "kubectl api-resources" for a complete list of supported resources.`,
  );
}
