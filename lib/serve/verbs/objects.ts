/** Get, create, update and patch, of an object or of its status, scale, size or finalizers. */
import { invalid, unforeseen } from "../../api/errors.ts";
import type { ApiRequest, PatchType, RequestOptions } from "../../api/request.ts";
import type { KubeObject } from "../../api/types.ts";
import { request } from "../../apiserver/request.ts";
import { isUpdatedByVersion } from "../../apiserver/strategies/conventions.ts";
import { InputError, orFault } from "../../base/errors.ts";
import { asFields } from "../../base/records.ts";
import { jsonBody, mediaTypeOf, unknownFormat, yamlBody } from "../http/body.ts";
import type { Call } from "../http/exchange.ts";
import { respond } from "../http/respond.ts";
import { badRequest, StatusError } from "../http/status.ts";
import { latestVersion } from "../watch/journal.ts";
import { parseVersion, tooLarge } from "../watch/options.ts";
import { warnIfInert } from "./not_simulated.ts";
import { writeOptions } from "./options.ts";
import { sentObject } from "./sent_object.ts";
import { transact } from "./transaction.ts";

const PATCH_TYPES = new Map<string, PatchType>([
  ["application/json-patch+json", "json"],
  ["application/merge-patch+json", "merge"],
  ["application/strategic-merge-patch+json", "strategic"],
]);

const APPLY_TYPE = "application/apply-patch+yaml";

export function serveObject(call: Call): Response | Promise<Response> {
  if (call.verb === "get") return get(call);
  return call.verb === "create" ? create(call) : call.verb === "update" ? update(call) : patch(call);
}

export function addressOf(
  { resource, route }: Call,
): Pick<ApiRequest, "resource" | "namespace" | "name" | "subresource"> {
  // Approving a certificate request sets a condition in its status.
  const subresource = route.subresource === "approval"
    ? "status"
    : route.subresource as ApiRequest["subresource"];
  return { resource, namespace: route.namespace, name: route.name, subresource };
}

function get(call: Call): Response {
  const least = parseVersion(call.query.get("resourceVersion") ?? "", unforeseen);
  const latest = latestVersion(call.world, call.resource.id);
  if (least > latest) throw tooLarge(least, latest, 1);
  return respond(call, request(call.world, { verb: "get", ...addressOf(call) }));
}

function stored({ world, resource, route: { namespace, name } }: Call): KubeObject | undefined {
  return name === undefined ? undefined : request(world, { verb: "list", resource, namespace, name })[0];
}

/** The answer is the object as the write left it, before any controller has seen it. */
function write(
  call: Call,
  verb: "create" | "update" | "patch",
  body: unknown,
  options: RequestOptions,
): Response {
  const code = stored(call) ? 200 : 201;
  const object = transact(call.world, () => request(call.world, { verb, ...addressOf(call), body, options }));
  warnIfInert(call, object);
  return respond(call, object, code);
}

/** Client libraries clear or fetch the resourceVersion first. Podlab's own clients need not, so it is judged here. */
async function create(call: Call): Promise<Response> {
  const options = writeOptions(call);
  const { value, duplicates } = await sentObject(call);
  const { resourceVersion } = asFields(value.metadata);
  if (!options.dryRun && typeof resourceVersion === "string" && Number(resourceVersion) > 0) {
    throw unforeseen("resourceVersion should not be set on objects to be created");
  }
  return write(call, "create", value, { ...options, duplicates });
}

async function update(call: Call): Promise<Response> {
  const { resource, route } = call;
  const options = writeOptions(call);
  const { value, duplicates } = await sentObject(call);
  const { name, resourceVersion } = asFields(value.metadata);
  if (!name) {
    throw badRequest(
      `the name of the object (${route.name} based on URL) was undeterminable: name must be provided`,
    );
  }
  const needsVersion = isUpdatedByVersion(resource) && route.subresource !== "scale";
  if (needsVersion && !resourceVersion && name === route.name && stored(call)) {
    const cause = {
      path: "metadata.resourceVersion",
      message: "Invalid value: 0: must be specified for an update",
    };
    throw invalid({ ...resource, kind: resource.plural }, route.name!, [cause]);
  }
  return write(call, "update", value, { ...options, duplicates });
}

function patch(call: Call): Response | Promise<Response> {
  if (mediaTypeOf(call) === APPLY_TYPE) return apply(call);
  const patchType = PATCH_TYPES.get(mediaTypeOf(call));
  if (!call.resource.builtIn && (!patchType || patchType === "strategic")) {
    const types = [...PATCH_TYPES].flatMap(([name, type]) => type === "strategic" ? [] : [name]);
    throw unknownFormat([...types, APPLY_TYPE]);
  }
  if (!patchType) throw new StatusError(415, "UnsupportedMediaType", "415: Unsupported Media Type", {});
  const options = writeOptions(call);
  const body = orFault(() => jsonBody(call));
  if (body instanceof InputError) {
    throw badRequest(`${patchType === "strategic" ? "" : "error decoding patch: "}${body.message}`);
  }
  return write(call, "patch", body.value, { ...options, patchType, duplicates: body.duplicates });
}

async function apply(call: Call): Promise<Response> {
  // An applier must name itself.
  const options = { ...writeOptions(call), fieldManager: call.query.get("fieldManager") ?? "" };
  const { value, duplicates } = await yamlBody(call).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw badRequest(`error decoding YAML: error converting YAML to JSON: yaml: ${error.message}`);
  });
  const repeats = duplicates.map(({ message }) => message);
  if (repeats.length > 0 && options.validation === "strict") {
    const why = ["error converting YAML to JSON: yaml: unmarshal errors:", ...repeats].join("\n  ");
    throw badRequest(`error strict decoding YAML: ${why}`);
  }
  if (options.validation === "warn") repeats.forEach((message) => call.warn(message));
  return write(call, "patch", value, { ...options, patchType: "apply" });
}
