/** Server-side apply and `managedFields`. Only a served cluster loads this, as `world.hooks.fields`. */
import { ApiError, conflict, unforeseen } from "../../api/errors.ts";
import { receive } from "../../api/receive.ts";
import type { ApiRequest } from "../../api/request.ts";
import { inVersion } from "../../api/schema/conversion.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, ObjectMeta } from "../../api/types.ts";
import { asFields, equal } from "../../base/records.ts";
import type { FieldManagement, World } from "../../world/world.ts";
import { inServedVersion, receiveCustom } from "../custom_resources.ts";
import { asScale } from "../scale.ts";
import { afterApply, describeApplied, describeType, readApplied } from "./applying.ts";
import { checkOptions } from "./options.ts";
import { type Owner, ownersOf, ownTheSame, withOwners } from "./owners.ts";
import { ownersOfScale, ownersOfWorkload } from "./replicas.ts";
import { afterUpdate, bare, blank, writeOf } from "./write.ts";

/** Stands for a client that names no manager, such as the library, when it edits an object that has some. */
const UNNAMED = "podlab";

export const fieldManagement: FieldManagement = { check: checkOptions, record, apply, scaled };

/** The stored object and its owners, as the request sees them. */
function seenBy(world: World, { resource, subresource }: ApiRequest, old: KubeObject): [KubeObject, Owner[]] {
  return subresource === "scale"
    ? [asScale(world, resource, old), ownersOfScale(world, resource, ownersOf(old))]
    : [inServedVersion(world, resource, old), ownersOf(old)];
}

/** `object` with the entries to store. A Scale carries those of its workload. */
function stamped(
  world: World,
  { resource, subresource }: ApiRequest,
  old: KubeObject | undefined,
  object: KubeObject,
  owners: Owner[],
): KubeObject {
  return withOwners(
    object,
    subresource === "scale" ? ownersOfWorkload(world, resource, ownersOf(old), owners) : owners,
  );
}

function record(
  world: World,
  request: ApiRequest,
  old: KubeObject | undefined,
  object: KubeObject,
): KubeObject {
  const { fieldManager, patchType } = request.options ?? {};
  if (patchType === "apply" || fieldManager === undefined && ownersOf(old).length === 0) return object;
  const write = writeOf(world, request, fieldManager ?? UNNAMED);
  const [live, recorded] = old ? seenBy(world, request, old) : [blank(write), []];
  const owners = request.subresource ? recorded : ownersGiven(request, object) ?? recorded;
  // An object that has lost its entries, or never had any, is not tracked until its next apply.
  if (old && owners.length === 0) return stamped(world, request, old, object, []);
  const next = inVersion(object, write.apiVersion);
  return stamped(world, request, old, object, afterUpdate(write, owners, live, next));
}

/** A client may replace the entries, or clear them with `[]` or `[{}]`. */
function ownersGiven({ body }: ApiRequest, object: KubeObject): Owner[] | undefined {
  const { managedFields } = asFields(asFields(body).metadata);
  if (equal(managedFields, []) || equal(managedFields, [{}])) return [];
  const owners = ownersOf(object);
  return owners.length > 0 ? owners : undefined;
}

function apply(world: World, request: ApiRequest, old: KubeObject | undefined): KubeObject {
  const { resource, namespace, options: { fieldManager = "", force = false } = {} } = request;
  const write = writeOf(world, request, fieldManager);
  const applied = readApplied(write, request.body);
  const [live, recorded] = old ? seenBy(world, request, old) : [blank(write), []];
  const { object, owners } = afterApply(write, recorded, live, applied, force);
  checkIdentity(request, object, !old);
  const next = receiveCustom(world, resource, decoded(object, applied, namespace), { patchType: "apply" });
  // An apply that only spells a value differently, or leaves it to its default, changes no time.
  const unreached = resource.hasStatus && !request.subresource && { status: live.status };
  const isIdle = ownTheSame(recorded, owners) &&
    equal(bare({ ...inVersion(next, write.apiVersion), ...unreached }), bare(live));
  return stamped(world, request, old, next, isIdle ? recorded : owners);
}

function checkIdentity(request: ApiRequest, { metadata }: KubeObject, isNew: boolean): void {
  const { resource, name = "", namespace } = request;
  const refuse = (message: string): never => {
    throw new ApiError("BadRequest", message);
  };
  if (!metadata?.name) {
    refuse(`the name of the object (${name} based on URL) was undeterminable: name must be provided`);
  }
  if (metadata.name !== name) {
    refuse(`the name of the object (${metadata.name}) does not match the name on the URL (${name})`);
  }
  if (namespace && (metadata.namespace || namespace) !== namespace) {
    refuse("the namespace of the provided object does not match the namespace sent on the request");
  }
  if (isNew && metadata.uid) {
    const why = `the provided object specified uid ${metadata.uid}, and no existing object was found`;
    throw conflict(resource, name, `uid mismatch: ${why}`);
  }
}

/** The API server does not foresee a value that fits its shape and still cannot be decoded. */
function decoded(object: KubeObject, applied: KubeObject, namespace: string | undefined): KubeObject {
  try {
    return receive(object, { namespace, validation: "ignore" });
  } catch (error) {
    const why = error instanceof ApiError && error.details.undecodable;
    if (!why) throw error;
    throw unforeseen([
      `failed to convert new object (${describeApplied(applied)}) to proper version`,
      `unable to convert unstructured object to ${describeType(applied)}`,
      why.replace(/^json: cannot unmarshal number \d*\.\d+ .* of type /, "cannot convert float64 to "),
    ].join(": "));
  }
}

function scaled(world: World, workload: KubeObject, replicas: number): ObjectMeta {
  const [resource, options] = [kindOf(workload), { fieldManager: "kube-controller-manager" }];
  const scale = { ...asScale(world, resource, workload), spec: replicas ? { replicas } : {} };
  const { metadata } = record(
    world,
    { verb: "update", resource, subresource: "scale", options },
    workload,
    scale,
  );
  return { ...workload.metadata, managedFields: metadata.managedFields };
}
