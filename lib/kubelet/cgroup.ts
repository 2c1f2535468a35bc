/** What the kubelet writes to a container's cgroup (v2), and what the container reads there. */
import { amountIn } from "../api/resources.ts";
import type { Container, PodSpec, ResourceRequirements } from "../api/types.ts";
import { own } from "../base/records.ts";
import type { CpuCounters } from "./cpu_counters.ts";
import { limitOf } from "./load.ts";

/** Microseconds. */
const PERIOD = 100_000;
const LEAST_QUOTA = 1000;

const [LEAST_SHARES, MOST_SHARES] = [2, 262_144];
const PAGE = 4096;

/** A container without a limit of its own is given the pod's. Infinity where there is neither. */
export function cgroupLimit(spec: PodSpec, container: Container, resource: string): number {
  const limit = limitOf(container, resource);
  return limit < Infinity ? limit : limitOf(spec, resource);
}

/** What a running container's status shows. If it has any limit, those that it was given count as its own. */
export function reportedResources(spec: PodSpec, { resources = {} }: Container): ResourceRequirements {
  const given = Object.entries(spec.resources?.limits ?? {}).filter(([name]) =>
    name === "cpu" || name === "memory"
  );
  if (!resources.limits || given.length === 0) return resources;
  return { ...resources, limits: { ...Object.fromEntries(given), ...resources.limits } };
}

/** The millicores that a container's weight stands for: its request, or with none the limit that it was given. */
export function weighedCpu(spec: PodSpec, container: Container): number {
  const requests = container.resources?.requests;
  const limit = cgroupLimit(spec, container, "cpu");
  return own(requests, "cpu") === undefined && limit < Infinity ? limit : amountIn(requests, "cpu");
}

/** A core is 1024 shares, and the range of shares is laid over the weights from 1 to 10,000. */
function cpuWeight(millicores: number): number {
  const shares = Math.min(Math.max(Math.floor(millicores * 1024 / 1000), LEAST_SHARES), MOST_SHARES);
  return 1 + Math.floor((shares - LEAST_SHARES) * 9999 / (MOST_SHARES - LEAST_SHARES));
}

const inPages = (bytes: number): number => Math.floor(bytes / PAGE) * PAGE;
const orMax = (limit: number): string => limit === Infinity ? "max" : String(limit);

/** The files that follow from requests and limits alone, by name. */
export function cgroupSettings(spec: PodSpec, container: Container): Record<string, string> {
  const quota = Math.max(LEAST_QUOTA, cgroupLimit(spec, container, "cpu") * PERIOD / 1000);
  return {
    "cpu.max": `${orMax(quota)} ${PERIOD}`,
    "cpu.weight": String(cpuWeight(weighedCpu(spec, container))),
    "memory.max": orMax(inPages(cgroupLimit(spec, container, "memory"))),
    "memory.oom.group": "1",
    // A memory request is written nowhere.
    "memory.min": "0",
    "memory.low": "0",
    "memory.high": "max",
    // By default containerd leaves a limit on huge pages to the pod's cgroup, which the container cannot see.
    "hugetlb.2MB.max": "max",
  };
}

/** What the kernel knows of a running container. `spec` and `container` have the resources in force. */
export interface Confined {
  spec: PodSpec;
  container: Container;
  oomScoreAdj: number;
  /** Bytes in use. */
  memory: number;
  cpu: CpuCounters;
}

const CGROUP_V1 =
  /^\/sys\/fs\/cgroup\/((cpu|cpuacct|cpu,cpuacct|memory)\/|cpu\.(cfs_|shares$)|memory\.\w+_in_bytes$)/;

/** Null for a file of cgroup v1, which is not there, and undefined for one that Podlab does not know. */
export function kernelFile(path: string, confined: Confined): string | null | undefined {
  if (/^\/proc\/(1|self)\/oom_score_adj$/.test(path)) return `${confined.oomScoreAdj}\n`;
  if (CGROUP_V1.test(path)) return null;
  const files = {
    ...cgroupSettings(confined.spec, confined.container),
    "memory.current": String(inPages(confined.memory)),
    "cpu.stat": cpuStat(confined.cpu),
  };
  const text = own(files, /^\/sys\/fs\/cgroup\/(.+)/.exec(path)?.[1] ?? "");
  return text && `${text}\n`;
}

/** All CPU time counts as the user's, and `throttled_usec` is the time that the limit withheld. */
function cpuStat({ usage, periods, throttledPeriods, throttled }: CpuCounters): string {
  return Object.entries({
    usage_usec: usage,
    user_usec: usage,
    system_usec: 0,
    nr_periods: periods,
    nr_throttled: throttledPeriods,
    throttled_usec: throttled,
    nr_bursts: 0,
    burst_usec: 0,
  }).map(([name, count]) => `${name} ${Math.round(count)}`).join("\n");
}
