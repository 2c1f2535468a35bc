/** Which pods a ReplicaSet gives up first. */
import { conditionOf } from "../../api/metadata.ts";
import { containerStatusOf, isReady } from "../../api/pods.ts";
import { isSidecar } from "../../api/resources.ts";
import type { ContainerStatus, Pod } from "../../api/types.ts";
import { groupBy } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import { timeOf } from "../../base/time.ts";

const PHASES = ["Pending", "Unknown", "Running"];

/**
 * The `count` pods that go first. `related` are the active pods of the whole Deployment, whose crowding on a node
 * counts against its pods.
 */
export function firstToGo(pods: Pod[], count: number, related: Pod[], now: number): Pod[] {
  if (count <= 0) return [];
  const crowding = groupBy(related, (pod) => pod.spec.nodeName);
  // Ages compare by their power of two, and within one power the UID decides, which is as good as chance.
  const byAge = (a: Pod, b: Pod, since: (pod: Pod) => string | undefined): number => {
    if (since(a) === since(b)) return 0;
    const magnitude = (pod: Pod): number =>
      Math.floor(Math.log2(Math.max((now - timeOf(since(pod))) * 1e9, 0.5)));
    return magnitude(a) - magnitude(b) || compareText(a.metadata.uid!, b.metadata.uid!);
  };
  const lowestFirst: ((pod: Pod) => number)[] = [
    (pod) => Number(Boolean(pod.spec.nodeName)),
    (pod) => PHASES.indexOf(pod.status?.phase ?? "Pending"),
    (pod) => Number(isReady(pod)),
    (pod) => Number(pod.metadata.annotations?.["controller.kubernetes.io/pod-deletion-cost"]) || 0,
    (pod) => -(crowding.get(pod.spec.nodeName)?.length ?? 0),
  ];
  // A rollout gives up a few of many pods at each step, so those that cannot be among them are not sorted.
  let contenders = pods;
  for (const rank of lowestFirst) {
    const ranks = contenders.map(rank);
    const lowest = ranks.reduce((a, b) => Math.min(a, b));
    const front = contenders.filter((_, i) => ranks[i] === lowest);
    if (front.length < count) break;
    contenders = front;
  }
  return contenders.toSorted((a, b) =>
    lowestFirst.reduce((order, rank) => order || rank(a) - rank(b), 0) ||
    (isReady(a) ? byAge(a, b, (pod) => conditionOf(pod, "Ready")!.lastTransitionTime) : 0) ||
    mostRestarts(b.status?.containerStatuses) - mostRestarts(a.status?.containerStatuses) ||
    mostRestarts(sidecarStatuses(b)) - mostRestarts(sidecarStatuses(a)) ||
    byAge(a, b, (pod) => pod.metadata.creationTimestamp) ||
    Number(b.metadata.resourceVersion) - Number(a.metadata.resourceVersion)
  ).slice(0, count);
}

function mostRestarts(statuses: ContainerStatus[] = []): number {
  return Math.max(0, ...statuses.map(({ restartCount }) => restartCount));
}

function sidecarStatuses(pod: Pod): ContainerStatus[] | undefined {
  return pod.spec.initContainers?.filter(isSidecar).flatMap(({ name }) => containerStatusOf(pod, name) ?? []);
}
