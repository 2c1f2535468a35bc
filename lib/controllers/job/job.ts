/** Runs a Job's pods until enough have succeeded, or too many have failed. */
import type { ApiError } from "../../api/errors.ts";
import { conditionOf, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { isActive, isFinished, isReady } from "../../api/pods.ts";
import type { Job, Pod } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { without } from "../../base/records.ts";
import { timestamp } from "../../base/time.ts";
import { endingOf, isManagedElsewhere, jobCondition, withJobCondition } from "../../world/jobs.ts";
import { wantedReplicas } from "../../world/workloads.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { watchOwned } from "../shared/ownership.ts";
import { createPods, deletePod, nonZero, tell } from "../shared/pod_control.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { firstToGo } from "../shared/scale_down_order.ts";
import { failureOf } from "./failures.ts";
import { asIndexed, indexOf, openIndexes } from "./indexes.ts";
import {
  countEnded,
  endedPods,
  livePods,
  nextAttempt,
  releaseStrays,
  tracked,
  TRACKING,
  untrack,
} from "./tracking.ts";

const NAME = "Job";

export const jobController: Controller = {
  name: NAME,
  watches: {
    Job(world, { before, after }) {
      const isNews = !after || before?.metadata.generation !== after.metadata.generation ||
        before?.status?.conditions !== after.status?.conditions;
      if (isNews) enqueue(world, NAME, keyOf((after ?? before)!));
    },
    Pod: watchOwned(NAME),
  },
  reconcile(world, key) {
    const job = world.store.get("Job", ...splitKey(key));
    if (job && isManagedElsewhere(job)) return;
    const isOpen = job !== undefined && !isTerminating(job) && !endingOf(job);
    releaseStrays(world, key, isOpen ? job : undefined);
    retryIfFailed(world, NAME, key, isOpen && advance(world, job) !== undefined);
  },
};

function advance(world: World, stored: Job): ApiError | undefined {
  const pods = livePods(world, stored);
  const ended = endedPods(stored, pods);
  let job = countEnded(world, stored, ended);
  if (!job.spec.suspend && !job.status?.startTime) job = started(job, world.now);
  const failure = verdictOf(job) ? undefined : failureOf(job, pods, ended);
  if (failure) job = withJobCondition(job, { type: "FailureTarget", status: "True", ...failure }, world.now);

  let refusal: ApiError | undefined;
  if (verdictOf(job)) { for (const pod of pods.filter(isActive)) deletePod(world, job, pod); }
  else {
    refusal = scale(world, job, pods);
    job = hasSucceeded(world, job) ? withSuccess(job, world.now) : withSuspension(world, job);
  }
  report(world, job);
  return refusal;
}

function started(job: Job, now: number): Job {
  return { ...job, status: { ...job.status, startTime: timestamp(now) } };
}

/** A Job's fate is settled first, and becomes final once its last pod has stopped. */
function verdictOf(job: Job): { type: string; reason?: string; message?: string } | undefined {
  const [success, failure] = [jobCondition(job, "SuccessCriteriaMet"), jobCondition(job, "FailureTarget")];
  return success ? { ...success, type: "Complete" } : failure && { ...failure, type: "Failed" };
}

function scale(world: World, job: Job, pods: Pod[]): ApiError | undefined {
  const { completions, completionMode, podReplacementPolicy, suspend, template } = job.spec;
  const active = pods.filter(isActive);
  // With no count of completions, the first success means that the work is done, and the rest may finish.
  if (completions === undefined && job.status?.succeeded && !suspend) return;
  const wanted = wantedReplicas(job)!;
  const isBeyond = (pod: Pod): boolean => completionMode === "Indexed" && !(indexOf(pod) < completions!);
  const kept = active.filter((pod) => !isBeyond(pod));
  const surplus = [...active.filter(isBeyond), ...firstToGo(kept, kept.length - wanted, world.now)];
  // A pod that the Job itself gives up is no failure.
  for (const pod of surplus) deletePod(world, job, untrack(world, pod));

  const holders = podReplacementPolicy === "Failed"
    ? pods.filter((pod) => isActive(pod) || tracked(pod))
    : active;
  const missing = wanted - holders.length;
  if (surplus.length > 0 || missing <= 0) return;
  const due = nextAttempt(world, job);
  if (due > world.now) return void wakeAt(world, NAME, keyOf(job), due);
  const finalizers = [...new Set([...template.metadata?.finalizers ?? [], TRACKING])];
  const followed = { ...template, metadata: { ...template.metadata, finalizers } };
  if (completionMode !== "Indexed") return createPods(world, job, followed, missing);
  const indexes = openIndexes(job, holders, missing);
  return createPods(world, job, followed, indexes.length, (pod, i) => asIndexed(world, job, pod, indexes[i]));
}

function hasSucceeded(world: World, job: Job): boolean {
  return (job.status?.succeeded ?? 0) >= (job.spec.completions ?? 1) && !livePods(world, job).some(isActive);
}

function withSuccess(job: Job, now: number): Job {
  return withJobCondition(job, {
    type: "SuccessCriteriaMet",
    status: "True",
    reason: "CompletionsReached",
    message: "Reached expected number of succeeded pods",
  }, now);
}

/** Resuming starts the deadline afresh. */
function withSuspension(world: World, job: Job): Job {
  const { suspend = false } = job.spec;
  if (suspend === (conditionOf(job, "Suspended")?.status === "True")) return job;
  const [status, event] = suspend ? ["True", "Suspended"] : ["False", "Resumed"];
  const message = `Job ${event.toLowerCase()}`;
  tell(world, job, "Normal", event, message);
  const condition = { type: "Suspended", status, reason: `Job${event}`, message };
  return withJobCondition(suspend ? job : started(job, world.now), condition, world.now);
}

function report(world: World, job: Job): void {
  const pods = livePods(world, job);
  const active = pods.filter(isActive);
  const verdict = pods.length === 0 ? verdictOf(job) : undefined;
  const { status } = verdict ? withJobCondition(job, { ...verdict, status: "True" }, world.now) : job;
  updateStatus(world, job, {
    ...without(status ?? {}, "active"),
    ...nonZero({ active: active.length }),
    ready: active.filter(isReady).length,
    terminating: pods.filter((pod) => isTerminating(pod) && !isFinished(pod)).length,
    uncountedTerminatedPods: {},
    ...verdict?.type === "Complete" && { completionTime: timestamp(world.now) },
  });
  if (verdict?.type === "Complete") tell(world, job, "Normal", "Completed", "Job completed");
  else if (verdict) tell(world, job, "Warning", verdict.reason ?? "", verdict.message ?? "");
}
