/** When a node is short of memory or disk, by the kubelet's hard thresholds. */
import { amountIn } from "../api/resources.ts";
import type { Node } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import type { KubeletConfig } from "./config.ts";
import { capacityOf, type PodLoad, totalOf } from "./load.ts";

/** The resources that a pod can be evicted for, in the order in which the kubelet reclaims them. */
export const STARVABLE = {
  "memory": { usage: "memory", condition: "MemoryPressure" },
  "ephemeral-storage": { usage: "ephemeralStorage", condition: "DiskPressure" },
} as const;

export type Starvable = keyof typeof STARVABLE;

/** A threshold that is met. Amounts are bytes. */
export interface Shortage {
  resource: Starvable;
  threshold: number;
  available: number;
}

/** The limit of the cgroup that holds all pods: allocatable, plus the margin in which the kubelet evicts. */
export function memoryForPods(node: Node, { evictionHard }: KubeletConfig): number {
  const allocatable = amountIn(node.status?.allocatable, "memory") || Infinity;
  return Math.min(capacityOf(node, "memory"), allocatable + evictionHard.memory);
}

/** Pressure follows from what pods use. What they request plays no part. */
export function shortagesOf(node: Node, loads: PodLoad[], config: KubeletConfig): Shortage[] {
  const check = (resource: Starvable, size: number, threshold: number): Shortage[] => {
    const used = sum(loads, (load) => totalOf(load, STARVABLE[resource].usage));
    const available = Math.max(0, size - used);
    return used > 0 && available < threshold ? [{ resource, threshold, available }] : [];
  };
  const disk = capacityOf(node, "ephemeral-storage");
  return [
    ...check("memory", memoryForPods(node, config), config.evictionHard.memory),
    ...check("ephemeral-storage", disk, Math.floor(disk * config.evictionHard.disk)),
  ];
}
