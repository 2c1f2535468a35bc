/** Sees a started pod through: its probes, exits and restarts, its deadline and its deletion. */
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type { ContainerStatus, Pod } from "../../api/types.ts";
import { remove, updateStatus } from "../../apiserver/calls.ts";
import { timeOf } from "../../base/time.ts";
import { stoppingDelay } from "../../kubelet/delays.ts";
import { withConditions } from "../../kubelet/pod_status.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { isNodeUp } from "../../world/metrics/usage.ts";
import { asDumped } from "../../world/restored.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { advanceContainers, announceStop, endPod } from "./containers.ts";
import { cameUp } from "./node_status.ts";
import { forget, recordOf, remember } from "./records.ts";

const NAME = "kubelet-pod-worker";

const PAST_DEADLINE = {
  reason: "DeadlineExceeded",
  message: "Pod was active on the node longer than the specified deadline",
};

const isUnready = ({ ready }: ContainerStatus): boolean => !ready;

/** Most pods just run, and cost nothing. */
function needsWork(pod: Pod): boolean {
  const { spec, status } = pod;
  if (isTerminating(pod)) return spec.nodeName !== undefined;
  return status?.phase === "Running" && Boolean(
    spec.restartPolicy !== "Always" || spec.activeDeadlineSeconds || spec.readinessGates ||
      status.containerStatuses?.some(isUnready) || status.initContainerStatuses?.some(isUnready),
  );
}

/** A key names a pod. */
export const kubeletPodWorker: Controller = {
  name: NAME,
  watches: {
    Node(world, change) {
      if (!cameUp(change)) return;
      for (const pod of podsOnNode(world, change.after!.metadata.name)) {
        if (needsWork(pod)) enqueue(world, NAME, keyOf(pod));
      }
    },
    Pod(world, { before, after }) {
      if (after === undefined) forget(world, before!);
      else if (needsWork(after)) enqueue(world, NAME, keyOf(after));
    },
  },
  reconcile(world, key) {
    const pod = world.store.get("Pod", ...splitKey(key));
    if (pod === undefined || !isNodeUp(world, pod.spec.nodeName)) return;
    const next = isTerminating(pod) ? stop(world, pod) : run(world, pod);
    if (next < Infinity) wakeAt(world, NAME, key, next);
  },
};

/** Gives the time at which to look again. */
function run(world: World, pod: Pod): number {
  if (pod.status?.phase !== "Running") return Infinity;
  // Nothing here knows why a real container crashes or how long it works, so it stays as it was seen.
  const seen = asDumped(world, pod)?.status;
  if (seen && seen.containerStatuses === pod.status.containerStatuses) return Infinity;
  const deadline = timeOf(pod.status.startTime) + (pod.spec.activeDeadlineSeconds ?? Infinity);
  if (deadline <= world.now) {
    endPod(world, pod, "Normal", PAST_DEADLINE);
    return Infinity;
  }
  const gated = pod.spec.readinessGates ? updateStatus(world, pod, withConditions(pod, world.now)) : pod;
  return Math.min(deadline, advanceContainers(world, gated));
}

/** Gives the time at which to look again. */
function stop(world: World, pod: Pod): number {
  const { deletionTimestamp, deletionGracePeriodSeconds: grace } = pod.metadata;
  if (!grace) return Infinity;
  if (!recordOf(world, pod).stopping) announceStop(world, pod);
  const delay = pod.status?.phase === "Running" ? Math.min(grace, stoppingDelay(pod.spec)) : 0;
  const end = timeOf(deletionTimestamp) - grace + delay;
  if (end > world.now) {
    remember(world, pod, { stopping: true });
    return end;
  }
  remove(world, pod, { gracePeriod: 0 });
  return Infinity;
}
