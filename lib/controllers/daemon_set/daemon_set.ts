/** Keeps one pod of a DaemonSet on every node that it may run on, and replaces them when its template changes. */
import { attempt } from "../../api/errors.ts";
import { wantsNode } from "../../api/matching/node_selector.ts";
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { isFinished, isReady } from "../../api/pods.ts";
import type { DaemonSet, Pod } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { type Controller, enqueue, type World } from "../../world/world.ts";
import { mayReplaceFailedPod } from "../shared/failed_pods.ts";
import { watchOwned, watchSpec } from "../shared/ownership.ts";
import { availablePods, createPods, deletePod, nonZero, tell } from "../shared/pod_control.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { recordRevision, revisionLabelOf, revisionsIn, trimRevisions } from "../shared/revisions.ts";
import { rosterOf } from "../shared/roster.ts";
import { boundsOf, planCoverage, planUpdate, type Rollout, type Site } from "./plan.ts";
import { daemonTemplate, isUpdated, pinnedTo, reportedHash, targetNodeOf } from "./pods.ts";
import { sitesInPlay, type View, viewOf } from "./sites.ts";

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
      for (const set of world.store.list(KIND)) {
        const { spec } = set.spec.template;
        const isConcerned = !after || wantsNode(spec, after) || (before && wantsNode(spec, before));
        if (isConcerned) enqueue(world, KIND, keyOf(set));
      }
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
  const roster = rosterOf(world, set, set.spec);
  const revision = recordRevision(world, set, () => reportedHash(set, [...roster.pods.values()]));
  const hash = revisionLabelOf(revision) ?? revision.metadata.name;
  const view = viewOf(world, set, hash, roster);
  const bounds = boundsOf(set.spec.updateStrategy, view.counts.wanted);
  const sites = sitesInPlay(view, bounds.surge + bounds.unavailable);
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

  clearDeadPods(world, set, view);
  for (const pod of remove) deletePod(world, set, pod);
  const pin = (pod: Pod, index: number): Pod => pinnedTo(pod, createOn[index]);
  const refusal = createOn.length > 0 &&
    createPods(world, set, daemonTemplate(set, hash), createOn.length, pin);
  trimRevisions(world, set, revisionsIn(roster));
  report(world, set, view, sites, rollout);
  if (refusal) throw refusal;
}

/** Deletes the pods that have finished, and those that wait for a node that is gone. */
function clearDeadPods(world: World, set: DaemonSet, { roster, idle }: View): void {
  const isStranded = (pod: Pod): boolean =>
    !pod.spec.nodeName && !world.store.get("Node", "", targetNodeOf(pod) ?? "");
  if (![...idle].some((pod) => isStranded(pod) || isFinished(pod))) return;
  for (const pod of roster.pods.values()) {
    if (!idle.has(pod)) continue;
    const node = targetNodeOf(pod) ?? "";
    if (isStranded(pod)) deletePod(world, set, pod);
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
function report(
  world: World,
  set: DaemonSet,
  { counts }: View,
  inPlay: Site[],
  { isUpdated, isAvailable }: Rollout,
): void {
  const resting = counts.updated + counts.outdated;
  const others = inPlay.filter(({ isWanted, atRest }) => isWanted && !atRest).flatMap((site) =>
    site.pods.slice(0, 1)
  );
  const available = resting + others.filter(isAvailable).length;
  const updated = counts.updated + others.filter(isUpdated).length;
  updateStatus(world, set, {
    currentNumberScheduled: resting + others.length,
    desiredNumberScheduled: counts.wanted,
    numberMisscheduled: counts.misscheduled,
    numberReady: resting + others.filter(isReady).length,
    ...nonZero({
      numberAvailable: available,
      numberUnavailable: counts.wanted - available,
      updatedNumberScheduled: updated,
    }),
    observedGeneration: set.metadata.generation,
  });
}
