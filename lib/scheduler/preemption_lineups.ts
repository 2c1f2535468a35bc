/** What preemption needs to know of each node's pods, kept until one of them, or a budget over one, changes. */
import { Selecting } from "../api/matching/selecting.ts";
import { priorityOf } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import type { Change, Pod, PodDisruptionBudget } from "../api/types.ts";
import { entry } from "../base/records.ts";
import type { Cycle } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { lowerThan, overBudget, PRIORITY_OFFSET, startOf } from "./preemption.ts";
import { type Needs, needsOf } from "./requests.ts";
import { luckOf } from "./scoring.ts";
import type { Snapshot } from "./snapshot.ts";

/** The pods of one node that are below one priority. */
export interface Lineup {
  /** The most important first. */
  pods: Pod[];
  /** Those that a budget would keep. */
  guarded: Set<Pod>;
  /** In the order of `pods`. */
  needs: Needs[];
  largestCpu: number;
  largestMemory: number;
  latestStart: number;
}

export class Lineups {
  readonly #snapshot: Snapshot;
  /** By priority. */
  readonly #byNode = new Map<NodeInfo | undefined, Map<number, Lineup>>();
  #budgets?: Selecting<"PodDisruptionBudget">;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  below(priority: number, node: NodeInfo): Lineup {
    return this.#byNode.get(node)?.get(priority) ??
      entry(
        entry(this.#byNode, node, () => new Map()),
        priority,
        () => this.#lineUp(lowerThan(priority, node)),
      );
  }

  /** Takes in a write before the snapshot does. */
  apply(change: Change): void {
    this.#budgets?.apply(change);
    if (this.#byNode.size === 0) return;
    const snapshot = this.#snapshot;
    for (const object of [change.before, change.after]) {
      if (object === undefined) continue;
      const { name, namespace } = object.metadata;
      if (change.kind === "Pod") this.#byNode.delete(snapshot.node((object as Pod).spec.nodeName));
      else if (change.kind === "Node") this.#byNode.delete(snapshot.node(name));
      else if (change.kind === "PodDisruptionBudget") {
        const selector = (object as PodDisruptionBudget).spec?.selector;
        for (const { countByNode } of snapshot.groups.candidatesFor(selector, [namespace])) {
          for (const node of countByNode.keys()) this.#byNode.delete(node);
        }
      }
    }
  }

  #lineUp(pods: Pod[]): Lineup {
    const { objects } = this.#snapshot;
    const budgets = this.#budgets ??= new Selecting(
      objects,
      "PodDisruptionBudget",
      ({ spec }) => spec?.selector,
    );
    const needs = pods.map((pod) => needsOf(reservedSpec(pod)));
    return {
      pods,
      guarded: overBudget(pods, ({ metadata }) => budgets.find(objects, metadata.namespace, metadata.labels)),
      needs,
      largestCpu: needs.reduce((most, { cpu }) => Math.max(most, cpu), 0),
      largestMemory: needs.reduce((most, { memory }) => Math.max(most, memory), 0),
      latestStart: pods.reduce((latest, pod) => Math.max(latest, startOf(pod)), -Infinity),
    };
  }
}

/**
 * Gives, for a node with a lineup that is not empty, a cost that clearing it cannot undercut in any part.
 * It runs no filter, and goes by the cpu and memory that the victims must free.
 */
export function leastCostFor(cycle: Cycle, lot: number): (node: NodeInfo, lineup: Lineup) => number[] {
  const checksRoom = cycle.filters.some(({ plugin }) => plugin.name === "NodeResourcesFit");
  const { cpu, memory } = checksRoom ? needsOf(cycle.pod.spec) : { cpu: 0, memory: 0 };
  return (node, { pods, guarded, needs, largestCpu, largestMemory, latestStart }) => {
    let lackingCpu = cpu > 0 ? cpu + node.requestedCpu - node.allocatableCpu : -Infinity;
    let lackingMemory = memory > 0 ? memory + node.requestedMemory - node.allocatableMemory : -Infinity;
    for (const other of cycle.arrivalsOn(node)) {
      const held = needsOf(reservedSpec(other));
      lackingCpu += held.cpu;
      lackingMemory += held.memory;
    }
    const victims = Math.max(timesInto(largestCpu, lackingCpu), timesInto(largestMemory, lackingMemory));
    // The most important victim is no further down the line than where the pods after it free too little.
    let first = pods.length;
    do {
      lackingCpu -= needs[--first].cpu;
      lackingMemory -= needs[first].memory;
    } while (first > 0 && (lackingCpu > 0 || lackingMemory > 0));
    return [
      Math.max(0, victims - (pods.length - guarded.size)),
      priorityOf(pods[first]),
      priorityOf(pods[first]) + (victims - 1) * priorityOf(pods[pods.length - 1]) + victims * PRIORITY_OFFSET,
      victims,
      -latestStart,
      -luckOf(node.hash, lot),
      -node.index,
    ];
  };
}

function timesInto(largest: number, lacking: number): number {
  return lacking > 0 && largest > 0 ? Math.ceil(lacking / largest) : 1;
}
