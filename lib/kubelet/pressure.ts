/** When a node is short of memory, disk or process IDs, by the kubelet's hard thresholds. */
import { toUnits } from "../api/quantity.ts";
import { amountIn } from "../api/resources.ts";
import type { Node } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import type { KubeletConfig } from "./config.ts";
import { type Shortage, STARVABLE, type Starvable } from "./eviction.ts";
import { capacityOf, type PodLoad, totalOf } from "./load.ts";
import { thresholdsOf } from "./node_settings.ts";

/** Linux allows one thread for each 128Ki of memory. */
const BYTES_PER_PID = 2 ** 17;

/** The limit of the cgroup that holds all pods: allocatable, plus the margin in which the kubelet evicts. */
export function memoryForPods(node: Node, config: KubeletConfig): number {
  const capacity = capacityOf(node, "memory");
  const allocatable = amountIn(node.status?.allocatable, "memory") || Infinity;
  return Math.min(capacity, allocatable + sum(thresholdsOf(node, config, "memory", capacity), toUnits));
}

/** Pressure follows from what pods use. What they request plays no part. */
export function shortagesOf(node: Node, loads: PodLoad[], config: KubeletConfig): Shortage[] {
  if (loads.length === 0) return [];
  const check = (resource: Starvable, size: number): Shortage[] => {
    const used = sum(loads, (load) => totalOf(load, STARVABLE[resource].usage));
    const available = Math.max(0, size - used);
    const met = used > 0 &&
      thresholdsOf(node, config, resource, size).find((each) => available < toUnits(each));
    return met ? [{ resource, threshold: toUnits(met), thresholdFormat: met.format, available }] : [];
  };
  return [
    ...check("memory", memoryForPods(node, config)),
    ...check("ephemeral-storage", capacityOf(node, "ephemeral-storage")),
    ...check("pids", Math.floor(capacityOf(node, "memory") / BYTES_PER_PID)),
  ];
}
