/** Makes a Job at each time that a CronJob's schedule names. Of several missed times, only the last counts. */
import { attempt } from "../../api/errors.ts";
import { controllerOf, controllerReference, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type { CronJob, Job } from "../../api/types.ts";
import { create, updateStatus } from "../../apiserver/calls.ts";
import { timeOf, timestamp } from "../../base/time.ts";
import { endingOf } from "../../world/jobs.ts";
import { ownedBy } from "../../world/lookups.ts";
import { type Controller, enqueue, wakeAt, type World } from "../../world/world.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { deleteJob, observedStatus, type Status, tell, trimHistory } from "./history.ts";
import { localTimestamp, missedTimes, timetableOf } from "./times.ts";

const NAME = "CronJob";
const MANY_MISSED = 100;

export const cronJobController: Controller = {
  name: NAME,
  watches: {
    CronJob(world, { before, after }) {
      if (after === undefined || !world.queues.has(NAME)) return;
      const { schedule, timeZone } = before?.spec ?? after.spec;
      // A new schedule waits for its next time, and does not make up for one that has passed.
      if (schedule === after.spec.schedule && timeZone === after.spec.timeZone) {
        enqueue(world, NAME, keyOf(after));
      } else wakeAtNext(world, after, after.status ?? {});
    },
    Job(world, { before, after }) {
      const job = (after ?? before)!;
      const owner = controllerOf(job);
      const isNews = !before || !after || endingOf(before)?.type !== endingOf(after)?.type;
      if (isNews && owner?.kind === NAME) enqueue(world, NAME, `${job.metadata.namespace}/${owner.name}`);
    },
  },
  reconcile(world, key) {
    const cronJob = world.store.get("CronJob", ...splitKey(key));
    if (cronJob === undefined) return;
    const jobs = ownedBy(world, cronJob, "Job").filter((job) => isRunOf(cronJob, job));
    const seen = observedStatus(world, cronJob, jobs);
    trimHistory(world, cronJob, jobs);
    const isOn = !cronJob.spec.suspend && !isTerminating(cronJob);
    const { active, ...status } = isOn ? startDueRun(world, cronJob, seen) : seen;
    updateStatus(world, cronJob, { ...active?.length ? { active } : {}, ...status });
    if (isOn) wakeAtNext(world, cronJob, status);
  },
};

function isRunOf(cronJob: CronJob, job: Job): boolean {
  return controllerOf(job)?.uid === cronJob.metadata.uid;
}

function lastRunOf({ metadata }: CronJob, { lastScheduleTime }: Status): number {
  return timeOf(lastScheduleTime ?? metadata.creationTimestamp ?? undefined);
}

function wakeAtNext(world: World, cronJob: CronJob, status: Status): void {
  const [next, last] = [timetableOf(cronJob), lastRunOf(cronJob, status)];
  const { latest, count } = missedTimes(next, last, world.now);
  const time = next(latest ?? (count === 0 ? last : world.now));
  if (time < Infinity) wakeAt(world, NAME, keyOf(cronJob), time);
}

/** The time whose Job should be made now, if there is one. */
function dueTime(world: World, cronJob: CronJob, status: Status): number | undefined {
  const { schedule, startingDeadlineSeconds = Infinity } = cronJob.spec;
  const next = timetableOf(cronJob);
  const since = Math.max(lastRunOf(cronJob, status), world.now - startingDeadlineSeconds);
  if (next(since) === Infinity) {
    const cause = "time difference between two schedules is less than 1 second";
    tell(world, cronJob, "Warning", "InvalidSchedule", `invalid schedule: ${schedule} : ${cause}`);
  }
  const { latest, count } = missedTimes(next, since, world.now);
  if (latest !== undefined && count > MANY_MISSED) {
    const message =
      "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check clock skew";
    tell(world, cronJob, "Warning", "TooManyMissedTimes", message);
  }
  return latest;
}

function startDueRun(world: World, cronJob: CronJob, status: Status): Status {
  const time = dueTime(world, cronJob, status);
  if (time === undefined) return status;
  const { metadata: { namespace }, spec: { concurrencyPolicy } } = cronJob;
  const name = `${cronJob.metadata.name}-${Math.floor(time / 60)}`;
  const stored = (name = ""): Job | undefined => world.store.get("Job", namespace, name);
  let { active = [] } = status;
  if (active.some((each) => each.name === name)) return status;
  if (concurrencyPolicy === "Forbid" && active.length > 0) {
    const message = "Not starting job because prior execution is running and concurrency policy is Forbid";
    tell(world, cronJob, "Normal", "JobAlreadyActive", message);
    return status;
  }
  if (concurrencyPolicy === "Replace") {
    for (const job of active.flatMap((each) => stored(each.name) ?? [])) deleteJob(world, cronJob, job);
    active = [];
  }
  if (!stored(name)) createRun(world, cronJob, name, time);
  const job = stored(name);
  if (!job || !isRunOf(cronJob, job)) return { ...status, active };
  const { apiVersion, kind, metadata: { uid, resourceVersion } } = job;
  return {
    ...status,
    active: [...active, { apiVersion, kind, name, namespace, resourceVersion, uid }],
    lastScheduleTime: timestamp(time),
  };
}

function createRun(world: World, cronJob: CronJob, name: string, time: number): void {
  const refusal = attempt(() => create(world, jobOf(cronJob, name, time)));
  if (refusal) tell(world, cronJob, "Warning", "FailedCreate", `Error creating job: ${refusal.message}`);
  else tell(world, cronJob, "Normal", "SuccessfulCreate", `Created job ${name}`);
  retryIfFailed(world, NAME, keyOf(cronJob), refusal !== undefined);
}

export function jobOf(cronJob: CronJob, name: string, time: number): Job {
  const { jobTemplate: { metadata: { labels, annotations } = {}, spec }, timeZone } = cronJob.spec;
  const scheduled = { "batch.kubernetes.io/cronjob-scheduled-timestamp": localTimestamp(time, timeZone) };
  return {
    apiVersion: "batch/v1",
    kind: "Job",
    metadata: {
      name,
      namespace: cronJob.metadata.namespace,
      ...labels && { labels },
      annotations: { ...annotations, ...scheduled },
      ownerReferences: [controllerReference(cronJob)],
    },
    spec,
  };
}
