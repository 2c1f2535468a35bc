/**
 * Gives the same answer as `dryRun`, but tries few nodes, and keeps its work for the next replica.
 *
 * Each node waits in a heap under the least that clearing it could cost. The first is tried and put back under
 * its true cost, until the first is one that has been tried: no other can then be cheaper.
 */
import { priorityOf } from "../api/pods.ts";
import { Heap } from "../base/heap.ts";
import type { Cycle, Objection } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import {
  type Candidate,
  costOf,
  type DryRun,
  isLess,
  NO_VICTIMS,
  tryClearing,
  whyNotToTry,
} from "./preemption.ts";
import { leastCostFor, type Lineups } from "./preemption_lineups.ts";

interface Prospect {
  node: NodeInfo;
  cost: number[];
  /** Set once the node has been tried. */
  candidate?: Candidate;
}

export class VictimSearch {
  readonly #cycle: Cycle;
  readonly #lot: number;
  readonly #lineups: Lineups;
  readonly #leastCost: ReturnType<typeof leastCostFor>;
  /** By node index: its entry in the heap that still holds, or why it cannot be cleared. */
  readonly #standing: (Prospect | string[])[] = [];
  readonly #prospects = new Heap<Prospect>((a, b) => isLess(a.cost, b.cost));

  /** `objections` are by node index. */
  constructor(cycle: Cycle, objections: Objection[], lot: number, lineups: Lineups) {
    this.#cycle = cycle;
    this.#lot = lot;
    this.#lineups = lineups;
    this.#leastCost = leastCostFor(cycle, lot);
    for (const node of cycle.snapshot.nodes) this.reconsider(node, objections[node.index]);
  }

  /** Drops what is known of a node that has changed. */
  reconsider(node: NodeInfo, objection: Objection): void {
    const reasons = whyNotToTry(this.#cycle, node, objection);
    if (reasons) return void (this.#standing[node.index] = reasons);
    const lineup = this.#lineups.below(priorityOf(this.#cycle.pod), node);
    if (lineup.pods.length === 0) this.#standing[node.index] = NO_VICTIMS;
    else this.#enter({ node, cost: this.#leastCost(node, lineup), candidate: undefined });
  }

  result(): DryRun {
    while (this.#prospects.size > 0) {
      const first = this.#prospects.peek();
      const { node, candidate } = first;
      const holds = this.#standing[node.index] === first;
      if (holds && candidate) return { best: candidate };
      this.#prospects.pop();
      if (holds) this.#try(node);
    }
    return { reasons: this.#standing as string[][] };
  }

  #try(node: NodeInfo): void {
    const { pods, guarded } = this.#lineups.below(priorityOf(this.#cycle.pod), node);
    const result = tryClearing(this.#cycle, node, pods, () => guarded);
    if (Array.isArray(result)) this.#standing[node.index] = result;
    else this.#enter({ node, cost: costOf(result, this.#lot), candidate: result });
  }

  #enter(prospect: Prospect): void {
    this.#standing[prospect.node.index] = prospect;
    this.#prospects.push(prospect);
  }
}
