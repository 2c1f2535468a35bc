/**
 * Gives the same diagnosis as `diagnose`, but keeps its work for the next replica that fits nowhere.
 *
 * A preemption changes one node: its victims begin to leave, and a pod is nominated for it. As long as no tally
 * moves, the other nodes have the same objections and the same victims, so only that node is looked at again.
 */
import type { Change, Pod } from "../api/types.ts";
import { equal } from "../base/records.ts";
import { type Cycle, type Objection, reportedFailures } from "./cycle.ts";
import { type Diagnosis, diagnosisFrom, type SharedObjection } from "./diagnosis.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Lineups } from "./preemption_lineups.ts";
import { VictimSearch } from "./preemption_search.ts";
import { placeOf } from "./snapshot.ts";

export class Impasse {
  readonly #cycle: Cycle;
  readonly #lot: number;
  readonly #lineups: Lineups;
  /** These two are by node index. */
  readonly #objections: Objection[];
  readonly #sharedByNode: SharedObjection[];
  readonly #shared: SharedObjection[] = [];
  readonly #changed = new Set<NodeInfo>();
  #search?: VictimSearch;
  #diagnosis?: Diagnosis;

  /** The cycle must have run its filters without an error, and found no node. */
  constructor(cycle: Cycle, lot: number, lineups: Lineups) {
    this.#cycle = cycle;
    this.#lot = lot;
    this.#lineups = lineups;
    this.#objections = cycle.objectionsToCount() as Objection[];
    this.#sharedByNode = this.#objections.map((objection) => this.#share(objection));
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

  /** For `pod` or one of its replicas. Undefined if some node has come to fit it. */
  diagnose(replica: Pod): Diagnosis | undefined {
    const cycle = this.#cycle;
    // A pod is not in its own way on the node that it is nominated for, but it is in its replicas' way.
    if (replica !== cycle.pod) { for (const pod of [cycle.pod, replica]) this.#noteChange(placeOf(pod)); }
    cycle.pod = replica;
    for (const node of this.#changed) {
      const objection = cycle.firstObjection(node);
      if (objection === undefined) return undefined;
      this.#changed.delete(node);
      this.#objections[node.index] = objection;
      this.#sharedByNode[node.index].nodes--;
      this.#sharedByNode[node.index] = this.#share(objection);
      this.#search?.reconsider(node, objection);
    }
    const firstNodeOf = (shared: SharedObjection): number => this.#sharedByNode.indexOf(shared);
    return this.#diagnosis ??= diagnosisFrom(cycle, {
      objections: this.#objections,
      shared: this.#shared.filter(({ nodes }) => nodes > 0).map((each) => ({
        ...each,
        at: firstNodeOf(each),
      }))
        .sort((a, b) => a.at - b.at),
      dryRun: () =>
        (this.#search ??= new VictimSearch(cycle, this.#objections, this.#lot, this.#lineups)).result(),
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

  #share(objection: Objection): SharedObjection {
    for (const shared of this.#shared) {
      if (!saysTheSame(shared, objection)) continue;
      shared.nodes++;
      return shared;
    }
    const reasons = reportedFailures(objection).map(({ reason }) => reason);
    return this.#shared[this.#shared.push({ plugin: objection.plugin.name, reasons, nodes: 1 }) - 1];
  }
}

function saysTheSame({ plugin, reasons }: SharedObjection, objection: Objection): boolean {
  if (plugin !== objection.plugin.name) return false;
  const failures = reportedFailures(objection);
  if (failures.length !== reasons.length) return false;
  for (let i = 0; i < reasons.length; i++) if (failures[i].reason !== reasons[i]) return false;
  return true;
}
