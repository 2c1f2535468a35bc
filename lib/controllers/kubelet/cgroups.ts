/** Keeps each container's CPU counters, and shows a container its kernel's files. */
import { allContainers, containerStatusOf } from "../../api/pods.ts";
import { specInForce } from "../../api/resize.ts";
import type { Container, Node, Pod } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { cgroupLimit, kernelFile } from "../../kubelet/cgroup.ts";
import { type CpuMeter, cpuRates, NO_CPU, readMeter } from "../../kubelet/cpu_counters.ts";
import type { PodSync } from "../../kubelet/life/sync.ts";
import { capacityOf, type PodLoad, runningContainers } from "../../kubelet/load.ts";
import { oomScoreAdj } from "../../kubelet/oom_score.ts";
import { demandOf } from "../../world/metrics/demand.ts";
import { defineMemory, type World } from "../../world/world.ts";

/** A restarted container has a new cgroup, so a meter is good for one `run`, which is its count of restarts. */
type Meter = CpuMeter & { run: number | undefined };

/** By the pod's UID, then the container's name. A container that never used CPU has none. */
export const cpuMeters = defineMemory<ReadonlyMap<string, Meter>>("cpu meters");

function meterOf(world: World, pod: Pod, container: string): Meter | undefined {
  const meter = cpuMeters.get(world, pod.metadata.uid!)?.get(container);
  return meter && meter.run === containerStatusOf(pod, container)?.restartCount ? meter : undefined;
}

/** From now on the pod's containers want `demand` and get `load`. */
export function meterCpu(world: World, node: Node, demand: PodLoad, load: PodLoad): void {
  const { pod } = load;
  for (const [container, { cpu }] of runningContainers(load)) {
    const { name } = container;
    const wants = Math.min(demand.containers.get(name)!.cpu, capacityOf(node, "cpu"));
    const meter = meterOf(world, pod, name);
    if (!meter && wants === 0) continue;
    const perSecond = cpuRates(wants, cpu, cgroupLimit(pod.spec, container, "cpu"));
    if (equal(perSecond, meter?.perSecond)) continue;
    const run = containerStatusOf(pod, name)?.restartCount;
    const next = { since: world.now, counted: readMeter(meter, world.now), perSecond, run };
    cpuMeters.set(world, pod.metadata.uid!, new Map(cpuMeters.get(world, pod.metadata.uid!)).set(name, next));
  }
}

/** For a pod whose node has gone idle or silent. */
export function stopMeters(world: World, uid: string): void {
  const meters = [...cpuMeters.get(world, uid) ?? []].map(([name, meter]): [string, Meter] => [
    name,
    { ...meter, since: world.now, counted: readMeter(meter, world.now), perSecond: NO_CPU },
  ]);
  if (meters.length > 0) cpuMeters.set(world, uid, new Map(meters));
}

export const memoryOf = (world: World, pod: Pod, { name }: Container): number =>
  demandOf(world, pod)?.get(name)?.memory ?? 0;

export function readKernelFile(
  world: World,
  { pod, runtime, around }: PodSync,
  { name }: Container,
  path: string,
): string | null | undefined {
  const spec = specInForce(pod);
  const container = allContainers(spec).find((each) => each.name === name)!;
  return kernelFile(path, {
    spec,
    container,
    oomScoreAdj: runtime.lives.get(name)?.oomScoreAdj ??
      oomScoreAdj({ ...pod, spec }, container, around.machine().memory || Infinity),
    memory: memoryOf(world, pod, container),
    cpu: readMeter(meterOf(world, pod, name), world.now),
  });
}
