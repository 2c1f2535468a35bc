/** The way of every write: decode, default, mutate, validate, admit, store. Nothing here settles. */
import { mutateOnAdmission, validateOnAdmission } from "../admission/chain.ts";
import { decodeObject, type FieldValidation } from "../api/decode/decode.ts";
import { setDefaults } from "../api/defaults/defaults.ts";
import {
  alreadyExists,
  ApiError,
  conflict,
  type FieldError,
  forbidden,
  invalid,
  LimitError,
  notFound,
} from "../api/errors.ts";
import { isTerminating, withCondition } from "../api/metadata.ts";
import { asStored, inVersion } from "../api/schema/conversion.ts";
import { kindById, type KindInfo, kindOf } from "../api/schema/kinds.ts";
import type { KubeObject, ObjectMeta, ObjectOf, Pod, PodStatus } from "../api/types.ts";
import { validateObject, validateUpdate } from "../api/validation/validate.ts";
import { apiWarnings, updateWarnings } from "../api/validation/warnings.ts";
import { equal, type Fields, isRecord } from "../base/records.ts";
import { withCommas } from "../base/text.ts";
import { commit, type World } from "../world/world.ts";
import { isFreeToGo } from "./deletion.ts";
import { newMetadata } from "./new_metadata.ts";
import { enforcePodLimit } from "./pod_limit.ts";
import { enforceQuotas } from "./quotas.ts";
import { countGeneration, prepareForCreate, prepareForUpdate } from "./strategies/strategies.ts";

export { remove } from "./deletion.ts";

/** Several times what Kubernetes supports (150,000 pods), and within a 2 GiB heap. */
export const MAX_OBJECTS = 500_000;

export interface WriteOptions {
  /** For an object that names none. */
  namespace?: string;
  dryRun?: boolean;
  /** What to do about unknown fields. */
  validation?: FieldValidation;
  warn?(message: string, field?: FieldError): void;
  subresource?: "status";
}

export function getObject<K extends string>(
  world: World,
  kind: K,
  namespace: string | undefined,
  name: string,
): ObjectOf<K> {
  const info = kindById(kind);
  const object = world.store.get(kind, info.namespaced ? namespace : "", name);
  if (object === undefined) throw notFound(info, name);
  return object;
}

export function create(world: World, value: unknown, options: WriteOptions = {}): KubeObject {
  const received = receive(value, options);
  if (received.kind === "Binding" && received.apiVersion === "v1") {
    return createBinding(world, received, options);
  }
  return answer(value, storeNew(world, admitNew(world, received, options.warn), options.dryRun));
}

/** A write is answered in the version that it came in. `request` has been decoded, so it has one. */
function answer(request: unknown, stored: KubeObject): KubeObject {
  return inVersion(stored, (request as KubeObject).apiVersion);
}

/** Decodes and defaults, giving a copy that nobody else holds. */
export function receive(value: unknown, options: WriteOptions = {}): KubeObject {
  const { object: decoded, warnings } = decodeObject(value, options.validation ?? "strict");
  const object = asStored(decoded);
  for (const field of warnings) options.warn?.(field.message, field);
  if (kindOf(object).namespaced) object.metadata.namespace ||= options.namespace ?? "default";
  else if (object.metadata.namespace !== undefined) delete object.metadata.namespace;
  setDefaults(object);
  return object;
}

/** Takes a decoded object through every check that depends on its content alone. */
export function admitNew<T extends KubeObject>(world: World, received: T, warn?: WriteOptions["warn"]): T {
  const kind = kindOf(received);
  requireOpenNamespace(world, kind, received.metadata);
  const mutated = mutateOnAdmission(received, world.store);
  const object = { ...mutated, metadata: newMetadata(world, kind.id, mutated.metadata) } as T;
  prepareForCreate(world, kind.id, object);
  const causes = validateObject(object);
  if (causes.length > 0) throw invalid(kind, object.metadata.name, causes);
  // A valid object gets its warnings even if it is then refused.
  if (warn) { for (const warning of apiWarnings(object)) warn(warning); }
  validateOnAdmission(object, world.store);
  enforcePodLimit(world, object);
  return object;
}

/** The last steps of a creation: those that each of many identical pods must take for itself. */
export function storeNew<T extends KubeObject>(world: World, object: T, dryRun = false): T {
  const kind = kindOf(object);
  enforceQuotas(world, object);
  if (world.store.get(kind.id, object.metadata.namespace, object.metadata.name)) {
    throw alreadyExists(kind, object.metadata.name);
  }
  if (world.store.size >= MAX_OBJECTS) {
    const message = `Podlab stores at most ${withCommas(MAX_OBJECTS)} objects in one cluster`;
    throw new LimitError(kind, object.metadata.name, { path: "metadata.name", message });
  }
  if (!dryRun) commit(world, kind.id, undefined, object);
  return object;
}

function requireOpenNamespace(
  world: World,
  kind: KindInfo,
  { namespace, name, generateName }: ObjectMeta,
): void {
  if (!kind.namespaced || !isTerminating(getObject(world, "Namespace", "", namespace!))) return;
  const why = `unable to create new content in namespace ${namespace} because it is being terminated`;
  throw forbidden(kind, name || generateName || "", why);
}

