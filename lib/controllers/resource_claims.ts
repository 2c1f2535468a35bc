/** Makes each pod's ResourceClaims from their templates, and takes back the devices of pods that are done. */
import {
  ALLOCATION_FINALIZER,
  claimFor,
  type ClaimUse,
  claimUsesOf,
  isReservedFor,
  POD_CLAIM_NAME,
  whyNotOwn,
} from "../api/devices.ts";
import { type ApiError, attempt } from "../api/errors.ts";
import { controllerOf, controllerReference, isTerminating, keyOf, splitKey } from "../api/metadata.ts";
import { isFinished } from "../api/pods.ts";
import type { DeviceAllocation, Pod, ResourceClaim } from "../api/types.ts";
import { create, remove, revise, updateStatus } from "../apiserver/calls.ts";
import { without } from "../base/records.ts";
import { recordEvent } from "../world/events.ts";
import { defineLookup, ownedBy } from "../world/lookups.ts";
import { type Controller, defineMemory, enqueue, type Memory, type World } from "../world/world.ts";
import { retryIfFailed } from "./shared/retries.ts";

const MAKER = "resource_claim";
const RELEASER = "resource_claim release";

/** Why the API server last refused a pod's claim, by the pod's UID. */
export const refusedClaims: Memory<ApiError> = defineMemory("refused resource claims");

const claimKeysOf = (pod: Pod): string[] =>
  pod.spec.resourceClaims
    ? claimUsesOf(pod).flatMap(({ name }) => name ? [`${pod.metadata.namespace}/${name}`] : [])
    : [];

export const podsByResourceClaim: (world: World, key: string) => Pod[] = defineLookup("Pod", claimKeysOf);

const isDone = (pod: Pod): boolean => isFinished(pod) || (isTerminating(pod) && !pod.spec.nodeName);

/** Its keys are pods. */
export const resourceClaimMaker: Controller = {
  name: MAKER,
  watches: {
    Pod(world, { before, after }) {
      const isDue = after?.spec.resourceClaims &&
        (before?.spec !== after.spec || claimUsesOf(after).some(({ name }) => name === undefined));
      if (isDue) enqueue(world, MAKER, keyOf(after));
      if (!after && before!.spec.resourceClaims) refusedClaims.delete(world, before!.metadata.uid!);
    },
    ResourceClaim(world, { before, after }) {
      if (before && after && before.status?.allocation === after.status?.allocation) return;
      for (const pod of podsByResourceClaim(world, keyOf((after ?? before)!))) {
        enqueue(world, MAKER, keyOf(pod));
      }
    },
  },
  reconcile(world, key) {
    const pod = world.store.get("Pod", ...splitKey(key));
    const isLive = pod !== undefined && !isTerminating(pod) && !isFinished(pod);
    retryIfFailed(world, MAKER, key, isLive && !makeClaims(world, pod));
    if (!isLive || !pod.spec.nodeName) return;
    // A pod that went past the scheduler may still share a claim that has its devices.
    for (const use of claimUsesOf(pod)) {
      const claim = claimFor(pod, use, world.store);
      if (claim?.status?.allocation && !isTerminating(claim) && !whyNotOwn(pod, use, claim)) {
        reserve(world, claim, pod);
      }
    }
  },
};

/** Does now what the controller would do when its back-off ends. */
export function retryClaims(world: World, pods: Pod[]): void {
  for (const pod of pods) if (pod.spec.resourceClaims) enqueue(world, MAKER, keyOf(pod));
}

/** Stops at the first that cannot be made, and says whether all exist. */
function makeClaims(world: World, pod: Pod): boolean {
  const statuses = new Map(pod.status?.resourceClaimStatuses?.map((status) => [status.name, status]));
  refusedClaims.delete(world, pod.metadata.uid!);
  for (const use of claimUsesOf(pod)) {
    const existing = claimFor(pod, use, world.store);
    if (use.template === undefined || (existing && !whyNotOwn(pod, use, existing))) continue;
    const problem = madeFor(world, pod, use) ? undefined : makeClaim(world, pod, use);
    if (problem) {
      const message = `PodResourceClaim ${use.entry}: ${problem}`;
      recordEvent(world, pod, MAKER, "Warning", "FailedResourceClaimCreation", message);
      return false;
    }
    statuses.set(use.entry, { name: use.entry, resourceClaimName: madeFor(world, pod, use)!.metadata.name });
  }
  if (statuses.size > 0) {
    updateStatus(world, pod, { ...pod.status, resourceClaimStatuses: [...statuses.values()] });
  }
  return true;
}

