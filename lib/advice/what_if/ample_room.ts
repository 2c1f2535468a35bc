/** Shows, where it can, that no way of breaking ties leaves a pod out, so that other seeds need not be tried. */
import type { Pod } from "../../api/types.ts";
import { boundByHand } from "../../apiserver/binding.ts";
import { addCount } from "../../base/numbers.ts";
import { profileOf, snapshotOf } from "../../controllers/scheduler/scheduler.ts";
import { admit, claimsOf } from "../../kubelet/admit.ts";
import { demandsOf } from "../../kubelet/life/demand.ts";
import { Cycle } from "../../scheduler/cycle.ts";
import type { NodeInfo } from "../../scheduler/node_info.ts";
import { restored } from "../../world/restored.ts";
import { runtimeOf } from "../../world/runtimes.ts";
import { EPOCH, type World } from "../../world/world.ts";
import type { CheckReport } from "../check.ts";

/** True only if every wanted pod runs, and would wherever the others had landed. */
export function hasAmpleRoom(world: World, { verdict, workloads }: CheckReport): boolean {
  // A CronJob's pods were tried on a copy, so the totals below would leave them out.
  const hasCronPods = workloads.some(({ object, pods }) => object.kind === "CronJob" && pods.length > 0);
  if (verdict !== "ok" || hasCronPods || world.now !== EPOCH || restored.all(world).size > 0) return false;
  const onceUnbound = new Set<string>();
  for (let write = world.store.head; write.previous; write = write.previous) {
    if (write.kind !== "Pod") continue;
    const pod = write.after as Pod | undefined;
    // The pods that are there now must be all that there ever were.
    if (pod === undefined || pod.metadata.deletionTimestamp) return false;
    if (!pod.spec.nodeName) onceUnbound.add(pod.metadata.uid!);
  }
  const totals = new Map<string, number>();
  for (const pod of world.store.list("Pod")) {
    if (demandsOf(runtimeOf(world, pod)).length > 0) return false;
    for (const [resource, amount] of claimsOf(pod.spec)) addCount(totals, resource, amount);
  }
  return workloads.flatMap(({ pods }) => pods).every((pod) => {
    const { uid = "" } = pod.metadata;
    const nodes = nodesOpenTo(world, pod, onceUnbound.has(uid) && !boundByHand.get(world, uid));
    return mostFilled(nodes, pod, totals) < nodes.length;
  });
}

const VACANT = {
  used: new Map<string, number>(),
  admitted: (): Pod[] => [],
  pressures: [],
  unsafeSysctls: () => [],
};

/** The nodes that take the pod if they have room. None, if anything but room could turn it away. */
function nodesOpenTo(world: World, pod: Pod, wasScheduled: boolean): NodeInfo[] {
  const nodeName = wasScheduled ? undefined : pod.spec.nodeName;
  const profile = profileOf(world, pod);
  // A scheduler that overlooks what a kubelet counts may fill one node while the others stand empty.
  const { ignoredResources, ignoredResourceGroups } = profile?.pluginConfig?.NodeResourcesFit ?? {};
  const overlooks = Boolean(ignoredResources?.length || ignoredResourceGroups?.length);
  if (!profile?.stages.filter.includes("NodeResourcesFit") || overlooks) return [];
  const { candidates, filters, scoringError } = new Cycle(
    { ...pod, spec: { ...pod.spec, nodeName } },
    snapshotOf(world),
    profile,
  );
  const others = filters.filter(({ plugin }) => plugin.name !== "NodeResourcesFit");
  if (scoringError || others.some(({ plugin }) => plugin.dependsOn === undefined)) return [];
  const nodes = candidates.filter((node) => others.every(({ filter }) => !filter(node)));
  return nodes.some(({ object }) => admit(pod, object, VACANT).rejection) ? [] : nodes;
}

/** At most how many of the nodes the other pods could leave too full for this one, if packed to do so. */
function mostFilled(nodes: NodeInfo[], pod: Pod, totals: Map<string, number>): number {
  let filled = 0;
  for (const [resource, amount] of claimsOf(pod.spec)) {
    let left = totals.get(resource)! - amount;
    for (const slack of nodes.map((node) => node.allocatable(resource) - amount).sort((a, b) => a - b)) {
      if (left <= slack) break;
      left -= Math.max(0, slack);
      filled++;
    }
  }
  return filled;
}
