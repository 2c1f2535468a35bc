/** Which pods a ReplicaSet gives up first. */
import { conditionOf } from "../../api/metadata.ts";
import { containerStatusOf, isReady } from "../../api/pods.ts";
import { isSidecar } from "../../api/resources.ts";
import type { ContainerStatus, Pod } from "../../api/types.ts";
import { compareText } from "../../base/text.ts";
import { timeOf } from "../../base/time.ts";

const PHASES = ["Pending", "Unknown", "Running"];

/** What decides a pod's place in the order, read from it once. */
export interface Candidate {
  pod: Pod;
  /** How many active pods the whole Deployment has on the pod's node. They count against it. */
  host: { crowding: number };
  /** The first that differs decides, and the lower goes first. The host's crowding comes next. */
  ranks: number[];
  readySince?: number;
  restarts: number;
  sidecarRestarts: number;
  created: number;
  version: number;
}

const CROWDING = 4;

/** The `count` pods that go first, where no node counts as crowded. */
export function firstToGo(pods: Pod[], count: number, now: number): Pod[] {
  return count > 0 ? firstAmong(pods.map((pod) => candidateFor(pod, { crowding: 0 })), count, now) : [];
}

export function firstAmong(candidates: Candidate[], count: number, now: number): Pod[] {
  return contendersAmong(candidates, count).toSorted(orderAt(now)).slice(0, count).map(({ pod }) => pod);
}

export function candidateFor(pod: Pod, host: Candidate["host"]): Candidate {
  const { metadata, spec, status } = pod;
  return {
    pod,
    host,
    ranks: [
      Number(Boolean(spec.nodeName)),
      PHASES.indexOf(status?.phase ?? "Pending"),
      Number(isReady(pod)),
      Number(metadata.annotations?.["controller.kubernetes.io/pod-deletion-cost"]) || 0,
    ],
    readySince: isReady(pod) ? timeOf(conditionOf(pod, "Ready")!.lastTransitionTime) : undefined,
    restarts: mostRestarts(status?.containerStatuses),
    sidecarRestarts: mostRestarts(sidecarStatuses(pod)),
    created: timeOf(metadata.creationTimestamp),
    version: Number(metadata.resourceVersion),
  };
}

function rankOf({ ranks, host }: Candidate, at: number): number {
  return at === CROWDING ? -host.crowding : ranks[at];
}

function byRanks(a: Candidate, b: Candidate): number {
  let order = 0;
  for (let at = 0; order === 0 && at <= CROWDING; at++) order = rankOf(a, at) - rankOf(b, at);
  return order;
}

/** A rollout gives up a few of many pods at each step, so those that cannot be among them are not sorted. */
function contendersAmong(contenders: Candidate[], count: number): Candidate[] {
  for (let at = 0; at <= CROWDING; at++) {
    const lowest = contenders.reduce((least, each) => Math.min(least, rankOf(each, at)), Infinity);
    const front = contenders.filter((each) => rankOf(each, at) === lowest);
    if (front.length < count) break;
    contenders = front;
  }
  return contenders;
}

/** Among pods of several ages this is no strict order: as in Kubernetes, three may each come before the next. */
export function orderAt(now: number): (a: Candidate, b: Candidate) => number {
  const magnitude = (since = 0): number => Math.floor(Math.log2(Math.max((now - since) * 1e9, 0.5)));
  // Ages compare by their power of two, and within one power the UID decides, which is as good as chance.
  const byAge = (a: Candidate, b: Candidate, since: "readySince" | "created"): number =>
    magnitude(a[since]) - magnitude(b[since]) || compareText(a.pod.metadata.uid!, b.pod.metadata.uid!);
  return (a, b) =>
    byRanks(a, b) ||
    (a.readySince === b.readySince ? 0 : byAge(a, b, "readySince")) ||
    b.restarts - a.restarts || b.sidecarRestarts - a.sidecarRestarts ||
    (a.created === b.created ? 0 : byAge(a, b, "created")) ||
    b.version - a.version;
}

function mostRestarts(statuses: ContainerStatus[] = []): number {
  return Math.max(0, ...statuses.map(({ restartCount }) => restartCount));
}

function sidecarStatuses(pod: Pod): ContainerStatus[] | undefined {
  return pod.spec.initContainers?.filter(isSidecar).flatMap(({ name }) => containerStatusOf(pod, name) ?? []);
}
