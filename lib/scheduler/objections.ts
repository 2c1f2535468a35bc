/** Counts what the nodes hold against a pod that fits on none. Of nodes that would say the same, it asks only one. */
import { type Cycle, type FilterStage, type Objection, objectionFrom, reportedFailures } from "./cycle.ts";
import type { SharedObjection } from "./diagnosis.ts";
import type { Loads } from "./loads.ts";
import type { NodeInfo } from "./node_info.ts";
import { evictionMayHelp } from "./preemption.ts";
import { leafOf, newBranch } from "./signature_tree.ts";

interface Chorus extends SharedObjection {
  evictionMayHelp: boolean;
  /** What one of its nodes said. */
  sample: Objection;
}

export class Objections {
  readonly #cycle: Cycle;
  readonly #choruses: Chorus[] = [];
  readonly #byNode: Chorus[];
  /** The first filters, as far as they read the Node alone. */
  readonly #leading: FilterStage[] = [];
  /** Their answers by node index, which all pods share that ask the same of them. */
  readonly #kept?: (Objection | null | undefined)[];
  /** The filter after them. */
  readonly #next?: FilterStage;
  readonly #byGist: Chorus[] = [];
  /** The rest of the filters, if there are any and they go by tallies alone. */
  readonly #tallied?: FilterStage[];
  /** What they hold against a node. Null if nothing. */
  readonly #bySignature = newBranch<Chorus | null>();
  /** The indexes of the nodes from which an eviction could change one of those tallies. */
  readonly #hosts = new Set<number>();

  /** The cycle must have run its filters without an error, and found no node. */
  constructor(cycle: Cycle, loads: Loads) {
    const { pod, snapshot, filters, candidates } = this.#cycle = cycle;
    if (candidates === snapshot.nodes) {
      this.#next = filters.find(({ plugin }) => plugin.dependsOn === undefined);
      this.#leading = this.#next ? filters.slice(0, filters.indexOf(this.#next)) : filters;
      const inputs = this.#leading.map(({ plugin }) => [plugin.identity, plugin.dependsOn!(pod.spec)]);
      this.#kept = snapshot.answersByNode(`objections ${JSON.stringify(inputs)}`);
      const rest = filters.slice(this.#leading.length + 1);
      if (this.#next?.filter.gist && rest.length > 0 && rest.every(({ tallied }) => tallied)) {
        this.#tallied = rest;
        for (const tally of cycle.filterTallies) {
          for (const { index } of tally.hosts) this.#hosts.add(index);
        }
      }
    }
    const { nodes } = loads;
    this.#byNode = new Array(nodes.length);
    for (let index = 0; index < nodes.length; index++) {
      const chorus = this.#atAGlance(index, loads) ?? this.#fromTallies(index, loads) ??
        this.#chorusOf(cycle.firstObjection(nodes[index])!);
      (this.#byNode[index] = chorus).nodes++;
    }
    for (const name of snapshot.nominated.keys()) {
      const node = snapshot.node(name);
      if (node) this.revise(node);
    }
  }

  evictionMayHelp(index: number): boolean {
    return this.#byNode[index].evictionMayHelp;
  }

  /** Asks a node again. False if it has come to fit the pod, or to end the attempt with an error. */
  revise(node: NodeInfo): boolean {
    const objection = this.#cycle.firstObjection(node);
    if (objection === undefined || objection.failures[0].isError) return false;
    this.#byNode[node.index].nodes--;
    (this.#byNode[node.index] = this.#chorusOf(objection)).nodes++;
    return true;
  }

  /** In the order of the first node of each. */
  shared(): SharedObjection[] {
    return this.#choruses.filter(({ nodes }) => nodes > 0)
      .map((chorus) => ({ chorus, at: this.#byNode.indexOf(chorus) }))
      .sort((a, b) => a.at - b.at).map(({ chorus }) => chorus);
  }

  /** The reasons that a node would still give if it were as in `cleared`, where they can be told without asking it. */
  lastingReasons(index: number, cleared: Loads): string[] | undefined {
    const early = this.#atAGlance(index, cleared);
    if (early) return early.reasons;
    const late = this.#fromTallies(index, cleared);
    return late && !this.#hosts.has(index) && !this.#cycle.hasNominees(cleared.nodes[index])
      ? late.reasons
      : undefined;
  }

  /** The first objection of a node, if a kept answer or its gist tells. It asks nothing about nominated pods. */
  #atAGlance(index: number, loads: Loads): Chorus | undefined {
    if (this.#kept === undefined) return undefined;
    let kept = this.#kept[index];
    if (kept === undefined) {
      const objection = objectionFrom(this.#leading, loads.nodes[index]);
      kept = this.#kept[index] = objection ? this.#chorusOf(objection).sample : null;
    }
    if (kept) return this.#chorusOf(kept);
    const gist = this.#next?.filter.gist?.(index, loads);
    if (!gist) return undefined;
    return this.#byGist[gist] ??= this.#chorusOf(objectionFrom([this.#next!], loads.nodes[index])!);
  }

  /** For a node against which a glance finds nothing. */
  #fromTallies(index: number, { nodes }: Loads): Chorus | undefined {
    if (this.#tallied === undefined) return undefined;
    const leaf = leafOf(this.#bySignature, this.#cycle.filterTallies, index);
    if (leaf.value === undefined) {
      const objection = objectionFrom(this.#tallied, nodes[index]);
      leaf.value = objection ? this.#chorusOf(objection) : null;
    }
    return leaf.value ?? undefined;
  }

  #chorusOf(objection: Objection): Chorus {
    const choruses = this.#choruses;
    for (let i = 0; i < choruses.length; i++) if (choruses[i].sample === objection) return choruses[i];
    const mayHelp = evictionMayHelp(objection);
    for (const chorus of choruses) {
      if (chorus.evictionMayHelp === mayHelp && saysTheSame(chorus, objection)) return chorus;
    }
    const reasons = reportedFailures(objection).map(({ reason }) => reason);
    const plugin = objection.plugin.name;
    choruses.push({ plugin, reasons, nodes: 0, evictionMayHelp: mayHelp, sample: objection });
    return choruses.at(-1)!;
  }
}

function saysTheSame({ plugin, reasons }: SharedObjection, objection: Objection): boolean {
  if (plugin !== objection.plugin.name) return false;
  const failures = reportedFailures(objection);
  if (failures.length !== reasons.length) return false;
  for (let i = 0; i < reasons.length; i++) if (failures[i].reason !== reasons[i]) return false;
  return true;
}
