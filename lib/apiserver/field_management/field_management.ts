/** Server-side apply and `managedFields`. Only a served cluster loads this, as `world.hooks.fields`. */
import { ApiError, conflict, unforeseen } from "../../api/errors.ts";
import { receive } from "../../api/receive.ts";
import type { ApiRequest } from "../../api/request.ts";
import { inVersion } from "../../api/schema/conversion.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, ObjectMeta } from "../../api/types.ts";
import { asFields, equal } from "../../base/records.ts";
import type { FieldManagement, World } from "../../world/world.ts";
import { inServedVersion } from "../custom_resources.ts";
import { asScale } from "../scale.ts";
import { afterApply, describeApplied, describeType, readApplied } from "./applying.ts";
import { withoutNulls } from "./merging.ts";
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
    ? [asScale(world, resource, old), ownersOfScale(ownersOf(old))]
    : [inServedVersion(world, resource, old), ownersOf(old)];
}

function stamped(
  request: ApiRequest,
  old: KubeObject | undefined,
  object: KubeObject,
  owners: Owner[],
): KubeObject {
  if (!old) return withOwners(object, owners);
  const before = ownersOf(old);
  if (request.subresource === "scale") {
    return withOwners(object, ownersOfWorkload(before, owners, old.apiVersion));
  }
  // A write that only spells a value differently must not count as a change.
  const isIdle = request.options?.patchType === "apply" && ownTheSame(before, owners) &&
    equal(
      bare({ ...object, ...request.resource.hasStatus && !request.subresource && { status: old.status } }),
      bare(old),
    );
  return withOwners(object, isIdle ? before : owners);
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
  if (old && owners.length === 0) return stamped(request, old, object, []);
  const next = inVersion(object, write.apiVersion);
  return stamped(request, old, object, afterUpdate(write, owners, live, next));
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
  const { name, uid } = object.metadata;
  if (!old && name !== request.name) {
    const message = `the name of the object (${name}) does not match the name on the URL (${request.name})`;
    throw new ApiError("BadRequest", message);
  }
  if (namespace && (object.metadata.namespace || namespace) !== namespace) {
    const message = "the namespace of the provided object does not match the namespace sent on the request";
    throw new ApiError("BadRequest", message);
  }
  if (!old && uid) {
    const why = `uid mismatch: the provided object specified uid ${uid}, and no existing object was found`;
    throw conflict(resource, request.name ?? name, why);
  }
  try {
    const value = resource.builtIn ? object : withoutNulls(object, write.shape);
    return stamped(request, old, receive(value, { namespace, validation: "ignore" }), owners);
  } catch (error) {
    const why = error instanceof ApiError && error.details.undecodable;
    if (!why) throw error;
    const [subject, type] = [describeApplied(applied), describeType(applied)];
    const cause = why.replace(
      /^json: cannot unmarshal number \d*\.\d+ .* of type /,
      "cannot convert float64 to ",
    );
    throw unforeseen(
      `failed to convert new object (${subject}) to proper version: unable to convert unstructured object to ${type}: ${cause}`,
    );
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
