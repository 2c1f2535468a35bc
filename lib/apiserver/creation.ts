/** The way of a new object: mutate, prepare, validate, admit, store. */
import { alreadyExists, forbidden, invalid, LimitError } from "../api/errors.ts";
import { isTerminating } from "../api/metadata.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject, ObjectMeta } from "../api/types.ts";
import { apiWarnings, earlyWarnings } from "../api/validation/warnings.ts";
import type { WriteOptions } from "../api/write_options.ts";
import { shallowCopy } from "../base/records.ts";
import { withCommas } from "../base/text.ts";
import { storeOf } from "../world/events.ts";
import { commit, type World } from "../world/world.ts";
import { admissionRequest } from "./admission.ts";
import { admitCustom, inStoredVersion } from "./custom_resources.ts";
import { adminAccessFaults } from "./device_checks.ts";
import { metadataOfCopies, newMetadata } from "./new_metadata.ts";
import { enforcePodLimit } from "./pod_limit.ts";
import { controllerNameOf, enforcePolicies, hasPolicies, type PolicyOptions } from "./policies.ts";
import { enforceQuotas } from "./quotas.ts";
import { getObject } from "./reading.ts";
import { prepareForCreate } from "./strategies/strategies.ts";
import { validateFully } from "./validation.ts";

/** Several times what Kubernetes supports (150,000 pods), and within a 2 GiB heap. */
export const MAX_OBJECTS = 500_000;

/** Many like objects in one request. The first is checked in full, and the rest share its parts. */
export interface Copies {
  count: number;
  /** Sets each apart in ways that need no check. */
  vary?(object: KubeObject, index: number): KubeObject;
  onStored(object: KubeObject): void;
}

/** Gives the first object. Copies stop at the first refusal. */
export function createObject(
  world: World,
  kind: KindInfo,
  received: KubeObject,
  { warn, dryRun, trusted }: PolicyOptions,
  copies?: Copies,
): KubeObject {
  const first = admitNew(world, kind, received, warn);
  const store = (object: KubeObject): KubeObject => {
    // A policy may look at what sets a copy apart, such as its name. No controller can do without its revisions.
    if (hasPolicies(world)) {
      const request = { resource: kind, object, controller: trusted ? controllerNameOf(object) : undefined };
      enforcePolicies(world, request, { warn, dryRun, trusted: trusted && kind.id === "ControllerRevision" });
    }
    return storeNew(world, kind, inStoredVersion(world, kind, object), dryRun);
  };
  if (!copies) return store(first);
  const nextMetadata = metadataOfCopies(world, kind.id, first.metadata);
  for (let i = 0; i < copies.count; i++) {
    const copy = i === 0 ? first : shallowCopy(first);
    if (i > 0) copy.metadata = nextMetadata();
    copies.onStored(store(copies.vary?.(copy, i) ?? copy));
  }
  return first;
}

/** Takes a decoded object through every check that depends on its content alone. */
function admitNew(
  world: World,
  kind: KindInfo,
  received: KubeObject,
  warn: WriteOptions["warn"],
): KubeObject {
  requireOpenNamespace(world, kind, received.metadata);
  const request = admissionRequest(world, warn);
  const mutated = world.admission.mutate(received, world.store, undefined, request);
  const object = shallowCopy(mutated);
  object.metadata = newMetadata(world, kind.id, mutated.metadata);
  if (warn) { for (const warning of earlyWarnings(object)) warn(warning.message, warning); }
  prepareForCreate(world, kind.id, object);
  const causes = [...validateFully(object), ...admitCustom(world, kind, object, undefined, warn)];
  if (kind.group === "resource.k8s.io") causes.unshift(...adminAccessFaults(object, world.store));
  if (causes.length > 0) throw invalid(kind, object.metadata.name, causes);
  // A valid object gets its warnings even if it is then refused.
  if (warn) { for (const warning of apiWarnings(object)) warn(warning.message, warning); }
  world.admission.validate(object, world.store, undefined, request);
  enforcePodLimit(world, object);
  return object;
}

/** The last steps of a creation: those that each of many like objects must take for itself. */
function storeNew(world: World, kind: KindInfo, object: KubeObject, dryRun = false): KubeObject {
  enforceQuotas(world, object);
  const existing = storeOf(world, kind.id).get(kind.id, object.metadata.namespace, object.metadata.name);
  if (existing) throw alreadyExists(kind, object.metadata.name, isTerminating(existing));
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
  const refusal = forbidden(kind, name || generateName || "", why);
  const message = `namespace ${namespace} is being terminated`;
  refusal.details.cause = { reason: "NamespaceTerminating", message, field: "metadata.namespace" };
  throw refusal;
}
