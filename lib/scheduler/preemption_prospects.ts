/** What a pod of one priority could clear from each node, side by side in memory, and the least that it would cost. */
import type { Pod } from "../api/types.ts";
import { Loads } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import { COST_PARTS, PRIORITY_OFFSET } from "./preemption.ts";
import type { Needs } from "./requests.ts";
import { luckOf } from "./scoring.ts";

/** The pods of one node that are below one priority. */
export interface Lineup {
  /** The most important first. */
  pods: Pod[];
  /** Those that a budget would keep. */
  guarded: Set<Pod>;
  /** These two are in the order of `pods`. */
  needs: Needs[];
  priorities: number[];
  latestStart: number;
  /** The node without them, and with the pods that are nominated for it and not below that priority. */
  cleared: NodeInfo;
}

/** A tier is a lineup's pods of one priority. The last takes in all that are higher. */
const TIERS = 4;

/** What the pods of each lineup hold of one resource. */
class Holdings {
  /** By node index. */
  readonly largest: Float64Array;
  readonly total: Float64Array;
  /** TIERS for each node, the lowest first. These leave out the pods that a budget would keep. */
  readonly byTier: Float64Array;

  constructor(count: number) {
    this.largest = new Float64Array(count);
    this.total = new Float64Array(count);
    this.byTier = new Float64Array(count * TIERS);
  }

  clear(index: number): void {
    this.largest[index] = this.total[index] = 0;
    this.byTier.fill(0, index * TIERS, (index + 1) * TIERS);
  }

  add(index: number, tier: number, amount: number, isGuarded: boolean): void {
    this.largest[index] = Math.max(this.largest[index], amount);
    this.total[index] += amount;
    if (!isGuarded) this.byTier[index * TIERS + tier] += amount;
  }

  /** The fewest pods that could free so much. */
  podsFor(index: number, lacking: number): number {
    const largest = this.largest[index];
    return lacking > largest && largest > 0 ? Math.ceil(lacking / largest) : 1;
  }

  /** The lowest tier that could free so much, with those below it. TIERS if it would take a broken budget. */
  tierFor(index: number, lacking: number): number {
    let tier = 0;
    while (tier < TIERS && (lacking -= this.byTier[index * TIERS + tier]) > 0) tier++;
    return tier;
  }
}

export class Prospects {
  /** Those of the cleared nodes. */
  readonly loads: Loads;
  /** These four are by node index. */
  readonly #sizes: Int32Array;
  readonly #unguarded: Int32Array;
  readonly #hashes: Int32Array;
  readonly #latestStarts: Float64Array;
  /** The least in each tier. */
  readonly #priorities: Float64Array;
  readonly #cpu: Holdings;
  readonly #memory: Holdings;
  readonly #cost = new Array<number>(COST_PARTS).fill(0);

  /** Each node must then be updated. */
  constructor(nodes: readonly NodeInfo[]) {
    this.loads = new Loads(nodes);
    this.#sizes = new Int32Array(nodes.length);
    this.#unguarded = new Int32Array(nodes.length);
    this.#hashes = Int32Array.from(nodes, ({ hash }) => hash);
    this.#latestStarts = new Float64Array(nodes.length);
    this.#priorities = new Float64Array(nodes.length * TIERS);
    this.#cpu = new Holdings(nodes.length);
    this.#memory = new Holdings(nodes.length);
  }

  update({ pods, guarded, needs, priorities, latestStart, cleared }: Lineup): void {
    const { index } = cleared;
    this.loads.update(cleared);
    this.#sizes[index] = pods.length;
    this.#unguarded[index] = pods.length - guarded.size;
    this.#latestStarts[index] = latestStart;
    this.#cpu.clear(index);
    this.#memory.clear(index);
    for (let i = pods.length - 1, tier = -1; i >= 0; i--) {
      const isNewTier = tier < 0 || (tier < TIERS - 1 && priorities[i] !== priorities[i + 1]);
      if (isNewTier) this.#priorities[index * TIERS + ++tier] = priorities[i];
      const isGuarded = guarded.has(pods[i]);
      this.#cpu.add(index, tier, needs[i].cpu, isGuarded);
      this.#memory.add(index, tier, needs[i].memory, isGuarded);
    }
  }

  hasVictims(index: number): boolean {
    return this.#sizes[index] > 0;
  }

  /**
   * A cost that clearing the node cannot undercut. It runs no filter, and goes by the cpu and memory that the
   * victims must free. Each cost overwrites the last.
   */
  leastCost(index: number, { cpu, memory }: Pick<Needs, "cpu" | "memory">, lot: number): number[] {
    const { requestedCpu, allocatableCpu, requestedMemory, allocatableMemory } = this.loads;
    const lackingCpu = cpu && cpu + this.#cpu.total[index] + requestedCpu[index] - allocatableCpu[index];
    const lackingMemory = memory &&
      memory + this.#memory.total[index] + requestedMemory[index] - allocatableMemory[index];
    const victims = Math.max(
      this.#cpu.podsFor(index, lackingCpu),
      this.#memory.podsFor(index, lackingMemory),
    );
    const tier = Math.max(this.#cpu.tierFor(index, lackingCpu), this.#memory.tierFor(index, lackingMemory));
    const breaksBudget = tier === TIERS;
    const highest = this.#priorities[index * TIERS + (breaksBudget ? 0 : tier)];
    const cost = this.#cost;
    cost[0] = Math.max(breaksBudget ? 1 : 0, victims - this.#unguarded[index]);
    cost[1] = highest;
    cost[2] = highest + (victims - 1) * this.#priorities[index * TIERS] + victims * PRIORITY_OFFSET;
    cost[3] = victims;
    cost[4] = -this.#latestStarts[index];
    cost[5] = -luckOf(this.#hashes[index], lot);
    cost[6] = -index;
    return cost;
  }
}
