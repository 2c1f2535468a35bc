/** Memory cannot be throttled. When a container, a pod or the node has none left, the kernel kills a container. */
import { qosClassOf } from "../api/qos.ts";
import type { Node, Pod, QosClass } from "../api/types.ts";
import { MEBIBYTE, sum } from "../base/numbers.ts";
import type { KubeletConfig } from "./config.ts";
import { capacityOf, limitOf, type PodLoad, podMemoryLimit, runningContainers } from "./load.ts";
import { oomScoreAdj } from "./oom_score.ts";
import { memoryForPods } from "./pressure.ts";

/**
 * What the kernel, the kubelet and the runtime hold, whether or not it is reserved for them. A real node of 2Gi
 * lived with 136Mi left by its pods, and killed with 46Mi left. That uses up the margin in which the kubelet evicts.
 */
export const SYSTEM_MEMORY = 100 * MEBIBYTE;

/** A container as the kernel sees it. */
interface OomCandidate {
  namespace: string;
  pod: string;
  container: string;
  qosClass: QosClass;
  /** Bytes. */
  usage: number;
  oomScoreAdj: number;
  /** The thousandths of the exhausted memory that it holds, plus `oomScoreAdj`. */
  score: number;
}

export interface OomKill {
  type: "oomKill";
  /** Whose memory ran out. */
  scope: "container" | "pod" | "node";
  /** The bytes that there were, and that were wanted. */
  limit: number;
  wanted: number;
  /** Set when the machine itself ran out, and not a cgroup: the part of `limit` that the system holds. */
  system?: number;
  /** The victim comes first. */
  ranking: OomCandidate[];
}

interface Process {
  pod: Pod;
  container: string;
  usage: number;
  limit: number;
  adjustment(): number;
}

/** The kills that bring the node's containers within every limit, from the innermost outwards. */
export function oomKills(node: Node, demands: PodLoad[], config: KubeletConfig): OomKill[] {
  if (demands.length === 0) return [];
  const kills: OomKill[] = [];
  /** `pinned` is memory that no kill frees. */
  const confine = (bound: Bound, processes: Process[], pinned = 0): Process[] => {
    const room = bound.limit - (bound.system ?? 0);
    let wanted = pinned + sum(processes, ({ usage }) => usage);
    if (wanted <= room) return processes;
    const ranked = processes.map((process) => ({ process, row: candidate(process, bound.limit) }))
      .sort((a, b) => b.row.score - a.row.score || b.row.usage - a.row.usage);
    while (wanted > room && ranked.length > 0) {
      kills.push({ type: "oomKill", ...bound, wanted, ranking: ranked.map(({ row }) => row) });
      wanted -= ranked.shift()!.row.usage;
    }
    return ranked.map(({ process }) => process);
  };
  const withinLimits = demands.flatMap((load) => {
    const containers = processesOf(load, node)
      .flatMap((each) => confine({ scope: "container", limit: each.limit }, [each]));
    return confine({ scope: "pod", limit: podMemoryLimit(load.pod) }, containers, inVolumes(load));
  });
  confine(nodeBound(node, config), withinLimits, sum(demands, inVolumes));
  return kills;
}

type Bound = Pick<OomKill, "scope" | "limit" | "system">;

/** With too little reserved, the machine runs out before the cgroup of all pods does. */
function nodeBound(node: Node, config: KubeletConfig): Bound {
  const [capacity, forPods] = [capacityOf(node, "memory"), memoryForPods(node, config)];
  return capacity - SYSTEM_MEMORY < forPods
    ? { scope: "node", limit: capacity, system: Math.min(SYSTEM_MEMORY, capacity) }
    : { scope: "node", limit: forPods };
}

const inVolumes = ({ emptyDirs }: PodLoad): number => sum(emptyDirs?.values() ?? [], ({ memory }) => memory);

function processesOf(load: PodLoad, node: Node): Process[] {
  return runningContainers(load).map(([container, { memory }]) => ({
    pod: load.pod,
    container: container.name,
    usage: memory,
    limit: limitOf(container, "memory"),
    adjustment: () =>
      load.started?.get(container.name)?.oomScoreAdj ??
        oomScoreAdj(load.pod, container, capacityOf(node, "memory")),
  }));
}

function candidate({ pod, container, usage, adjustment }: Process, limit: number): OomCandidate {
  const oomScoreAdj = adjustment();
  return {
    namespace: pod.metadata.namespace ?? "",
    pod: pod.metadata.name,
    container,
    qosClass: qosClassOf(pod.spec),
    usage,
    oomScoreAdj,
    score: Math.floor(1000 * Math.min(usage, limit) / limit) + oomScoreAdj,
  };
}
