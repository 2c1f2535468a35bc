/** The API server's treatment of an object whose kind has a CustomResourceDefinition. Any other is left alone. */
import type { Definition, ScalePaths } from "../api/custom/definition.ts";
import { checkRules } from "../api/custom/rules.ts";
import type { Schema, Undecided } from "../api/custom/schema.ts";
import { shaped } from "../api/custom/shaping.ts";
import { checkValue } from "../api/custom/values.ts";
import { ApiError, type FieldError, forbidden, invalid } from "../api/errors.ts";
import { isTerminating } from "../api/metadata.ts";
import type { RequestOptions } from "../api/request.ts";
import { inVersion } from "../api/schema/conversion.ts";
import { type KindInfo, splitApiVersion } from "../api/schema/kinds.ts";
import { noMatchForKind } from "../api/schema/versions.ts";
import type { KubeObject } from "../api/types.ts";
import { Field } from "../api/validation/field.ts";
import type { WriteOptions } from "../api/write_options.ts";
import { asFields, equal, own, without } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { notSimulated } from "../world/caveats.ts";
import type { World } from "../world/world.ts";
import { byPriority, definedVersion, definitionOf } from "./discovery.ts";

type Warn = WriteOptions["warn"];

function schemaOf({ spec }: Definition, version: string | undefined): Schema | undefined {
  return spec.versions?.find(({ name }) => name === version)?.schema?.openAPIV3Schema;
}

/** A stored object as a client of `kind`'s version sees it. No conversion webhook is called. */
export function inServedVersion(world: World, kind: KindInfo, stored: KubeObject): KubeObject {
  const definition = definitionOf(world, kind);
  if (!definition) return inVersion(stored, kind.apiVersion);
  const written = schemaOf(definition, splitApiVersion(stored.apiVersion)[1]);
  const object = written ? shaped(stored, written) : stored;
  const wanted = schemaOf(definition, kind.version);
  if (object.apiVersion === kind.apiVersion || !wanted) return object;
  return shaped({ ...object, apiVersion: kind.apiVersion }, wanted, { defaults: false });
}

/** An admitted object in the version that its kind is stored in. */
export function inStoredVersion(world: World, kind: KindInfo, object: KubeObject): KubeObject {
  const definition = definitionOf(world, kind);
  if (!definition) return object;
  const storage = definition.spec.versions?.find(({ storage }) => storage);
  const [apiVersion, schema] = [`${kind.group}/${storage?.name}`, storage?.schema?.openAPIV3Schema];
  // Only its webhook could convert it without loss, so such an object stays as it was written.
  if (!schema || object.apiVersion === apiVersion || definition.spec.conversion?.strategy === "Webhook") {
    return object;
  }
  return shaped({ ...object, apiVersion }, schema, { defaults: false });
}

/** Prunes and defaults a decoded body. */
export function receiveCustom(
  world: World,
  kind: KindInfo,
  object: KubeObject,
  { validation = "strict", warn, patchType }: RequestOptions = {},
): KubeObject {
  const schema = definedVersion(world, kind)?.schema?.openAPIV3Schema;
  if (!schema || object.kind !== kind.kind) return object;
  if (object.apiVersion !== kind.apiVersion) throw noMatchForKind(object.apiVersion, object.kind);
  const unknown: string[] = [];
  const result = shaped(object, schema, { unknown, keepsNulls: patchType === "apply" });
  const causes = unknown.sort(compareText).slice(0, 100).map((path) => (
    { path, message: `unknown field ${JSON.stringify(path)}`, namesPath: true }
  ));
  if (validation === "warn") { for (const cause of causes) warn?.(cause.message, cause); }
  if (validation !== "strict" || causes.length === 0) return result;
  const why = `strict decoding error: ${causes.map(({ message }) => message).join(", ")}`;
  const message = `${kind.kind} in version "${kind.version}" cannot be handled as a ${kind.kind}: ${why}`;
  throw new ApiError("BadRequest", message, causes, undefined, { undecodable: why });
}

/** What every request for a deprecated version is told. */
export function deprecationOf(world: World, kind: KindInfo): string | undefined {
  const { deprecated, deprecationWarning } = definedVersion(world, kind) ?? {};
  if (!deprecated) return;
  const [newest] = definitionOf(world, kind)!.spec.versions!.filter((each) => each.served && !each.deprecated)
    .map(({ name = "" }) => name).filter((name) => byPriority(name, kind.version) < 0).sort(byPriority);
  const advice = newest ? `; use ${kind.group}/${newest} ${kind.kind}` : "";
  return deprecationWarning ?? `${kind.apiVersion} ${kind.kind} is deprecated${advice}`;
}

