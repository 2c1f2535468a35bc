/** Looks after each admitted pod whenever something is due in it, until it has ended or gone. */
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { Change, Pod } from "../../api/types.ts";
import { remove } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { withConditions } from "../../kubelet/life/pod_status.ts";
import type { PodSync } from "../../kubelet/life/sync.ts";
import { syncPod } from "../../kubelet/life/sync_pod.ts";
import { defineLookup, podsOnNode } from "../../world/lookups.ts";
import { isNodeUp } from "../../world/metrics/usage.ts";
import { asDumped } from "../../world/restored.ts";
import { runtimes } from "../../world/runtimes.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { podsByResourceClaim } from "../resource_claims.ts";
import { podsByClaim } from "../storage/volumes.ts";
import { cameUp } from "./node_status.ts";
import { forget } from "./records.ts";
import { beginSync, storeSync } from "./surroundings.ts";
import { isArrival } from "./tenants.ts";

const NAME = "kubelet-pod-worker";

/** Most pods just run, and cost nothing. */
function needsWork(world: World, pod: Pod): boolean {
  const { metadata, spec, status } = pod;
  if (isTerminating(pod)) return spec.nodeName !== undefined;
  return status?.containerStatuses !== undefined && !isFinished(pod) && Boolean(
    spec.activeDeadlineSeconds || spec.readinessGates || status.observedGeneration !== metadata.generation ||
      runtimes.get(world, metadata.uid!),
  );
}

/** By namespace, the admitted pods in which a container waits. */
const waitingIn = defineLookup(
  "Pod",
  ({ metadata, status }) =>
    status?.containerStatuses?.some(({ state }) => state?.waiting) ||
      status?.initContainerStatuses?.some(({ state }) => state?.waiting)
      ? [metadata.namespace!]
      : [],
);

function wakeWaiting(world: World, { after }: Change): void {
  if (!after) return;
  for (const pod of waitingIn(world, after.metadata.namespace!)) enqueue(world, NAME, keyOf(pod));
}

/** A key names a pod. */
export const kubeletPodWorker: Controller = {
  name: NAME,
  watches: {
    ConfigMap: wakeWaiting,
    Secret: wakeWaiting,
    ResourceClaim(world, { after }) {
      for (const pod of after ? podsByResourceClaim(world, keyOf(after)) : []) {
        if (needsWork(world, pod)) enqueue(world, NAME, keyOf(pod));
      }
    },
    PersistentVolumeClaim(world, { before, after }) {
      for (const pod of podsByClaim(world, keyOf((after ?? before)!))) {
        if (needsWork(world, pod)) enqueue(world, NAME, keyOf(pod));
      }
    },
    Node(world, change) {
      // A new label can bring a volume within reach.
      const { before, after } = change;
      if (!cameUp(change) && !(before && after && !equal(before.metadata.labels, after.metadata.labels))) {
        return;
      }
      for (const pod of podsOnNode(world, change.after!.metadata.name)) {
        if (needsWork(world, pod)) enqueue(world, NAME, keyOf(pod));
      }
    },
    Pod(world, { before, after }) {
      if (after === undefined) forget(world, before!);
      else if (needsWork(world, after)) enqueue(world, NAME, keyOf(after));
    },
  },
  reconcile(world, key) {
    const pod = world.store.get("Pod", ...splitKey(key));
    // The key may have been meant for an earlier pod of this name.
    if (pod === undefined || isArrival(pod) || !isNodeUp(world, pod.spec.nodeName)) return;
    // Nothing here knows why a real container crashes or how long it works, so it stays as it was seen.
    const seen = asDumped(world, pod)?.status;
    const isAsSeen = seen && seen.containerStatuses === pod.status?.containerStatuses &&
      !runtimes.get(world, pod.metadata.uid!);
    if (isAsSeen && !isTerminating(pod)) return;
    const isStale = pod.spec.readinessGates || pod.status?.observedGeneration !== pod.metadata.generation;
    actOn(world, isStale && !isTerminating(pod) ? { ...pod, status: withConditions(pod, world.now) } : pod);
  },
};

/** Does something to a pod, and then takes every step that follows from it. */
export function actOn<T>(world: World, pod: Pod, act?: (sync: PodSync) => T): T | undefined {
  const sync = beginSync(world, pod);
  const result = act?.(sync);
  const next = syncPod(sync);
  const isGoing = isFinished(sync.pod) && Boolean(pod.metadata.deletionGracePeriodSeconds);
  // With no finalizer, the pod goes before anyone could read its last status.
  if (!isGoing || pod.metadata.finalizers) storeSync(world, sync);
  if (isGoing) remove(world, pod, { gracePeriod: 0 });
  lookAgain(world, pod, next);
  return result;
}

export function lookAgain(world: World, pod: Pod, time: number): void {
  if (time < Infinity) wakeAt(world, NAME, keyOf(pod), time);
}
