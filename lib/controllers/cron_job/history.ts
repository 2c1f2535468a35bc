/** A CronJob's record of its Jobs: which are active, when one last succeeded, and which are kept. */
import { byKey } from "../../api/metadata.ts";
import type { CronJob, Job } from "../../api/types.ts";
import { remove } from "../../apiserver/calls.ts";
import { timeOf } from "../../base/time.ts";
import { type EventType, recordEvent } from "../../world/events.ts";
import { endingOf } from "../../world/jobs.ts";
import type { World } from "../../world/world.ts";

export type Status = NonNullable<CronJob["status"]>;

export function tell(world: World, cronJob: CronJob, type: EventType, reason: string, message: string): void {
  recordEvent(world, cronJob, "cronjob-controller", type, reason, message);
}

export function deleteJob(world: World, cronJob: CronJob, job: Job): void {
  remove(world, job, { cascade: "background" });
  tell(world, cronJob, "Normal", "SuccessfulDelete", `Deleted job ${job.metadata.name}`);
}

/** A Job that was made by hand from the CronJob is never active, so no concurrency policy minds it. */
export function observedStatus(world: World, cronJob: CronJob, jobs: Job[]): Status {
  const { active = [], ...status } = cronJob.status ?? {};
  const unseen = new Map(active.map((reference) => [reference.uid, reference]));
  const ended = new Set<string | undefined>();
  for (const job of jobs) {
    const { name, uid } = job.metadata;
    const [ending, wasActive] = [endingOf(job), unseen.delete(uid)];
    if (ending && wasActive) {
      ended.add(uid);
      const message = `Saw completed job: ${name}, condition: ${ending.type}`;
      tell(world, cronJob, "Normal", "SawCompletedJob", message);
    } else if (!ending && !wasActive) {
      const message = `Saw a job that the controller did not create or forgot: ${name}`;
      tell(world, cronJob, "Warning", "UnexpectedJob", message);
    }
    const completed = job.status?.completionTime;
    if (timeOf(completed) > timeOf(status.lastSuccessfulTime)) status.lastSuccessfulTime = completed;
  }
  for (const { name, uid } of unseen.values()) {
    if (world.store.get("Job", cronJob.metadata.namespace, name ?? "")) continue;
    ended.add(uid);
    tell(world, cronJob, "Normal", "MissingJob", `Active job went missing: ${name}`);
  }
  return { ...status, active: active.filter(({ uid }) => !ended.has(uid)) };
}

export function trimHistory(world: World, cronJob: CronJob, jobs: Job[]): void {
  const { successfulJobsHistoryLimit, failedJobsHistoryLimit } = cronJob.spec;
  const limits = { Complete: successfulJobsHistoryLimit, Failed: failedJobsHistoryLimit };
  const startOf = ({ status }: Job): number => timeOf(status?.startTime) || Number.MAX_VALUE;
  for (const [type, limit = Infinity] of Object.entries(limits)) {
    const ended = jobs.filter((job) => endingOf(job)?.type === type && !job.metadata.deletionTimestamp)
      .sort((a, b) => startOf(a) - startOf(b) || byKey(a, b));
    for (const job of ended.slice(0, Math.max(0, ended.length - limit))) deleteJob(world, cronJob, job);
  }
}
