/**
 * Gives the same winner as `evaluate`, but keeps its work for the next replica.
 *
 * A binding changes one node, and the counts of its domains. So the nodes are sorted once into
 * cohorts that look alike to every tally and every normalised score. Inside a cohort the order is
 * fixed by scores that depend on the node alone, and `Standings` keeps it. Each replica then compares
 * only the best of each cohort, and only the node that won is looked at again.
 *
 * Cohorts come whole from a sweep. Only nodes that have won, or that a pod is nominated for, are entered
 * one by one. A ranking is void once another has been made with the same sweeper.
 */
import { entry } from "../base/records.ts";
import { isKept, type Layout, layoutOf } from "./cells.ts";
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { outranks, pointsFrom, type Rank } from "./scoring.ts";
import { type Branch, leafOf, newBranch } from "./signature_tree.ts";
import { Standings } from "./standings.ts";
import type { Sweeper } from "./sweep.ts";
import type { Cohort } from "./tally.ts";

export class Ranking {
  readonly #cycle: Cycle;
  readonly #lot: number;
  readonly #families: Layout["families"];
  readonly #ownFilters: FilterStage[] = [];
  readonly #talliedFilters: FilterStage[] = [];
  readonly #absolute: ScoreStage[] = [];
  readonly #relative: ScoreStage[] = [];
  readonly #cohorts: Standings[] = [];
  /** By family. */
  readonly #trees = new Map<string, Branch<Standings>>();
  #winning?: Standings;
  /** How much a replica counts for, in each tally. */
  #weights?: number[];

  constructor(cycle: Cycle, lot: number, sweeper: Sweeper) {
    this.#cycle = cycle;
    this.#lot = lot;
    const layout = layoutOf(cycle);
    this.#families = layout.families;
    this.#sortStages(layout);
    const { snapshot, candidates } = cycle;
    if (candidates !== snapshot.nodes) {
      for (const node of candidates) this.#enter(node);
      return;
    }
    const nominated = [...snapshot.nominated.keys()].flatMap((name) => snapshot.node(name) ?? []);
    for (const crowd of sweeper.sweep(cycle, layout.cells, nominated, this.#ownFilters, this.#absolute)) {
      this.#cohorts.push(new Standings(lot, crowd));
    }
    for (const node of nominated) this.#enter(node);
  }

  /** The node for the next replica. */
  winner(): NodeInfo | undefined {
    const cycle = this.#cycle;
    const feasible: (Cohort & Rank & { ranks: Standings })[] = [];
    for (const ranks of this.#cohorts) {
      const { size } = ranks;
      if (size === 0) continue;
      const { node, total, luck } = ranks.first();
      if (cycle.hasNominees(node) ? !cycle.firstObjection(node) : passes(this.#talliedFilters, node)) {
        feasible.push({ node, total, luck, size, ranks });
      }
    }
    if (feasible.length === 0) return this.#winning = undefined;
    for (const stage of this.#relative) {
      const points = pointsFrom(stage, feasible);
      for (let i = 0; i < points.length; i++) feasible[i].total += points[i];
    }
    const best = feasible.reduce((a, b) => outranks(a, b) ? a : b);
    this.#winning = best.ranks;
    return best.node;
  }

  /** Takes in that a replica has been bound to the last winner. */
  recordBinding(): void {
    const { pod, tallies } = this.#cycle;
    const node = this.#winning!.takeFirst();
    const weights = this.#weights ??= tallies.map((tally) => tally.weigh(pod));
    for (let i = 0; i < tallies.length; i++) tallies[i].add(node, weights[i]);
    this.#enter(node);
  }

  #sortStages({ families, varies }: Layout): void {
    for (const stage of this.#cycle.filters) {
      if (stage.tallied) this.#talliedFilters.push(stage);
      else if (!isKept(stage)) this.#ownFilters.push(stage);
    }
    let kept = 0;
    for (const stage of this.#cycle.scorers) {
      const { tallied, scorer } = stage;
      if (isKept(stage)) {
        const at = kept++;
        // Points that every node gets decide nothing.
        if (!varies[at]) continue;
        const score = ({ index }: NodeInfo): number => families[index]!.scores[at];
        this.#relative.push({ ...stage, scorer: { ...scorer, score } });
      } else (tallied ? this.#relative : this.#absolute).push(stage);
    }
  }

  #enter(node: NodeInfo): void {
    const cycle = this.#cycle;
    const family = this.#families[node.index];
    if (!family || !passes(this.#ownFilters, node)) return;
    // Nominated pods hold room on a node, and make it differ from the rest of its cohort to a tallied filter.
    const hasNominees = cycle.hasNominees(node);
    if (hasNominees && this.#talliedFilters.length === 0 && cycle.firstObjection(node)) return;
    let total = 0;
    for (const { plugin, scorer } of this.#absolute) total += plugin.weight * scorer.score(node);
    if (hasNominees && this.#talliedFilters.length > 0) return this.#newCohort().add(node, total);
    const leaf = leafOf(entry(this.#trees, family.id, newBranch<Standings>), cycle.tallies, node.index);
    (leaf.value ??= this.#newCohort()).add(node, total);
  }

  #newCohort(): Standings {
    const ranks = new Standings(this.#lot);
    this.#cohorts.push(ranks);
    return ranks;
  }
}

function passes(stages: FilterStage[], node: NodeInfo): boolean {
  for (let i = 0; i < stages.length; i++) if (stages[i].filter(node)) return false;
  return true;
}
