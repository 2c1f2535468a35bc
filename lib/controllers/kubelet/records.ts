/** What a kubelet remembers of a pod beyond its status. It is forgotten with the pod. */
import type { Pod } from "../../api/types.ts";
import { REJECTION_PREFIX } from "../../kubelet/admit.ts";
import type { Eviction } from "../../kubelet/eviction.ts";
import type { OomKill } from "../../kubelet/oom.ts";
import type { StorageViolation } from "../../kubelet/storage_limits.ts";
import { asDumped } from "../../world/restored.ts";
import { runtimes } from "../../world/runtimes.ts";
import { defineMemory, type World } from "../../world/world.ts";
import { cpuMeters } from "./cgroups.ts";

/** An eviction or a kill, with the ranking or the limit that led to it. */
export type Kill = (Eviction | OomKill | StorageViolation) & { time: string };

interface PodRecord {
  lastKill?: Kill;
  isRejected?: boolean;
}

const records = defineMemory<PodRecord>("kubelet's pod records");

export function recordOf(world: World, pod: Pod): PodRecord {
  return records.get(world, pod.metadata.uid!) ?? {};
}

export function remember(world: World, pod: Pod, facts: PodRecord): void {
  records.set(world, pod.metadata.uid!, { ...recordOf(world, pod), ...facts });
}

/** For a pod that a real kubelet turned away before a dump, its message is the only record. */
export function wasRejected(world: World, pod: Pod): boolean {
  if (pod.status?.phase !== "Failed") return false;
  const dumped = asDumped(world, pod);
  return recordOf(world, pod).isRejected ?? dumped?.status?.message?.startsWith(REJECTION_PREFIX) ?? false;
}

export function forget(world: World, pod: Pod): void {
  records.delete(world, pod.metadata.uid!);
  cpuMeters.delete(world, pod.metadata.uid!);
  runtimes.delete(world, pod.metadata.uid!);
}
