/** Keeps one pod of a DaemonSet on every node that it may run on, and replaces them when its template changes. */
import { isTerminating, keyOf, splitKey } from "../../../api/metadata.ts";
import { isFinished, isReady } from "../../../api/pods.ts";
import { equal } from "../../../api/records.ts";
import type { DaemonSet, Pod } from "../../../api/types.ts";
import { updateStatus } from "../../api_server.ts";
import { recordEvent } from "../../events.ts";
import { type Controller, enqueue, type World } from "../../world.ts";
import { mayReplaceFailedPod } from "../failed_pods.ts";
import { claim, watchOwned, watchSpec } from "../ownership.ts";
import { availablePods, createPods, deletePod, eventSource, nonZero } from "../pod_control.ts";
import { attempt, retryIfFailed } from "../retries.ts";
import { recordRevision, revisionLabelOf, trimRevisions } from "../revisions.ts";
import { boundsOf, planCoverage, planUpdate, type Rollout, type Site } from "./plan.ts";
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
  const template = daemonTemplate(set, hash);
  const sites = sitesOf(world, set, template.spec, pods);
  const available = new Set(availablePods(world, set, pods, set.spec.minReadySeconds));
  const rollout: Rollout = {
    ...boundsOf(set.spec.updateStrategy, sites.filter(({ isWanted }) => isWanted).length),
    isUpdated: (pod) => isUpdated(set, hash, pod),
    isAvailable: (pod) => available.has(pod),
  };
  const coverage = planCoverage(sites, rollout);
  const mayRoll = set.spec.updateStrategy?.type !== "OnDelete" &&
    coverage.createOn.length + coverage.remove.length === 0;
  const { createOn, remove } = mayRoll ? planUpdate(sites, rollout) : coverage;

  clearDeadPods(world, set, pods);
  for (const pod of remove) deletePod(world, set, pod);
  const refusal = createOn.length > 0
    ? createPods(world, set, template, createOn.length, (pod, i) => pinnedTo(pod, createOn[i]))
    : undefined;
  trimRevisions(world, set, pods.map(revisionLabelOf));
  report(world, set, sites, rollout);
  if (refusal) throw refusal;
}

/** Deletes the pods that have finished, and those that wait for a node that is gone. */
function clearDeadPods(world: World, set: DaemonSet, pods: Pod[]): void {
  for (const pod of pods) {
    if (isTerminating(pod)) continue;
    const node = targetNodeOf(pod) ?? "";
    if (!pod.spec.nodeName && !world.store.get("Node", "", node)) deletePod(world, set, pod);
    else if (isFinished(pod) && mayReplaceFailedPod(world, set, node)) {
      const [type, reason, outcome, verb] = pod.status!.phase === "Failed"
        ? ["Warning", "FailedDaemonPod", "failed", "kill"] as const
        : ["Normal", "SucceededDaemonPod", "succeeded", "delete"] as const;
      const message = `Found ${outcome} daemon pod ${keyOf(pod)} on node ${node}, will try to ${verb} it`;
      recordEvent(world, set, eventSource(set), type, reason, message);
      deletePod(world, set, pod);
    }
  }
}

/** A node is judged by its oldest pod. */
function report(world: World, set: DaemonSet, sites: Site[], { isUpdated, isAvailable }: Rollout): void {
  const wanted = sites.filter(({ isWanted }) => isWanted);
  const pods = wanted.flatMap((site) => site.pods.slice(0, 1));
  const available = pods.filter(isAvailable).length;
  updateStatus(world, set, {
    currentNumberScheduled: pods.length,
    desiredNumberScheduled: wanted.length,
    numberMisscheduled: sites.filter((site) => !site.isWanted && site.pods.length > 0).length,
    numberReady: pods.filter(isReady).length,
    ...nonZero({
      numberAvailable: available,
      numberUnavailable: wanted.length - available,
      updatedNumberScheduled: pods.filter(isUpdated).length,
    }),
    observedGeneration: set.metadata.generation,
  });
}
