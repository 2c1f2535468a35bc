/** Counts each of a Job's pods once. A finalizer keeps the pod until then, so a deleted pod is not lost. */
import { controllerOf, isTerminating, keyOf } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { Job, Pod } from "../../api/types.ts";
import { revise } from "../../apiserver/calls.ts";
import { defineLookup } from "../../world/lookups.ts";
import { defineMemory, type World } from "../../world/world.ts";
import { nonZero } from "../shared/pod_control.ts";
import { matchingRule } from "./failures.ts";
import { withCompleted } from "./indexes.ts";

export const TRACKING = "batch.kubernetes.io/job-tracking";

const FIRST_DELAY = 10;
const LONGEST_DELAY = 600;

/** The failures since a Job's last success, and the time of the latest. */
const streaks = defineMemory<{ failures: number; at: number }>("job failures");

export function tracked({ metadata }: Pod): boolean {
  return metadata.finalizers?.includes(TRACKING) ?? false;
}

/** Pods that have been counted are left out, so a Job of many completions never goes over them again. */
const liveByJob = defineLookup("Pod", (pod) => {
  const owner = controllerOf(pod);
  return owner?.kind === "Job" && (tracked(pod) || !isFinished(pod))
    ? [`${pod.metadata.namespace}/${owner.name}`]
    : [];
});

/** The Job's pods that have yet to stop, or to be counted. */
export function livePods(world: World, job: Job): Pod[] {
  return liveByJob(world, keyOf(job)).filter((pod) => controllerOf(pod)!.uid === job.metadata.uid);
}

export function untrack(world: World, pod: Pod): Pod {
  const rest = pod.metadata.finalizers?.filter((name) => name !== TRACKING);
  return revise(world, pod, { metadata: { finalizers: rest?.length ? rest : undefined } });
}

/** Lets go of the pods under this Job's name that nothing will count: all but those of `open`. */
export function releaseStrays(world: World, key: string, open: Job | undefined): void {
  for (const pod of liveByJob(world, key)) {
    if (tracked(pod) && controllerOf(pod)!.uid !== open?.metadata.uid) untrack(world, pod);
  }
}

/** A pod that someone deletes has failed at once, unless the Job waits for such pods to stop. */
export function endedPods({ spec }: Job, pods: Pod[]): Pod[] {
  const isGivenUp = (pod: Pod): boolean =>
    isTerminating(pod) &&
    (spec.podReplacementPolicy !== "Failed" || !pod.metadata.deletionGracePeriodSeconds);
  return pods.filter((pod) => tracked(pod) && (isFinished(pod) || isGivenUp(pod)));
}

/** Releases the pods, and gives the Job with them counted, for the caller to store. */
export function countEnded(world: World, job: Job, ended: Pod[]): Job {
  if (ended.length === 0) return job;
  for (const pod of ended) untrack(world, pod);
  const successes = ended.filter((pod) => pod.status?.phase === "Succeeded");
  const failures = ended.filter((pod) => pod.status?.phase !== "Succeeded");
  const uid = job.metadata.uid!;
  const earlier = streaks.get(world, uid)?.failures ?? 0;
  if (successes.length > 0) streaks.delete(world, uid);
  else streaks.set(world, uid, { failures: earlier + failures.length, at: world.now });

  const { succeeded = 0, failed = 0 } = job.status ?? {};
  const counted = failures.filter((pod) => matchingRule(job, pod)?.action !== "Ignore");
  const status = {
    ...job.status,
    ...nonZero({ succeeded: succeeded + successes.length, failed: failed + counted.length }),
    ...job.spec.completionMode === "Indexed" && successes.length > 0 && withCompleted(job, successes),
  };
  return { ...job, status };
}

/** When the Job may next create a pod: 10 s after a failure, twice as long after each further one, up to 10 min. */
export function nextAttempt(world: World, job: Job): number {
  const streak = streaks.get(world, job.metadata.uid!);
  return streak ? streak.at + Math.min(FIRST_DELAY * 2 ** (streak.failures - 1), LONGEST_DELAY) : 0;
}
