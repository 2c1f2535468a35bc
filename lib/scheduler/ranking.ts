/**
 * Gives the same winner as `evaluate`, but keeps its work for the next replica.
 *
 * A binding changes one node, and the counts of its domains. So the nodes are sorted once into
 * cohorts that look alike to every tally and every normalised score. Inside a cohort the order is
 * fixed by scores that depend on the node alone, and `Standings` keeps it. Each replica then compares
 * only the best of each cohort, and only the node that won is looked at again.
 */
import type { Pod } from "../api/types.ts";
import { groupBy } from "../base/records.ts";
import type { Cycle, FilterStage, ScoreStage } from "./cycle.ts";
import type { Filter } from "./framework.ts";
import type { NodeInfo } from "./node_info.ts";
import { outranks, pointsFrom, type Rank } from "./scoring.ts";
import { Standings } from "./standings.ts";
import type { Cohort } from "./tally.ts";

/** Cohorts are found by walking a tree, one level for each number that tells nodes apart. */
interface Branch {
  children: Branch[];
  ranks?: Standings;
}

interface RankedCohort {
  ranks: Standings;
  /** The root of the tree that it hangs from. */
  family: Branch;
}

/** Nodes that pass the filters whose answers can be kept, and get the same scores from those plugins. */
type Family = NodeInfo[];

export class Ranking {
  readonly #cycle: Cycle;
  readonly #lot: number;
  readonly #ownFilters: Filter[];
  readonly #talliedFilters: Filter[];
  readonly #absolute: ScoreStage[];
  readonly #relative: ScoreStage[];
  /** The relative scores that can differ within a family, though they take no tally. */
  readonly #dividing: ScoreStage[];
  readonly #cohorts: RankedCohort[] = [];
  #winning?: RankedCohort;

  constructor(cycle: Cycle, lot: number) {
    const { filters, scorers } = cycle;
    this.#cycle = cycle;
    this.#lot = lot;
    this.#ownFilters = filters.filter((stage) => !stage.tallied && !isKept(stage)).map(({ filter }) =>
      filter
    );
    this.#talliedFilters = filters.filter(({ tallied }) => tallied).map(({ filter }) => filter);
    this.#relative = scorers.filter(isRelative).map((stage) =>
      isKept(stage) ? withKeptScores(stage, cycle) : stage
    );
    this.#absolute = scorers.filter((stage) => !isRelative(stage));
    this.#dividing = this.#relative.filter((stage) => !stage.tallied && !isKept(stage));
    for (const family of familiesFor(cycle)) this.#enter(family, { children: [], ranks: undefined });
  }

  /** The node for the next replica. */
  winner(): NodeInfo | undefined {
    const feasible: (Cohort & Rank & { position: number })[] = [];
    this.#cohorts.forEach(({ ranks }, position) => {
      if (ranks.size === 0) return;
      const { node, total, luck } = ranks.first();
      if (
        this.#cycle.hasNominees(node) ? !this.#cycle.firstObjection(node) : passes(this.#talliedFilters, node)
      ) {
        feasible.push({ node, total, luck, size: ranks.size, position });
      }
    });
    if (feasible.length === 0) return this.#winning = undefined;
    for (const stage of this.#relative) {
      const points = pointsFrom(stage, feasible);
      for (let i = 0; i < points.length; i++) feasible[i].total += points[i];
    }
    const best = feasible.reduce((a, b) => outranks(a, b) ? a : b);
    this.#winning = this.#cohorts[best.position];
    return best.node;
  }

  /** Takes in that `pod` has been bound to the last winner. */
  recordBinding(pod: Pod): void {
    const { ranks, family } = this.#winning!;
    const node = ranks.takeFirst();
    for (const tally of this.#cycle.tallies) tally.update(pod, node, 1);
    this.#enter([node], family);
  }

  /** This is the pass over all nodes, so it counts its loops by hand. */
  #enter(nodes: readonly NodeInfo[], family: Branch): void {
    const filters = this.#ownFilters;
    const absolute = this.#absolute;
    const dividing = this.#dividing;
    const { tallies } = this.#cycle;
    for (let n = 0; n < nodes.length; n++) {
      const node = nodes[n];
      if (!passes(filters, node)) continue;
      // Nominated pods hold room on a node, and make it differ from the rest of its cohort to a tallied filter.
      const hasNominees = this.#cycle.hasNominees(node);
      if (hasNominees && this.#talliedFilters.length === 0 && this.#cycle.firstObjection(node)) continue;
      let total = 0;
      for (let i = 0; i < absolute.length; i++) {
        total += absolute[i].plugin.weight * absolute[i].scorer.score(node);
      }
      if (hasNominees && this.#talliedFilters.length > 0) {
        this.#newCohort(family).add(node, total);
        continue;
      }
      let branch = family;
      for (let i = 0; i < dividing.length; i++) branch = childOf(branch, dividing[i].scorer.score(node));
      for (let i = 0; i < tallies.length; i++) branch = childOf(branch, tallies[i].signature(node));
      (branch.ranks ??= this.#newCohort(family)).add(node, total);
    }
  }

  #newCohort(family: Branch): Standings {
    const ranks = new Standings(this.#lot);
    this.#cohorts.push({ ranks, family });
    return ranks;
  }
}

function passes(filters: Filter[], node: NodeInfo): boolean {
  for (let i = 0; i < filters.length; i++) if (filters[i](node)) return false;
  return true;
}

function childOf(branch: Branch, number: number): Branch {
  return branch.children[number] ??= { children: [], ranks: undefined };
}

function isKept({ plugin }: FilterStage | ScoreStage): boolean {
  return plugin.dependsOn !== undefined;
}

/** Whether a node's points depend on the other nodes. */
function isRelative({ tallied, scorer }: ScoreStage): boolean {
  return tallied || scorer.normalize !== undefined;
}

function withKeptScores(stage: ScoreStage, { pod, snapshot }: Cycle): ScoreStage {
  const { plugin, scorer } = stage;
  const key = `scores ${plugin.identity} ${JSON.stringify(plugin.dependsOn!(pod.spec))}`;
  const scores = snapshot.answersByNode<number>(key);
  return { ...stage, scorer: { ...scorer, score: (node) => scores[node.index] ??= scorer.score(node) } };
}

/** Unrelated workloads often have the same tolerations and node affinity, and then share this too. */
function familiesFor({ pod, snapshot, candidates, filters, scorers }: Cycle): Family[] {
  const [keptFilters, keptScorers] = [filters.filter(isKept), scorers.filter(isKept)];
  const key = JSON.stringify(
    [keptFilters, keptScorers].map((stages) =>
      stages.map(({ plugin }) => [plugin.identity, plugin.dependsOn!(pod.spec)])
    ),
  );
  const sort = (known: (string | null | undefined)[]): Family[] => {
    const families = groupBy(candidates, (node) => {
      if (known[node.index] !== undefined) return known[node.index];
      return known[node.index] = keptFilters.some(({ filter }) => filter(node))
        ? null
        : keptScorers.map(({ scorer }) => scorer.score(node)).join();
    });
    families.delete(null);
    return [...families.values()];
  };
  return candidates === snapshot.nodes
    ? snapshot.remember(key, () => sort(snapshot.answersByNode(key)))
    : sort([]);
}
