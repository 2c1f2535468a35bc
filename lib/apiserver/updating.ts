/** The way of a change to a stored object. */
import type { AdmissionRequest } from "../admission/plugin.ts";
import { conflict, invalid } from "../api/errors.ts";
import { isTerminating } from "../api/metadata.ts";
import type { ApiRequest } from "../api/request.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject, Pod } from "../api/types.ts";
import { updateWarnings } from "../api/validation/warnings.ts";
import type { WriteOptions } from "../api/write_options.ts";
import { equal, without } from "../base/records.ts";
import { commit, type World } from "../world/world.ts";
import { admissionRequest } from "./admission.ts";
import { admitCustom, admitCustomStatus, inStoredVersion } from "./custom_resources.ts";
import { isFreeToGo } from "./deletion.ts";
import { enforcePodLimit } from "./pod_limit.ts";
import { enforceOnUpdate } from "./policies.ts";
import { enforceQuotas } from "./quotas.ts";
import { admitResize } from "./resize.ts";
import { countGeneration, prepareForUpdate } from "./strategies/strategies.ts";
import { validateFully } from "./validation.ts";

/** When nothing changes, the result is `old` itself. */
export function updateObject(
  world: World,
  kind: KindInfo,
  old: KubeObject,
  received: KubeObject,
  { warn, dryRun }: WriteOptions,
  subresource?: ApiRequest["subresource"],
): KubeObject {
  const { resourceVersion } = received.metadata;
  if (resourceVersion && resourceVersion !== old.metadata.resourceVersion) {
    const why = "the object has been modified; please apply your changes to the latest version and try again";
    throw conflict(kind, old.metadata.name, why);
  }
  const judge = (object: KubeObject): void =>
    enforceOnUpdate(world, { resource: kind, subresource, object, old }, { warn, dryRun });
  const object = subresource === "status"
    ? withStatus(kind, old, received)
    : subresource === "finalize"
    ? { ...old, metadata: { ...old.metadata }, spec: received.spec }
    : subresource === "resize"
    ? admitResize(world, received as Pod, old as Pod)
    : admitUpdate(world, kind, received, old, admissionRequest(world, warn, subresource), judge);
  if (subresource && world.hooks.fields) {
    const { managedFields } = received.metadata;
    object.metadata = { ...without(object.metadata, "managedFields"), ...managedFields && { managedFields } };
  }
  if (subresource === "status") admitCustomStatus(world, kind, object, old, warn);
  if (subresource === "status") warnOfUpdate(object, old, warn);
  if (subresource === "status" || subresource === "resize") judge(object);
  if (equal(object, old)) return old;
  return dryRun ? object : storeUpdate(world, kind, old, object);
}

/** The core kinds let a write to the status change labels and annotations too. */
function withStatus(kind: KindInfo, old: KubeObject, received: KubeObject): KubeObject {
  const object = { ...old, metadata: { ...old.metadata }, status: received.status };
  const { labels, annotations } = received.metadata;
  if (kind.group !== "" || equal([labels, annotations], [old.metadata.labels, old.metadata.annotations])) {
    return object;
  }
  object.metadata = {
    ...without(old.metadata, "labels", "annotations"),
    ...labels && { labels },
    ...annotations && { annotations },
  };
  const causes = validateFully(object, old).filter(({ path }) => path.startsWith("metadata."));
  if (causes.length > 0) throw invalid(kind, old.metadata.name, causes);
  return object;
}

function warnOfUpdate(object: KubeObject, old: KubeObject, warn: WriteOptions["warn"]): void {
  if (warn) { for (const warning of updateWarnings(object, old)) warn(warning.message, warning); }
}

function admitUpdate(
  world: World,
  kind: KindInfo,
  received: KubeObject,
  old: KubeObject,
  request: AdmissionRequest,
  judge: (object: KubeObject) => void,
): KubeObject {
  const mutated = world.admission.mutate(received, world.store, old, request);
  const object = {
    ...mutated,
    metadata: { ...mutated.metadata },
    ...kind.hasStatus && old.status !== undefined && { status: old.status },
  };
  const { creationTimestamp, resourceVersion, deletionTimestamp, deletionGracePeriodSeconds } = old.metadata;
  const kept = { creationTimestamp, resourceVersion, deletionTimestamp, deletionGracePeriodSeconds };
  for (const [field, value] of Object.entries(kept)) {
    if (value !== undefined) Object.assign(object.metadata, { [field]: value });
  }
  object.metadata.uid ||= old.metadata.uid;
  if (object.metadata.uid !== old.metadata.uid) {
    const why =
      `Precondition failed: UID in precondition: ${object.metadata.uid}, UID in object meta: ${old.metadata.uid}`;
    throw conflict(kind, old.metadata.name, why);
  }
  prepareForUpdate(world, kind.id, object, old);
  const causes = [...validateFully(object, old), ...admitCustom(world, kind, object, old, request.warn)];
  if (causes.length > 0) throw invalid(kind, object.metadata.name, causes);
  warnOfUpdate(object, old, request.warn);
  world.admission.validate(object, world.store, old, request);
  judge(object);
  enforcePodLimit(world, object, old);
  enforceQuotas(world, object, old);
  return inStoredVersion(world, kind, object);
}

/** The last step of an update. Taking the last finalizer off a deleted object lets it go. */
export function storeUpdate(world: World, kind: KindInfo, old: KubeObject, object: KubeObject): KubeObject {
  if (kind.builtIn && object.spec !== old.spec) countGeneration(object, old);
  commit(world, kind.id, old, isTerminating(object) && isFreeToGo(object) ? undefined : object);
  return object;
}
