/** What preemption needs to know of each node's pods, kept until one of them, or a budget over one, changes. */
import { Selecting } from "../api/matching/selecting.ts";
import { priorityOf } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import type { Change, Pod, PodDisruptionBudget } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { NodeInfo } from "./node_info.ts";
import { lowerThan, overBudget, startOf } from "./preemption.ts";
import { type Lineup, Prospects } from "./preemption_prospects.ts";
import { needsOf } from "./requests.ts";
import { placeOf, type Snapshot } from "./snapshot.ts";

/** The most prospects that are kept, counted by node and priority. Each takes about 200 bytes. */
const MAX_PROSPECTS = 400_000;

/** A lineup is the same for each priority that is over `above` and no more than `upTo`. */
interface Kept extends Lineup {
  above: number;
  upTo: number;
}

export class Lineups {
  readonly #snapshot: Snapshot;
  readonly #byNode = new Map<NodeInfo, Kept[]>();
  /** With the nodes that have changed since. */
  readonly #byPriority = new Map<number, { prospects: Prospects; stale: Set<NodeInfo> }>();
  #budgets?: Selecting<"PodDisruptionBudget">;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  below(priority: number, node: NodeInfo): Lineup {
    const kept = entry(this.#byNode, node, () => []);
    const lineup = kept.find(({ above, upTo }) => above < priority && priority <= upTo) ??
      kept[kept.push(this.#lineUp(priority, node)) - 1];
    // It shifts as nodes come and go.
    lineup.cleared.index = node.index;
    return lineup;
  }

  /** They hold until the next write. */
  prospectsAt(priority: number): Prospects {
    const { nodes } = this.#snapshot;
    if (this.#byPriority.size * nodes.length > MAX_PROSPECTS) this.#byPriority.clear();
    const { prospects, stale } = entry(this.#byPriority, priority, () => ({
      prospects: new Prospects(nodes),
      stale: new Set(nodes),
    }));
    if (stale.size === 0) return prospects;
    for (const node of stale) prospects.update(this.below(priority, node));
    stale.clear();
    return prospects;
  }

  /** Takes in a write before the snapshot does. */
  apply(change: Change): void {
    this.#budgets?.apply(change);
    if (change.kind === "Node" && !(change.before && change.after)) this.#byPriority.clear();
    if (this.#byNode.size === 0) return;
    const snapshot = this.#snapshot;
    for (const object of [change.before, change.after]) {
      if (object === undefined) continue;
      const { name, namespace } = object.metadata;
      if (change.kind === "Pod") this.#forget(snapshot.node(placeOf(object as Pod)));
      else if (change.kind === "Node") this.#forget(snapshot.node(name));
      else if (change.kind === "PodDisruptionBudget") {
        const selector = (object as PodDisruptionBudget).spec?.selector;
        for (const { countByNode } of snapshot.groups.candidatesFor(selector, [namespace])) {
          for (const node of countByNode.keys()) this.#forget(node);
        }
      }
    }
  }

  #forget(node: NodeInfo | undefined): void {
    if (node === undefined || !this.#byNode.delete(node)) return;
    for (const { stale } of this.#byPriority.values()) stale.add(node);
  }

  #lineUp(priority: number, node: NodeInfo): Kept {
    const nominees = this.#snapshot.nominated.get(node.name);
    let cleared = node;
    let above = -Infinity;
    if (nominees || node.priorityFloor < priority) {
      cleared = new NodeInfo(node.object);
      for (const pod of [...node.pods, ...nominees ?? []]) {
        if (priorityOf(pod) >= priority) cleared.add(pod);
        else above = Math.max(above, priorityOf(pod));
      }
    }
    const pods = lowerThan(priority, node);
    return {
      above,
      upTo: cleared.priorityFloor,
      pods,
      guarded: overBudget(pods, (pod) => this.#budgetsOver(pod)),
      needs: pods.map((pod) => needsOf(reservedSpec(pod))),
      priorities: pods.map(priorityOf),
      latestStart: pods.reduce((latest, pod) => Math.max(latest, startOf(pod)), -Infinity),
      cleared,
    };
  }

  #budgetsOver({ metadata: { namespace, labels } }: Pod): PodDisruptionBudget[] {
    const { objects } = this.#snapshot;
    this.#budgets ??= new Selecting(objects, "PodDisruptionBudget", ({ spec }) => spec?.selector);
    return this.#budgets.find(objects, namespace, labels);
  }
}
