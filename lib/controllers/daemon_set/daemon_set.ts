/** Keeps one pod of a DaemonSet on every node that it may run on, and replaces them when its template changes. */
import { attempt } from "../../api/errors.ts";
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { isFinished, isReady } from "../../api/pods.ts";
import type { DaemonSet, Pod } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { type Controller, enqueue, type World } from "../../world/world.ts";
import { mayReplaceFailedPod } from "../shared/failed_pods.ts";
import { claim, watchOwned, watchSpec } from "../shared/ownership.ts";
import { availablePods, createPods, deletePod, nonZero, tell } from "../shared/pod_control.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { recordRevision, revisionLabelOf, trimRevisions } from "../shared/revisions.ts";
import { boundsOf, planCoverage, planUpdate, type Rollout, type Site, sitesInPlay } from "./plan.ts";
import { daemonTemplate, isUpdated, pinnedTo, reportedHash, targetNodeOf } from "./pods.ts";
import { sitesOf } from "./sites.ts";

const KIND = "DaemonSet";

export const daemonSetController: Controller = {
  name: KIND,
  watches: {
    DaemonSet: watchSpec(KIND),
    Pod: watchOwned(KIND),
    Node(world, { before, after }) {
      if (
        before && after && equal(before.metadata.labels, after.metadata.labels) &&
        equal(before.spec, after.spec)
      ) return;
      for (const set of world.store.list(KIND)) enqueue(world, KIND, keyOf(set));
    },
  },
  reconcile(world, key) {
    const set = world.store.get(KIND, ...splitKey(key));
    if (set === undefined || isTerminating(set)) return;
    retryIfFailed(world, KIND, key, attempt(() => sync(world, set)) !== undefined);
  },
};

/** Throws the API server's refusal, if there is one. */
function sync(world: World, set: DaemonSet): void {
  const pods = claim(world, set, "Pod");
  const revision = recordRevision(world, set, reportedHash(set, pods));
  const hash = revisionLabelOf(revision) ?? revision.metadata.name;
  const all = sitesOf(world, set, hash, pods);
  const bounds = boundsOf(set.spec.updateStrategy, all.filter(({ isWanted }) => isWanted).length);
  const sites = sitesInPlay(all, bounds.surge + bounds.unavailable);
  const inPlay = sites.flatMap((site) => site.pods);
  const available = new Set(availablePods(world, set, inPlay, set.spec.minReadySeconds));
  const rollout: Rollout = {
    ...bounds,
    isUpdated: (pod) => isUpdated(set, hash, pod),
    isAvailable: (pod) => available.has(pod),
  };
  const coverage = planCoverage(sites, rollout);
  const mayRoll = set.spec.updateStrategy?.type !== "OnDelete" &&
    coverage.createOn.length + coverage.remove.length === 0;
  const { createOn, remove } = mayRoll ? planUpdate(sites, rollout) : coverage;

  clearDeadPods(world, set, pods);
  for (const pod of remove) deletePod(world, set, pod);
  const pin = (pod: Pod, index: number): Pod => pinnedTo(pod, createOn[index]);
  const refusal = createOn.length > 0 &&
    createPods(world, set, daemonTemplate(set, hash), createOn.length, pin);
  trimRevisions(world, set, pods.map(revisionLabelOf));
  report(world, set, all, rollout);
  if (refusal) throw refusal;
}

/** Deletes the pods that have finished, and those that wait for a node that is gone. */
function clearDeadPods(world: World, set: DaemonSet, pods: Pod[]): void {
  for (const pod of pods) {
    if ((pod.spec.nodeName && !isFinished(pod)) || isTerminating(pod)) continue;
    const node = targetNodeOf(pod) ?? "";
    if (!pod.spec.nodeName && !world.store.get("Node", "", node)) deletePod(world, set, pod);
    else if (isFinished(pod) && mayReplaceFailedPod(world, set, node)) {
      const [type, reason, outcome, verb] = pod.status!.phase === "Failed"
        ? ["Warning", "FailedDaemonPod", "failed", "kill"] as const
        : ["Normal", "SucceededDaemonPod", "succeeded", "delete"] as const;
      const message = `Found ${outcome} daemon pod ${keyOf(pod)} on node ${node}, will try to ${verb} it`;
      tell(world, set, type, reason, message);
      deletePod(world, set, pod);
    }
  }
}

/** A node is judged by its oldest pod. */
function report(world: World, set: DaemonSet, sites: Site[], { isUpdated, isAvailable }: Rollout): void {
  const wanted = sites.filter(({ isWanted }) => isWanted);
  const resting = wanted.filter(({ atRest }) => atRest);
  const others = wanted.filter(({ atRest }) => !atRest).flatMap((site) => site.pods.slice(0, 1));
  const available = resting.length + others.filter(isAvailable).length;
  const updated = resting.filter(({ atRest }) => atRest === "updated").length +
    others.filter(isUpdated).length;
  updateStatus(world, set, {
    currentNumberScheduled: resting.length + others.length,
    desiredNumberScheduled: wanted.length,
    numberMisscheduled: sites.filter((site) => !site.isWanted && site.pods.length > 0).length,
    numberReady: resting.length + others.filter(isReady).length,
    ...nonZero({
      numberAvailable: available,
      numberUnavailable: wanted.length - available,
      updatedNumberScheduled: updated,
    }),
    observedGeneration: set.metadata.generation,
  });
}
