/**
 * Gives the same diagnosis as `diagnose`, but keeps its work for the next replica that fits nowhere.
 *
 * A preemption changes one node: its victims begin to leave, and a pod is nominated for it. As long as no tally
 * moves, the other nodes have the same objections and the same victims, so only that node is looked at again.
 */
import type { Change, Pod } from "../api/types.ts";
import { equal } from "../base/records.ts";
import type { Cycle } from "./cycle.ts";
import { type Diagnosis, diagnosisFrom } from "./diagnosis.ts";
import type { Loads } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import { Objections } from "./objections.ts";
import { type Groundwork, VictimSearch } from "./preemption_search.ts";
import { placeOf } from "./snapshot.ts";

export class Impasse {
  readonly #cycle: Cycle;
  readonly #lot: number;
  readonly #groundwork: Groundwork;
  readonly #objections: Objections;
  readonly #changed = new Set<NodeInfo>();
  #search?: VictimSearch;
  #diagnosis?: Diagnosis;

  /** The cycle must have run its filters without an error, and found no node. */
  constructor(cycle: Cycle, lot: number, loads: Loads, groundwork: Groundwork) {
    this.#cycle = cycle;
    this.#lot = lot;
    this.#groundwork = groundwork;
    this.#objections = new Objections(cycle, loads);
  }

  get pod(): Pod {
    return this.#cycle.pod;
  }

  /** Takes in a write that could change a decision, unless it may bear on all nodes. Says whether it did. */
  follow(change: Change): boolean {
    if (change.kind !== "Pod") return false;
    const { before, after } = change as Change<Pod>;
    const weightIn = (pod: Pod | undefined, index: number): number =>
      pod?.spec.nodeName && placeOf(pod) ? filterTallies[index].weigh(pod) : 0;
    const { filterTallies } = this.#cycle;
    if (filterTallies.some((_, index) => weightIn(before, index) !== weightIn(after, index))) return false;
    if (this.#bringsNewTerms(before, after)) return false;
    this.#noteChange(placeOf(before));
    this.#noteChange(placeOf(after));
    return true;
  }

  /** For `pod` or one of its replicas. Undefined if some node has come to fit it, or to fail with an error. */
  diagnose(replica: Pod): Diagnosis | undefined {
    const cycle = this.#cycle;
    // A pod is not in its own way on the node that it is nominated for, but it is in its replicas' way.
    if (replica !== cycle.pod) { for (const pod of [cycle.pod, replica]) this.#noteChange(placeOf(pod)); }
    cycle.pod = replica;
    for (const node of this.#changed) {
      if (!this.#objections.revise(node)) return undefined;
      this.#changed.delete(node);
      this.#search?.reconsider(node);
    }
    return this.#diagnosis ??= diagnosisFrom(cycle, {
      shared: this.#objections.shared(),
      dryRun: () =>
        (this.#search ??= new VictimSearch(cycle, this.#objections, this.#lot, this.#groundwork)).result(),
    });
  }

  /** Whether a pod has come whose anti-affinity the cycle may have no tally for. */
  #bringsNewTerms(before: Pod | undefined, after: Pod | undefined): boolean {
    const terms = after?.spec.affinity?.podAntiAffinity;
    const hasThem = ({ metadata, spec }: Pod): boolean =>
      metadata.namespace === after!.metadata.namespace && equal(spec.affinity?.podAntiAffinity, terms);
    return terms !== undefined && !hasThem(this.pod) && !(placeOf(before) && hasThem(before!));
  }

  #noteChange(name: string | undefined): void {
    if (name === undefined) return;
    this.#diagnosis = undefined;
    const node = this.#cycle.snapshot.node(name);
    if (node) this.#changed.add(node);
  }
}
