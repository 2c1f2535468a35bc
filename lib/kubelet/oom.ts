/** Memory cannot be throttled. When a container, a pod or the node has none left, the kernel kills a container. */
import { qosClassOf } from "../api/qos.ts";
import type { Node, Pod, QosClass } from "../api/types.ts";
import { sum } from "../base/numbers.ts";
import type { KubeletConfig } from "./config.ts";
import { capacityOf, limitOf, podLevelLimit, type PodLoad, runningContainers } from "./load.ts";
import { oomScoreAdj } from "./oom_score.ts";
import { memoryForPods } from "./pressure.ts";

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
  const kills: OomKill[] = [];
  const confine = (scope: OomKill["scope"], limit: number, processes: Process[]): Process[] => {
    let wanted = sum(processes, ({ usage }) => usage);
    if (wanted <= limit) return processes;
    const ranked = processes.map((process) => ({ process, row: candidate(process, limit) }))
      .sort((a, b) => b.row.score - a.row.score || b.row.usage - a.row.usage);
    while (wanted > limit && ranked.length > 0) {
      kills.push({ type: "oomKill", scope, limit, wanted, ranking: ranked.map(({ row }) => row) });
      wanted -= ranked.shift()!.row.usage;
    }
    return ranked.map(({ process }) => process);
  };
  const withinLimits = demands.flatMap((load) => {
    const containers = processesOf(load, node).flatMap((each) => confine("container", each.limit, [each]));
    return confine("pod", podLevelLimit(load.pod.spec, "memory"), containers);
  });
  confine("node", memoryForPods(node, config), withinLimits);
  return kills;
}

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
