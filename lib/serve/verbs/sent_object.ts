/** The object in the body of a request, checked against the URL. */
import { invalid } from "../../api/errors.ts";
import { splitApiVersion } from "../../api/schema/kinds.ts";
import { typeOfKind } from "../../api/schema/schema.ts";
import { asFields, type Fields, isRecord } from "../../base/records.ts";
import { type Body, bodyOf, unrecognized } from "../http/body.ts";
import type { Call } from "../http/exchange.ts";
import { badRequest } from "../http/status.ts";

interface TypeMeta {
  apiVersion: string;
  kind: string;
}

const SCALE = { apiVersion: "autoscaling/v1", kind: "Scale" };

/** `expected` is the URL's own kind unless given. A built-in kind may leave its apiVersion and kind out. */
export async function sentObject(call: Call, expected?: TypeMeta): Promise<Body & { value: Fields }> {
  const { resource, route } = call;
  const wanted = expected ?? (route.subresource === "scale" ? SCALE : resource);
  const isCustom = wanted === resource && !resource.builtIn;
  const { value: sent, duplicates } = await bodyOf(call, wanted, !isCustom);
  const refuse = (why: string): Error => unrecognized(call, wanted.kind, why);
  if (sent !== null && !isRecord(sent)) {
    const found = Array.isArray(sent) ? "array" : typeof sent;
    throw refuse(
      `couldn't get version/kind; json parse error: json: cannot unmarshal ${found} into an object`,
    );
  }
  if (isCustom && !sent?.kind) {
    throw refuse(`Object 'Kind' is missing in '${JSON.stringify(sent).slice(0, 1024)}'`);
  }
  const [apiVersion, kind] = [sent?.apiVersion || wanted.apiVersion, sent?.kind || wanted.kind];
  if (typeof apiVersion !== "string" || typeof kind !== "string") {
    throw refuse("couldn't get version/kind; json parse error: apiVersion and kind must be strings");
  }
  const { name, namespace } = asFields(sent?.metadata);
  if (isCustom && kind !== wanted.kind && apiVersion === wanted.apiVersion) {
    const message = `Invalid value: ${JSON.stringify(kind)}: must be ${wanted.kind}`;
    throw invalid({ ...resource, kind }, typeof name === "string" ? name : "", [{ path: "kind", message }]);
  }
  requireType({ apiVersion, kind }, wanted);
  if (resource.namespaced && typeof namespace === "string" && namespace && namespace !== route.namespace) {
    throw badRequest("the namespace of the provided object does not match the namespace sent on the request");
  }
  return { value: { ...sent, apiVersion, kind }, duplicates };
}

function requireType({ apiVersion, kind }: TypeMeta, wanted: TypeMeta): void {
  if (kind !== wanted.kind) {
    const [[, version], [group]] = [apiVersion, wanted.apiVersion].map(splitApiVersion);
    const why = typeOfKind(apiVersion, kind)
      ? `converting (${version}.${kind}) to (${
        group.split(".")[0] || "core"
      }.${wanted.kind}): unknown conversion`
      : `no kind ${JSON.stringify(kind)} is registered for version ${JSON.stringify(apiVersion)}`;
    throw badRequest(
      `${kind} in version ${JSON.stringify(version)} cannot be handled as a ${wanted.kind}: ${why}`,
    );
  }
  if (apiVersion !== wanted.apiVersion) {
    throw badRequest(
      `the API version in the data (${apiVersion}) does not match the expected API version (${wanted.apiVersion})`,
    );
  }
}
