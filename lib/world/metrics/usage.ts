/** What containers get, as opposed to what they want. Each kubelet works it out when something changes. */
import { allContainers, containerStatusOf } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { hostOf } from "../../kubelet/host.ts";
import { IDLE, type PodLoad, totalOf, type Usage } from "../../kubelet/load.ts";
import { defineMemory, type Memory, type World } from "../world.ts";

/** By node, then by the pod's UID. A node whose pods are all idle has no entry. */
export const measured: Memory<Map<string, PodLoad>> = defineMemory("usage");

/** When each failed node's kubelet was last heard from. */
export const silentSince: Memory<number> = defineMemory("silent kubelets");

/** A node that has failed, or is not Ready, runs nothing. */
export function isNodeUp(world: World, name = ""): boolean {
  const node = world.store.get("Node", "", name);
  return node !== undefined && hostOf(node).readiness === "True" &&
    silentSince.get(world, name) === undefined;
}

/** An entry for each running container: its amounts in `known`, or else zeros. */
export function perRunningContainer(pod: Pod, known: Map<string, Usage> | undefined): Map<string, Usage> {
  const containers = new Map<string, Usage>();
  for (const { name } of allContainers(pod.spec)) {
    if (containerStatusOf(pod, name)?.state?.running) containers.set(name, known?.get(name) ?? IDLE);
  }
  return containers;
}

/** What each running container gets, after throttling and sharing. Undefined for a pod that is not running. */
export function podUsage(world: World, pod: Pod): Map<string, Usage> | undefined {
  if (pod.status?.phase !== "Running" || !isNodeUp(world, pod.spec.nodeName)) return undefined;
  return perRunningContainer(
    pod,
    measured.get(world, pod.spec.nodeName!)?.get(pod.metadata.uid!)?.containers,
  );
}

/** The sum over the node's pods. The system itself uses nothing. */
export function nodeUsage(world: World, nodeName: string): Usage {
  const loads = [...measured.get(world, nodeName)?.values() ?? []];
  const total = (resource: keyof Usage): number => sum(loads, (load) => totalOf(load, resource));
  return { cpu: total("cpu"), memory: total("memory"), ephemeralStorage: total("ephemeralStorage") };
}