/** Sets the generation and status of `object`, the request's own copy, and gives its faults. */
export function admitCustom(
  world: World,
  kind: KindInfo,
  object: KubeObject,
  stored: KubeObject | undefined,
  warn: Warn,
): FieldError[] {
  const definition = definitionOf(world, kind);
  if (!definition) return [];
  if (!stored && isTerminating(definition)) {
    const why = "create not allowed while custom resource definition is terminating";
    throw forbidden(kind, object.metadata.name, why);
  }
  const old = stored && inServedVersion(world, kind, stored);
  if (kind.hasStatus && old?.status === undefined) delete object.status;
  else if (kind.hasStatus) object.status = old?.status;
  const isSame = old && equal(without(object, "metadata"), without(old, "metadata"));
  object.metadata.generation = (old?.metadata.generation ?? 0) + (isSame ? 0 : 1);
  return customFaults(world, kind, object, old, warn);
}

/** Checks a write to the status subresource. */
export function admitCustomStatus(
  world: World,
  kind: KindInfo,
  object: KubeObject,
  old: KubeObject,
  warn: Warn,
): void {
  const causes = customFaults(world, kind, object, old, warn, "status");
  if (causes.length > 0) throw invalid(kind, object.metadata.name, causes);
}

function customFaults(
  world: World,
  kind: KindInfo,
  object: KubeObject,
  old: KubeObject | undefined,
  warn: Warn,
  part?: "status",
): FieldError[] {
  const { schema: { openAPIV3Schema: schema } = {}, subresources } = definedVersion(world, kind) ?? {};
  if (!schema) return [];
  const undecided: Undecided = ({ path }, what, reason) => {
    const message = `the definition's ${what} for ${path || "the object"} is not evaluated: ${reason}`;
    if (world.hooks.caveats) notSimulated(world, object, message, { path });
    else warn?.(`Podlab does not simulate this: ${message}`);
  };
  const root = { schema, value: object, old, field: new Field() };
  const { errors } = root.field;
  if (!part) checkValue(root, undecided);
  else if (schema.properties?.status && object.status !== undefined) {
    // The API server checks a status by itself, so its messages quote paths from there.
    checkValue(
      { ...root, schema: schema.properties.status, value: object.status, old: old?.status },
      undecided,
    );
    for (const error of errors) error.path = error.path ? `status.${error.path}` : "status";
  }
  if (subresources?.scale) checkReplicas(object, subresources.scale, root.field);
  checkRules(root, undecided);
  if (errors.length === 0 || !world.hooks.caveats || !isMutatedByWebhook(world, kind)) return errors;
  notSimulated(world, object, "does not fit its definition's schema, but a mutating webhook may mend it");
  return [];
}

function isMutatedByWebhook({ store }: World, { group }: KindInfo): boolean {
  return store.list("MutatingWebhookConfiguration").some((configuration) =>
    (configuration as { webhooks?: { rules?: { apiGroups?: string[] }[] }[] }).webhooks?.some(({ rules }) =>
      rules?.some(({ apiGroups }) => apiGroups?.includes(group) || apiGroups?.includes("*"))
    )
  );
}

/** `path` is like `.spec.replicas`. */
export function valueAt(object: KubeObject, path: string | undefined): unknown {
  return path?.split(".").slice(1).reduce<unknown>((value, key) => own(asFields(value), key), object);
}

function checkReplicas(object: KubeObject, paths: ScalePaths, root: Field): void {
  for (const path of [paths.specReplicasPath, paths.statusReplicasPath]) {
    const value = valueAt(object, path);
    if (value === undefined) continue;
    if (value === null) {
      root.at(path).invalid(0, `${path} accessor error: <nil> is of the type <nil>, expected int64`);
    } else if (!Number.isInteger(value)) {
      const type = typeof value === "number" ? "float64" : typeof value === "boolean" ? "bool" : typeof value;
      root.at(path).invalid(0, `${path} accessor error: ${value} is of the type ${type}, expected int64`);
    } else if (Number(value) < 0) root.at(path).invalid(value, "should be a non-negative integer");
    else if (Number(value) >= 2 ** 31) {
      root.at(path).invalid(value, "should be less than or equal to 2147483647");
    }
  }
}
