/** Grants the resizes of a node's pods as far as its room goes, and looks again whenever room may have freed. */
import { conditionOf, isTerminating } from "../../api/metadata.ts";
import { RESIZE_IN_PROGRESS, RESIZE_PENDING } from "../../api/resize.ts";
import type { Node, Pod, PodSpec } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { claimsOf, type Occupancy } from "../../kubelet/admit.ts";
import { admitResized, inResizeOrder } from "../../kubelet/allocation.ts";
import { allocate, postpone } from "../../kubelet/life/resizing.ts";
import { allocatedSpec } from "../../kubelet/life/sync.ts";
import { endPod, PREEMPTED } from "../../kubelet/life/sync_pod.ts";
import { isNodeUp } from "../../world/metrics/usage.ts";
import { runtimeOf, runtimes } from "../../world/runtimes.ts";
import { type Controller, defineMemory, enqueue, type World } from "../../world/world.ts";
import { pressuresOn } from "./eviction.ts";
import { actOn } from "./pod_worker.ts";
import { admittedPods, isAdmitted, tenantsOf } from "./tenants.ts";

const NAME = "kubelet-resizes";

/** The nodes on which a resize is unfinished. */
const resizing = defineMemory<true>("nodes with resizes");

const allocatedTo = (world: World, pod: Pod): PodSpec => allocatedSpec(pod, runtimeOf(world, pod));

export function retryResizes(world: World, node: string): void {
  if (resizing.get(world, node)) enqueue(world, NAME, node);
}

/** The kubelet counts what it has allocated, which differs from the specs only while a resize waits. */
export function roomTaken(world: World, node: string, except?: Pod): Occupancy["used"] {
  if (!resizing.get(world, node)) return tenantsOf(world, node);
  const others = (): Pod[] =>
    admittedPods(world, node).filter(({ metadata }) => metadata.uid !== except?.metadata.uid);
  return {
    get: (resource) => sum(others(), (pod) => new Map(claimsOf(allocatedTo(world, pod))).get(resource) ?? 0),
  };
}

/** A key is the name of a node. */
export const kubeletResizes: Controller = {
  name: NAME,
  watches: {
    Node: (world, { before, after }) => retryResizes(world, (after ?? before)!.metadata.name),
    Pod(world, { before, after }) {
      const node = (after ?? before)!.spec.nodeName;
      if (!node) return;
      if (after && before?.spec.containers !== after.spec.containers && isAdmitted(after)) {
        notice(world, before, after);
      }
      retryResizes(world, node);
    },
  },
  reconcile(world, name) {
    const node = world.store.get("Node", "", name);
    if (node === undefined) return resizing.delete(world, name);
    if (!isNodeUp(world, name)) return;
    const unfinished = (): Pod[] => admittedPods(world, name).filter((pod) => isUnfinished(world, pod));
    for (const pod of inResizeOrder(unfinished(), (pod) => allocatedTo(world, pod))) {
      const current = world.store.get("Pod", pod.metadata.namespace!, pod.metadata.name);
      if (current && isAdmitted(current) && !isTerminating(current)) settle(world, current, node);
    }
    if (unfinished().length === 0) resizing.delete(world, name);
  },
};

/** The status says nothing of a container that has not started, so what the pod had is noted as its spec changes. */
function notice(world: World, before: Pod | undefined, pod: Pod): void {
  if (before) {
    const runtime = runtimeOf(world, pod);
    if (allocatedSpec(pod, { ...runtime, allocated: before.spec }) === pod.spec) return;
    runtimes.set(world, pod.metadata.uid!, { ...runtime, allocated: allocatedTo(world, before) });
  } else if (!conditionOf(pod, RESIZE_PENDING)) return;
  resizing.set(world, pod.spec.nodeName!, true);
}

function isUnfinished(world: World, pod: Pod): boolean {
  const isKnown = runtimeOf(world, pod).allocated !== undefined;
  return conditionOf(pod, RESIZE_PENDING) !== undefined ||
    isKnown && (allocatedTo(world, pod) !== pod.spec || conditionOf(pod, RESIZE_IN_PROGRESS) !== undefined);
}

function settle(world: World, pod: Pod, node: Node): void {
  const { name } = node.metadata;
  if (allocatedTo(world, pod) === pod.spec) return actOn(world, pod, (sync) => postpone(sync, undefined));
  const pending = conditionOf(pod, RESIZE_PENDING);
  const isJudged = pending !== undefined && pending.observedGeneration === pod.metadata.generation;
  const { postponed, preempted } = isJudged && pending.reason === "Infeasible"
    ? { postponed: { reason: "Infeasible" as const, message: pending.message ?? "" }, preempted: [] }
    : admitResized(pod, node, {
      used: roomTaken(world, name, pod),
      admitted: () => admittedPods(world, name).filter(({ metadata }) => metadata.uid !== pod.metadata.uid),
      pressures: pressuresOn(world, name),
    });
  // A dump's pod stays as it was seen until there is news for it.
  if (isJudged && postponed?.message === pending.message && !runtimeOf(world, pod).allocated) return;
  preempted?.forEach((victim) => actOn(world, victim, (sync) => endPod(sync, PREEMPTED)));
  actOn(world, pod, (sync) => postponed ? postpone(sync, postponed) : allocate(sync));
}
