/** The form that a client asks for its objects in: whole, as a Table, or as their metadata alone. */
import type { KubeObject } from "../../api/types.ts";
import { without } from "../../base/records.ts";
import { toYaml } from "../../manifest/print.ts";
import type { Call } from "../http/exchange.ts";
import { StatusError } from "../http/status.ts";
import { acceptedBy, allowsJson, type MediaRange } from "./accept.ts";
import { partial, tabulator } from "./table.ts";

export interface Output {
  /** Equal for outputs that show an object alike. */
  key: string;
  contentType: string;
  /** `isFirst` is false for the later events of a watch. */
  show(object: KubeObject, isFirst?: boolean): unknown;
  list(items: KubeObject[], metadata: object): unknown;
  bookmark(metadata: object): unknown;
}

const [JSON_TYPE, YAML, PROTOBUF] = [
  "application/json",
  "application/yaml",
  "application/vnd.kubernetes.protobuf",
];
const FORMS = ["Table", "PartialObjectMetadata", "PartialObjectMetadataList"];

function notAcceptable(message: string): StatusError {
  return new StatusError(406, "NotAcceptable", message);
}

/** A client that asks for protobuf is given JSON, since client-go reads an answer by its `Content-Type`. */
function isOffered({ verb }: Call, range: MediaRange): boolean {
  const { type, parameters } = range;
  const form = parameters.get("as");
  if (
    !allowsJson(range) && !(type === YAML && verb !== "watch") && !(type === PROTOBUF && form !== "Table")
  ) {
    return false;
  }
  if (!["as", "g", "v"].some((name) => parameters.has(name))) return true;
  return FORMS.includes(form ?? "") && parameters.get("g") === "meta.k8s.io" &&
    ["v1", "v1beta1"].includes(parameters.get("v") ?? "");
}

/** The router refuses an unknown type for a built-in kind, in words of its own. */
function nothingAcceptable({ request, resource, verb }: Call): StatusError {
  const types = [JSON_TYPE, YAML, PROTOBUF];
  if (
    !resource.builtIn || acceptedBy(request).some((range) => allowsJson(range) || types.includes(range.type))
  ) {
    return notAcceptable(`only the following media types are accepted: ${types.join(", ")}`);
  }
  if (verb === "list" || verb === "watch") {
    types.push(`${JSON_TYPE};stream=watch`, `${PROTOBUF};stream=watch`);
  }
  const message = `406: Not Acceptable\n\nAvailable representations: ${types.join(", ")}`;
  return new StatusError(406, "NotAcceptable", message, {});
}

/** Throws a 406 if the client takes nothing that can be given. */
export function outputOf(call: Call): Output {
  const range = acceptedBy(call.request).find((each) => isOffered(call, each));
  if (!range) throw nothingAcceptable(call);
  const contentType = range.type === YAML ? YAML : JSON_TYPE;
  const form = range.parameters.get("as");
  if (!form) return { key: "", contentType, ...whole(call) };
  const apiVersion = `meta.k8s.io/${range.parameters.get("v")}`;
  const key = `${form} ${apiVersion} ${call.query.get("includeObject")}`;
  return {
    key,
    contentType,
    ...form === "Table" ? asTable(call, apiVersion) : asMetadata(call, form, apiVersion),
  };
}

type Shapes = Pick<Output, "show" | "list" | "bookmark">;

function whole({ resource: { kind, apiVersion, builtIn } }: Call): Shapes {
  return {
    show: (object) => object,
    list(objects, metadata) {
      if (!builtIn) {
        return { kind: `${kind}List`, apiVersion, metadata: { continue: "", ...metadata }, items: objects };
      }
      const items = objects.map((item) => without(item, "kind", "apiVersion"));
      return { kind: `${kind}List`, apiVersion, metadata, items };
    },
    bookmark: (metadata) => ({ kind, apiVersion, metadata }),
  };
}

function asTable(call: Call, apiVersion: string): Shapes {
  const tabulate = tabulator(call, apiVersion);
  return {
    show: (object, isFirst) =>
      tabulate([object], { resourceVersion: object.metadata.resourceVersion }, isFirst),
    list: tabulate,
    bookmark: (metadata) => tabulate([], metadata, false),
  };
}

function asMetadata({ verb, resource }: Call, form: string, apiVersion: string): Shapes {
  const isList = verb === "list" || verb === "deletecollection";
  if (isList !== form.endsWith("List")) {
    const fault = isList ? `a list (${resource.kind}List)` : `not a list (${resource.kind})`;
    throw notAcceptable(`you requested ${form}, but the requested object is ${fault}`);
  }
  const show = (object: { metadata: object }): object => partial(object, apiVersion);
  return {
    show,
    list: (objects, metadata) => ({ kind: form, apiVersion, metadata, items: objects.map(show) }),
    bookmark: (metadata) => show({ metadata }),
  };
}

export function answer({ contentType }: Output, value: unknown, status = 200): Response {
  const text = contentType === YAML ? toYaml(value) : `${JSON.stringify(value)}\n`;
  return new Response(text, { status, headers: { "Content-Type": contentType } });
}
