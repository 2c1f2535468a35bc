/**
 * Gives the same answer as `dryRun`, but tries few nodes, and keeps its work for the next replica.
 *
 * Each node starts with the least that clearing it could cost. The cheapest is tried and given its true cost,
 * until the cheapest is one that has been tried: no other can then be cheaper.
 */
import { priorityOf } from "../api/pods.ts";
import type { Cycle } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Objections } from "./objections.ts";
import { type Candidate, costOf, type DryRun, NO_VICTIMS, NOT_HELPFUL } from "./preemption.ts";
import type { Costs } from "./preemption_costs.ts";
import type { Lineups } from "./preemption_lineups.ts";
import type { Prospects } from "./preemption_prospects.ts";
import { ROOM_PLUGIN } from "./preemption_room.ts";
import { tryLineup } from "./preemption_trial.ts";
import { type Needs, needsOf } from "./requests.ts";

/** What outlasts a search. A search is void once another has been made with the same. */
export interface Groundwork {
  lineups: Lineups;
  costs: Costs;
}

export class VictimSearch {
  readonly #cycle: Cycle;
  readonly #objections: Objections;
  readonly #lot: number;
  readonly #lineups: Lineups;
  readonly #costs: Costs;
  /** The room that the pod must have. */
  readonly #wanted: Pick<Needs, "cpu" | "memory">;
  /** By node index: how it can be cleared, or why it cannot. Nothing for one that is yet to be tried. */
  readonly #outcomes: (Candidate | string[] | undefined)[];

  constructor(cycle: Cycle, objections: Objections, lot: number, { lineups, costs }: Groundwork) {
    const { pod, snapshot, filters } = this.#cycle = cycle;
    this.#objections = objections;
    this.#lot = lot;
    this.#lineups = lineups;
    this.#costs = costs;
    const checksRoom = filters.some(({ plugin }) => plugin.name === ROOM_PLUGIN);
    this.#wanted = checksRoom ? needsOf(pod.spec) : { cpu: 0, memory: 0 };
    const count = snapshot.nodes.length;
    const prospects = lineups.prospectsAt(priorityOf(pod));
    costs.reset(count);
    this.#outcomes = new Array(count);
    for (let index = 0; index < count; index++) this.#outcomes[index] = this.#estimate(index, prospects);
    const own = snapshot.node(pod.status?.nominatedNodeName);
    if (own) this.reconsider(own);
  }

  /** Drops what is known of a node that has changed. */
  reconsider({ index, name }: NodeInfo): void {
    const { pod } = this.#cycle;
    this.#costs.set(index);
    // The prospects count the pod itself among those nominated for its node, which would spoil an estimate.
    this.#outcomes[index] = name === pod.status?.nominatedNodeName && this.#objections.evictionMayHelp(index)
      ? this.#try(index)
      : this.#estimate(index, this.#lineups.prospectsAt(priorityOf(pod)));
  }

  result(): DryRun {
    for (let index; (index = this.#costs.cheapest()) !== undefined;) {
      const best = this.#outcomes[index] as Candidate | undefined;
      if (best) return { best };
      this.#outcomes[index] = this.#try(index);
    }
    return { reasons: this.#outcomes as string[][] };
  }

  /** Gives the node its least cost, unless there are reasons why it cannot be cleared. */
  #estimate(index: number, prospects: Prospects): string[] | undefined {
    if (!this.#objections.evictionMayHelp(index)) return NOT_HELPFUL;
    if (!prospects.hasVictims(index)) return NO_VICTIMS;
    const lasting = this.#objections.lastingReasons(index, prospects.loads);
    if (lasting === undefined) this.#costs.set(index, prospects.leastCost(index, this.#wanted, this.#lot));
    return lasting;
  }

  #try(index: number): Candidate | string[] {
    const cycle = this.#cycle;
    const node = cycle.snapshot.nodes[index];
    const outcome = tryLineup(cycle, node, this.#lineups.below(priorityOf(cycle.pod), node));
    this.#costs.set(index, Array.isArray(outcome) ? undefined : costOf(outcome, this.#lot));
    return outcome;
  }
}
