/** Places pod after pod on a snapshot that follows the bindings, sharing work between replicas. */
import { controllerOf } from "../api/metadata.ts";
import { claimNamesOf } from "../api/pods.ts";
import type { Change, Pod, PodSpec } from "../api/types.ts";
import { equal } from "../base/records.ts";
import { Cycle } from "./cycle.ts";
import { diagnose, type Diagnosis } from "./diagnosis.ts";
import { evaluate } from "./evaluate.ts";
import { Impasse } from "./impasse.ts";
import type { NodeInfo } from "./node_info.ts";
import { Costs } from "./preemption_costs.ts";
import { Lineups } from "./preemption_lineups.ts";
import { Room } from "./preemption_room.ts";
import { profileFor, type SchedulerProfile } from "./profile.ts";
import { Ranking } from "./ranking.ts";
import { lotOf } from "./scoring.ts";
import { placeOf, type Snapshot } from "./snapshot.ts";
import { Sweeper } from "./sweep.ts";

/** A node, or why there is none. */
type Outcome = { node: NodeInfo; diagnosis?: undefined } | { node?: undefined; diagnosis: Diagnosis };

/** Picks among equally good nodes, or leaves it to the seed. */
type TieBreaker = (pod: Pod, tied: string[]) => string | undefined;

/** The work done for the latest pod, and the snapshot's version at the time. */
interface Batch {
  cycle: Cycle;
  lot: number;
  ranking: Ranking;
  winner?: NodeInfo;
  version: number;
}

export class Placer {
  readonly snapshot: Snapshot;
  readonly room: Room;
  readonly #profiles: readonly SchedulerProfile[];
  readonly #seed: number;
  readonly #lineups: Lineups;
  readonly #costs = new Costs();
  readonly #sweeper: Sweeper;
  #batch?: Batch;
  /** The work done for the latest pod that got no node. */
  #impasse?: Impasse;

  constructor(snapshot: Snapshot, profiles: readonly SchedulerProfile[], seed: number) {
    this.snapshot = snapshot;
    this.#profiles = profiles;
    this.#seed = seed;
    this.#lineups = new Lineups(snapshot);
    this.room = new Room(snapshot, this.#lineups);
    this.#sweeper = new Sweeper(snapshot);
  }

  /** Takes in a write. Every write to the snapshot must come this way. */
  apply(change: Change): void {
    const { version } = this.snapshot;
    this.#lineups.apply(change);
    this.snapshot.apply(change);
    this.#sweeper.apply(change);
    if (this.snapshot.version !== version && !this.#impasse?.follow(change)) this.#impasse = undefined;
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
    const impasse = this.#impasse;
    const diagnosis = impasse && areReplicas(impasse.pod, pod) && impasse.diagnose(pod);
    if (diagnosis) return { diagnosis };
    // A nominated pod sees its node otherwise than its replicas do, so it shares no ranking with them.
    const isNominated = placeOf(pod) !== undefined;
    const batch = isNominated ? undefined : this.#batch;
    if (batch && areReplicas(batch.cycle.pod, pod) && this.#catchUp(batch)) {
      return this.#outcomeOf(batch, pod);
    }
    const [cycle, lot] = this.#begin(pod);
    if (cycle.scoringError || cycle.filterError) return placePlainly(cycle, lot);
    const nominated = this.snapshot.node(pod.status?.nominatedNodeName);
    if (nominated && cycle.firstObjection(nominated) === undefined) return { node: nominated };
    const ranking = new Ranking(cycle, lot, this.#sweeper);
    const begun = { cycle, lot, ranking, winner: ranking.winner(), version: this.snapshot.version };
    this.#batch = isNominated ? undefined : begun;
    return this.#outcomeOf(begun, pod);
  }

  #outcomeOf({ cycle, lot, winner }: Batch, pod: Pod): Outcome {
    if (winner) return { node: winner };
    if (cycle.isGated || this.snapshot.nodes.length === 0) return { diagnosis: diagnose(cycle, lot) };
    // The cycle passes to the impasse.
    this.#batch = undefined;
    cycle.pod = pod;
    this.#impasse = new Impasse(cycle, lot, this.#sweeper.loads, {
      lineups: this.#lineups,
      costs: this.#costs,
    });
    return { diagnosis: this.#impasse.diagnose(pod)! };
  }

  /** Brings a batch up to date, if all that has happened since is the binding that it proposed. */
  #catchUp(batch: Batch): boolean {
    const { version, justBound } = this.snapshot;
    if (version === batch.version) return true;
    const { cycle, ranking, winner } = batch;
    const isAsProposed = version === batch.version + 1 && justBound !== undefined &&
      justBound.spec.nodeName === winner?.name && areReplicas(cycle.pod, justBound);
    if (!isAsProposed) return false;
    ranking.recordBinding();
    batch.winner = ranking.winner();
    batch.version = version;
    return true;
  }

  #begin(pod: Pod): [cycle: Cycle, lot: number] {
    return [new Cycle(pod, this.snapshot, profileFor(pod.spec, this.#profiles)!), lotOf(pod, this.#seed)];
  }
}

function placePlainly(cycle: Cycle, lot: number): Outcome {
  const node = evaluate(cycle, lot).winner;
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
