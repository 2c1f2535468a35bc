/** One attempt to place one pod: the profile's plugins, set up for it. */
import { priorityOf } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";
import type { Context, EnabledPlugin, Failure, Filter, Scorer } from "./framework.ts";
import type { NodeInfo } from "./node_info.ts";
import { pluginsOf, type SchedulerProfile } from "./profile.ts";
import type { Snapshot } from "./snapshot.ts";
import { Tally } from "./tally.ts";

interface Stage {
  plugin: EnabledPlugin;
  /** Whether it took a tally, so that a pod on one node can change its answer for another. */
  tallied: boolean;
}

export interface FilterStage extends Stage {
  filter: Filter;
}

export interface ScoreStage extends Stage {
  scorer: Scorer;
}

/** What one plugin holds against a node. */
export interface Objection {
  plugin: EnabledPlugin;
  failures: Failure[];
}

export class Cycle {
  /** A replica may take its place, since the plugins cannot tell the two apart. */
  pod: Pod;
  readonly snapshot: Snapshot;
  readonly filters: FilterStage[] = [];
  /** Those of the filters, and of the scorers once they have been asked for. */
  readonly tallies: Tally[] = [];
  readonly filterTallies: readonly Tally[];
  /** The nodes worth trying. */
  readonly candidates: readonly NodeInfo[];
  /** Set when a plugin refused the pod before any node was tried. */
  readonly refusal?: Objection;
  /** Set when a plugin named the only nodes worth trying. */
  readonly shortlist?: { only: Set<string>; objection: Objection };
  /** Set when a plugin cannot score the pod. That matters only if there are several nodes to choose from. */
  readonly scoringError?: string;
  /** Set when a filter failed with an error on some node, so that the pod gets none. */
  readonly filterError?: Objection;
  /** Whether `refusal` keeps the pod out of the queue. */
  readonly isGated: boolean = false;
  readonly context: Context;
  readonly profile: SchedulerProfile;
  #scorers?: ScoreStage[];

  constructor(pod: Pod, snapshot: Snapshot, profile: SchedulerProfile) {
    this.pod = pod;
    this.snapshot = snapshot;
    this.profile = profile;
    this.candidates = snapshot.nodes;
    const { tallies } = this;
    const context: Context = this.context = {
      pod,
      snapshot,
      tally: (census) => tallies[tallies.push(new Tally(snapshot, census)) - 1],
    };
    const plugins = pluginsOf(profile);
    for (const plugin of plugins.preEnqueue) {
      const gate = plugin.preEnqueue?.(context);
      if (gate) [this.refusal, this.candidates, this.isGated] = [{ plugin, failures: [gate] }, [], true];
    }
    for (const plugin of plugins.preFilter) {
      const result = this.refusal ? undefined : plugin.preFilter?.(context);
      if (result && "refusal" in result) {
        this.refusal = { plugin, failures: [result.refusal] };
        this.candidates = [];
      } else if (result) {
        this.shortlist = { only: result.only, objection: { plugin, failures: [result.otherwise] } };
        this.candidates = [...result.only].sort().flatMap((name) => snapshot.node(name) ?? []);
      }
    }
    for (const plugin of plugins.filter) {
      const beforeFilter = tallies.length;
      // A plugin that has refused the pod, or was never asked, could only fail.
      const filter = this.refusal && plugin.mayFail ? undefined : plugin.filter?.(context);
      if (filter) this.filters.push({ plugin, filter, tallied: tallies.length > beforeFilter });
    }
    this.filterTallies = [...tallies];
    for (const plugin of plugins.score.length > 0 ? plugins.preScore : []) {
      const error = plugin.preScore?.(pod);
      if (error) this.scoringError ??= `running PreScore plugin "${plugin.name}": ${error}`;
    }
    for (const plugin of plugins.score) {
      const error = plugin.scoreError?.(pod);
      if (error) this.scoringError ??= `running Score plugins: plugin "${plugin.name}" failed with: ${error}`;
    }
    this.filterError = this.#firstError();
  }

  #firstError(): Objection | undefined {
    const fallible = this.filters.filter(({ plugin }) => plugin.mayFail);
    for (const node of fallible.length > 0 ? this.candidates : []) {
      if (fallible.every(({ filter }) => filter.cannotFail?.(node.index))) continue;
      const objection = this.firstObjection(node);
      if (objection?.failures[0].isError) return objection;
    }
  }

  /** Set up on demand, since a pod that goes to its nominated node needs none. */
  get scorers(): ScoreStage[] {
    if (this.#scorers) return this.#scorers;
    const stages: ScoreStage[] = [];
    for (const plugin of pluginsOf(this.profile).score) {
      const before = this.tallies.length;
      const scorer = plugin.score?.(this.context);
      if (scorer) stages.push({ plugin, scorer, tallied: this.tallies.length > before });
    }
    return this.#scorers = stages;
  }

  /** The objection that Kubernetes reports for a node, or undefined when the pod fits. */
  firstObjection(node: NodeInfo): Objection | undefined {
    const early = this.earlyObjection(node);
    if (early) return early;
    // The pod must fit whether or not those nominated for the node ever arrive.
    const withNominated = this.hasNominees(node)
      ? this.withNominated(node, () => objectionFrom(this.filters, node))
      : undefined;
    return withNominated ?? objectionFrom(this.filters, node);
  }

  /** What ruled the node out before any filter ran. */
  earlyObjection(node: NodeInfo): Objection | undefined {
    return this.refusal ??
      (this.shortlist?.only.has(node.name) === false ? this.shortlist.objection : undefined);
  }

  hasNominees(node: NodeInfo): boolean {
    const { nominated } = this.snapshot;
    return nominated.size > 0 && nominated.has(node.name);
  }

  /** The other pods that are nominated for the node, and not outranked. */
  arrivalsOn(node: NodeInfo): Pod[] {
    const { name, namespace } = this.pod.metadata;
    const arrivals: Pod[] = [];
    for (const other of this.snapshot.nominated.get(node.name) ?? []) {
      const isItself = other.metadata.name === name && other.metadata.namespace === namespace;
      if (!isItself && priorityOf(other) >= priorityOf(this.pod)) arrivals.push(other);
    }
    return arrivals;
  }

  /** Lets the filters look at the node as it will be once those pods have arrived. */
  withNominated<T>(node: NodeInfo, look: () => T): T {
    const arrivals = this.arrivalsOn(node);
    for (const other of arrivals) this.supposeAdded(other, node);
    const seen = look();
    for (const other of arrivals) this.supposeRemoved(other, node);
    return seen;
  }

  /** This changes the snapshot's own node, so the caller must undo it. */
  supposeAdded(pod: Pod, node: NodeInfo): void {
    node.add(pod);
    for (const tally of this.filterTallies) tally.update(pod, node, 1);
  }

  /** This changes the snapshot's own node, so the caller must undo it. */
  supposeRemoved(pod: Pod, node: NodeInfo): void {
    node.remove(pod);
    for (const tally of this.filterTallies) tally.update(pod, node, -1);
  }
}

/** That of the first of these filters to have one. */
export function objectionFrom(stages: FilterStage[], node: NodeInfo): Objection | undefined {
  for (const { plugin, filter } of stages) {
    const failures = filter(node);
    if (failures) return { plugin, failures };
  }
}

/** The failures whose reasons Kubernetes' message counts. */
export function reportedFailures({ plugin, failures }: Objection): Failure[] {
  return plugin.reportsAll || failures.length === 1 ? failures : [failures[0]];
}
