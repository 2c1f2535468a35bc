/** Places pod after pod on a snapshot that follows the bindings, sharing work between replicas. */
import { controllerOf } from "../api/metadata.ts";
import { claimNamesOf } from "../api/pods.ts";
import type { Pod, PodSpec } from "../api/types.ts";
import { equal } from "../base/records.ts";
import { Cycle } from "./cycle.ts";
import { diagnose, type Diagnosis } from "./diagnosis.ts";
import { evaluate } from "./evaluate.ts";
import type { NodeInfo } from "./node_info.ts";
import { profileFor, type SchedulerProfile } from "./profile.ts";
import { Ranking } from "./ranking.ts";
import { lotOf } from "./scoring.ts";
import type { Snapshot } from "./snapshot.ts";

/** A node, or why there is none. */
type Outcome = { node: NodeInfo; diagnosis?: undefined } | { node?: undefined; diagnosis: Diagnosis };

/** Picks among equally good nodes, or leaves it to the seed. */
type TieBreaker = (pod: Pod, tied: string[]) => string | undefined;

/** The work done for the latest pod, and the snapshot's version at the time. */
interface Batch {
  cycle: Cycle;
  lot: number;
  ranking: Ranking;
  outcome: Outcome;
  version: number;
}

export class Placer {
  readonly snapshot: Snapshot;
  readonly #profiles: readonly SchedulerProfile[];
  readonly #seed: number;
  #batch?: Batch;

  constructor(snapshot: Snapshot, profiles: readonly SchedulerProfile[], seed: number) {
    this.snapshot = snapshot;
    this.#profiles = profiles;
    this.#seed = seed;
  }

  /** Changes nothing: binding the pod is up to the caller. One of the profiles must have the pod's `schedulerName`. */
  place(pod: Pod, breakTie?: TieBreaker): Outcome {
    const outcome = this.#propose(pod);
    if (!breakTie || !outcome.node) return outcome;
    // The breaker may only swap the proposal for its equal, so a replay still puts the proposal to the test.
    const { tied, nominated } = evaluate(...this.#begin(pod));
    if (nominated || tied.length < 2 || !tied.includes(outcome.node)) return outcome;
    const choice = breakTie(pod, tied.map(({ name }) => name));
    return { node: tied.find(({ name }) => name === choice) ?? outcome.node };
  }

  #propose(pod: Pod): Outcome {
    const { snapshot } = this;
    if (snapshot.nominated.size > 0) return placePlainly(...this.#begin(pod));
    const batch = this.#batch;
    if (batch && areReplicas(batch.cycle.pod, pod) && this.#catchUp(batch)) return batch.outcome;
    const [cycle, lot] = this.#begin(pod);
    if (cycle.scoringError || cycle.filterError) return placePlainly(cycle, lot);
    const ranking = new Ranking(cycle, lot);
    const outcome = outcomeOf(ranking.winner(), cycle, lot);
    this.#batch = { cycle, lot, ranking, outcome, version: snapshot.version };
    return outcome;
  }

  /** Brings a batch up to date, if all that has happened since is the binding that it proposed. */
  #catchUp(batch: Batch): boolean {
    const { version, justBound } = this.snapshot;
    if (version === batch.version) return true;
    const { cycle, lot, ranking, outcome } = batch;
    const isAsProposed = version === batch.version + 1 && justBound !== undefined &&
      justBound.spec.nodeName === outcome.node?.name && areReplicas(cycle.pod, justBound);
    if (!isAsProposed) return false;
    ranking.recordBinding(justBound);
    batch.outcome = outcomeOf(ranking.winner(), cycle, lot);
    batch.version = version;
    return true;
  }

  #begin(pod: Pod): [cycle: Cycle, lot: number] {
    return [new Cycle(pod, this.snapshot, profileFor(pod.spec, this.#profiles)!), lotOf(pod, this.#seed)];
  }
}

function placePlainly(cycle: Cycle, lot: number): Outcome {
  return outcomeOf(evaluate(cycle, lot).winner, cycle, lot);
}

function outcomeOf(node: NodeInfo | undefined, cycle: Cycle, lot: number): Outcome {
  return node ? { node } : { diagnosis: diagnose(cycle, lot) };
}

/**
 * Whether the scheduler cannot tell two pods apart. Pods with claims never count, since what one does
 * with a claim bears on every node. Replicas share their parts, so most comparisons end at once.
 */
export function areReplicas(a: Pod, b: Pod): boolean {
  const owner = controllerOf(a);
  return owner !== undefined && equal(owner, controllerOf(b)) &&
    a.metadata.namespace === b.metadata.namespace &&
    equal(a.metadata.labels, b.metadata.labels) && askTheSame(a.spec, b.spec) &&
    !a.spec.resourceClaims?.length && !b.spec.resourceClaims?.length &&
    (a.spec.volumes === undefined || claimNamesOf(a).length === 0);
}

function askTheSame(a: PodSpec, b: PodSpec): boolean {
  return a === b || (
    equal(a.containers, b.containers) && equal(a.initContainers, b.initContainers) &&
    equal(a.resources, b.resources) && equal(a.overhead, b.overhead) && equal(a.volumes, b.volumes) &&
    equal(a.nodeSelector, b.nodeSelector) && equal(a.affinity, b.affinity) &&
    equal(a.tolerations, b.tolerations) && equal(a.topologySpreadConstraints, b.topologySpreadConstraints) &&
    a.priority === b.priority && a.preemptionPolicy === b.preemptionPolicy &&
    a.schedulerName === b.schedulerName
  );
}