function madeFor(world: World, pod: Pod, { entry }: ClaimUse): ResourceClaim | undefined {
  return ownedBy(world, pod, "ResourceClaim").find(({ metadata }) =>
    metadata.annotations?.[POD_CLAIM_NAME] === entry
  );
}

/** Gives the problem, if there is one. */
function makeClaim(world: World, pod: Pod, { entry, template: name }: ClaimUse): string | undefined {
  const { namespace, uid } = pod.metadata;
  const template = world.store.get("ResourceClaimTemplate", namespace, name!);
  if (!template) {
    return `resource claim template "${name}": resourceclaimtemplate.resource.k8s.io "${name}" not found`;
  }
  const metadata = {
    generateName: prefixOf(pod.metadata.name, entry),
    namespace,
    labels: template.spec?.metadata?.labels,
    annotations: { ...template.spec?.metadata?.annotations, [POD_CLAIM_NAME]: entry },
    ownerReferences: [controllerReference(pod)],
  };
  const claim = {
    apiVersion: template.apiVersion,
    kind: "ResourceClaim",
    metadata,
    spec: template.spec?.spec,
  };
  const refusal = attempt(() => create(world, claim));
  if (refusal) refusedClaims.set(world, uid!, refusal);
  return refusal && `create ResourceClaim : ${refusal.message}`;
}

/** Two long names are shortened in proportion. */
function prefixOf(pod: string, entry: string): string {
  const whole = `${pod}-${entry}-`;
  const shorten = (name: string): string => name.slice(0, Math.floor(name.length * 57 / whole.length));
  return whole.length > 57 ? `${shorten(pod)}-${shorten(entry)}` : whole;
}

/** Lets the pod use the claim, which gets `allocation` if it has none yet. */
export function reserve(world: World, claim: ResourceClaim, pod: Pod, allocation?: DeviceAllocation): void {
  if (isReservedFor(claim, pod)) return;
  const user = { resource: "pods", name: pod.metadata.name, uid: pod.metadata.uid! };
  const finalizers = [...new Set([...claim.metadata.finalizers ?? [], ALLOCATION_FINALIZER])];
  const reservedFor = [...claim.status?.reservedFor ?? [], user];
  revise(world, claim, {
    ...allocation && { metadata: { finalizers } },
    status: { ...claim.status, ...allocation && { allocation }, reservedFor },
  });
}

/** Its keys are claims. */
export const resourceClaimReleaser: Controller = {
  name: RELEASER,
  watches: {
    Pod(world, { before, after }) {
      const pod = (after ?? before)!;
      if (!pod.spec.resourceClaims || (after && !isDone(after))) return;
      for (const key of claimKeysOf(pod)) enqueue(world, RELEASER, key);
    },
    ResourceClaim: (world, { after }) => after && enqueue(world, RELEASER, keyOf(after)),
  },
  reconcile(world, key) {
    const claim = world.store.get("ResourceClaim", ...splitKey(key));
    const users = claim?.status?.reservedFor ?? [];
    if (!claim || users.some(({ apiGroup, resource }) => apiGroup || resource !== "pods")) return;
    const podNamed = (name: string): Pod | undefined =>
      world.store.get("Pod", claim.metadata.namespace, name);
    const isActive = ({ name, uid }: { name: string; uid: string }): boolean =>
      podNamed(name)?.metadata.uid === uid && !isDone(podNamed(name)!);
    const reservedFor = users.filter(isActive);
    if (reservedFor.length > 0) return void updateStatus(world, claim, { ...claim.status, reservedFor });
    if (users.length > 0 || isTerminating(claim)) release(world, claim);
    // The garbage collector sees to the claim of a pod that has gone.
    const owner = controllerOf(claim);
    if (owner?.kind === "Pod" && podNamed(owner.name) && !isActive(owner)) remove(world, claim);
  },
};

/** Without the finalizer, somebody other than the scheduler gave it its devices, and it keeps them. */
function release(world: World, claim: ResourceClaim): void {
  const { finalizers = [] } = claim.metadata;
  if (!finalizers.includes(ALLOCATION_FINALIZER)) {
    return void updateStatus(world, claim, without(claim.status ?? {}, "reservedFor"));
  }
  updateStatus(world, claim, {});
  const others = finalizers.filter((name) => name !== ALLOCATION_FINALIZER);
  revise(world, claim, { metadata: { finalizers: others.length > 0 ? others : undefined } });
}