/** Replaces an object. When nothing changes, the result is the stored object itself. */
export function update(world: World, value: unknown, options: WriteOptions = {}): KubeObject {
  const received = receive(value, options);
  const kind = kindOf(received);
  const { namespace, name, resourceVersion } = received.metadata;
  const old = getObject(world, kind.id, namespace, name);
  if (resourceVersion && resourceVersion !== old.metadata.resourceVersion) {
    throw conflict(
      kind,
      name,
      "the object has been modified; please apply your changes to the latest version and try again",
    );
  }
  const object = options.subresource === "status"
    ? { ...old, metadata: { ...old.metadata }, status: received.status }
    : admitUpdate(world, kind, received, old);
  if (options.warn) { for (const warning of updateWarnings(object, old)) options.warn(warning); }
  if (equal(object, old)) return answer(value, old);
  if (!options.dryRun) storeRevised(world, kind.id, old, object);
  return answer(value, object);
}

function admitUpdate(world: World, kind: KindInfo, received: KubeObject, old: KubeObject): KubeObject {
  const mutated = mutateOnAdmission(received, world.store, old);
  const object = {
    ...mutated,
    metadata: { ...mutated.metadata },
    ...kind.hasStatus && old.status !== undefined && { status: old.status },
  };
  for (
    const field of [
      "creationTimestamp",
      "resourceVersion",
      "deletionTimestamp",
      "deletionGracePeriodSeconds",
    ] as const
  ) {
    if (old.metadata[field] !== undefined) Object.assign(object.metadata, { [field]: old.metadata[field] });
  }
  object.metadata.uid ||= old.metadata.uid;
  if (object.metadata.uid !== old.metadata.uid) {
    const why =
      `Precondition failed: UID in precondition: ${object.metadata.uid}, UID in object meta: ${old.metadata.uid}`;
    throw conflict(kind, old.metadata.name, why);
  }
  prepareForUpdate(world, kind.id, object, old);
  const causes = validateUpdate(object, old);
  if (causes.length > 0) throw invalid(kind, object.metadata.name, causes);
  validateOnAdmission(object, world.store, old);
  enforcePodLimit(world, object, old);
  enforceQuotas(world, object, old);
  return object;
}

/** Taking the last finalizer off a deleted object lets it go. */
function storeRevised(world: World, kind: string, old: KubeObject, object: KubeObject): void {
  commit(world, kind, old, isTerminating(object) && isFreeToGo(object) ? undefined : object);
}

/** A controller's edit to the stored version of `object`. `metadata` is merged, and other fields replaced. */
export function revise<T extends KubeObject>(
  world: World,
  object: T,
  edit: Partial<Omit<T, "metadata">> & { metadata?: Partial<ObjectMeta> },
): T {
  const kind = kindOf(object).id;
  const old = world.store.get(kind, object.metadata.namespace, object.metadata.name) as T | undefined;
  if (old === undefined || old.metadata.uid !== object.metadata.uid) return object;
  const next = { ...old, ...edit, metadata: { ...old.metadata, ...edit.metadata } };
  const changed = Object.keys(edit).some((field) =>
    !equal((next as Fields)[field], (old as unknown as Fields)[field])
  );
  if (!changed) return old;
  if (edit.spec !== undefined) countGeneration(next, old);
  storeRevised(world, kind, old, next);
  return next;
}

export function updateStatus<T extends KubeObject>(world: World, object: T, status: T["status"]): T {
  return revise(world, object, { status } as Partial<Omit<T, "metadata">>);
}

const SCHEDULED = { type: "PodScheduled", status: "True", lastProbeTime: null };

let lastScheduled: { from?: PodStatus; now: number; status: PodStatus } | undefined;

/** Replicas that are bound in the same instant go on sharing one status. */
function scheduledStatus(from: PodStatus | undefined, now: number): PodStatus {
  if (lastScheduled?.now !== now || lastScheduled.from !== from) {
    lastScheduled = {
      from,
      now,
      status: { ...from, conditions: withCondition(from?.conditions, SCHEDULED, now) },
    };
  }
  return lastScheduled.status;
}

/** Puts a pod on a node, once and for good. */
export function bind(world: World, { metadata }: Pod, nodeName: string, dryRun = false): Pod {
  const pod = getObject(world, "Pod", metadata.namespace, metadata.name);
  const obstacle = isTerminating(pod)
    ? "is being deleted, cannot be assigned to a host"
    : pod.spec.nodeName
    ? `is already assigned to node ${JSON.stringify(pod.spec.nodeName)}`
    : pod.spec.schedulingGates?.length && "has non-empty .spec.schedulingGates";
  if (obstacle) {
    throw conflict(
      { kind: "Pod", plural: "pods/binding", group: "" },
      metadata.name,
      `pod ${metadata.name} ${obstacle}`,
    );
  }
  const status = scheduledStatus(pod.status, world.now);
  const bound = { ...pod, metadata: { ...pod.metadata }, spec: { ...pod.spec, nodeName }, status };
  if (!dryRun) commit(world, "Pod", pod, bound);
  return bound;
}

function createBinding(world: World, binding: KubeObject, { dryRun }: WriteOptions): KubeObject {
  const node = "target" in binding && isRecord(binding.target) ? binding.target.name : undefined;
  if (typeof node !== "string") throw new ApiError("BadRequest", "target.name: Required value");
  bind(world, getObject(world, "Pod", binding.metadata.namespace, binding.metadata.name), node, dryRun);
  return binding;
}
