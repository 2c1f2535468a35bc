/** `check` does not wait for a schedule: it runs each CronJob once, alone, on a copy of the cluster. */
import { type ApiError, attempt } from "../api/errors.ts";
import type { CronJob, Job } from "../api/types.ts";
import { create, remove } from "../apiserver/calls.ts";
import { timeOf } from "../base/time.ts";
import { jobOf } from "../controllers/cron_job/cron_job.ts";
import { withWaitersAside } from "../controllers/scheduler/queue.ts";
import { endingOf } from "../world/jobs.ts";
import { ownedBy } from "../world/lookups.ts";
import { settle } from "../world/loop.ts";
import { runtimes } from "../world/runtimes.ts";
import { forkWorld, type World } from "../world/world.ts";
import { overlapWorry } from "./cron_overlap.ts";
import { awaitFailures } from "./settling/foresight.ts";
import { budgetFor, DAY, playUntil } from "./settling/play.ts";
import { awaitProgress } from "./settling/progress.ts";
import { isHealthy, labelOf, type Survey, survey } from "./survey.ts";

const STEPS_OF_A_RUN = 2_000;

export function tryCronJobs(world: World, cronJobs: CronJob[]): Survey[] {
  // One copy serves all, since each trial is cleared away before the next.
  let copy: World | undefined;
  return cronJobs.map((cronJob) => tryCronJob(copy ??= stilled(world), cronJob));
}

/** A copy in which the other workloads stay as they are, however long a trial takes. */
function stilled(world: World): World {
  const copy = forkWorld(world);
  copy.timers.keep(() => false);
  return copy;
}

function tryCronJob(world: World, cronJob: CronJob): Survey {
  if (cronJob.spec.suspend) return idle(cronJob);
  // A run that is under way, in a dump, would otherwise compete with its own successor.
  clearJobs(world, cronJob);
  // A run gives back only the room that it took, so its end is no news to the Pending pods of others.
  return withWaitersAside(world, () => runOnce(world, cronJob));
}

function idle(cronJob: CronJob): Survey {
  return {
    object: cronJob,
    pods: [],
    wanted: 0,
    running: 0,
    placement: new Map(),
    troubles: [],
    refusals: [],
  };
}

function runOnce(world: World, cronJob: CronJob): Survey {
  const refusal = startRuns(world, cronJob, 1);
  if (refusal) {
    const message = `Error creating job: ${refusal.message}`;
    return {
      ...idle(cronJob),
      wanted: 1,
      refusals: [{
        controller: labelOf(cronJob),
        reason: "FailedCreate",
        message,
        cause: message,
        explain: () => [],
      }],
    };
  }
  const [result] = awaitFailures(world, awaitProgress(world, () => ownedBy(world, cronJob, "Job")));
  const trial = result.trial ?? (result.troubles.length > 0 ? forkWorld(world) : undefined);
  const seconds = isHealthy(result) ? lengthOfRun(world, cronJob, result) : undefined;
  clearJobs(world, cronJob);
  const worry = isHealthy(result) && !result.failure
    ? overlapWorry(cronJob, world.now, seconds, (runs) => obstacleTo(world, cronJob, runs))
    : undefined;
  return { ...result, object: cronJob, trial, worry: result.worry ?? worry };
}

function startRuns(world: World, cronJob: CronJob, count: number): ApiError | undefined {
  const refusal = attempt(() => {
    for (let run = 1; run <= count; run++) {
      create(world, jobOf(cronJob, `${cronJob.metadata.name}-trial${run > 1 ? run : ""}`, world.now));
    }
  });
  settle(world);
  return refusal;
}

/** Known only if its commands say when they end. */
function lengthOfRun(world: World, cronJob: CronJob, { pods }: Survey): number | undefined {
  if (!pods.some(({ metadata }) => runtimes.get(world, metadata.uid!))) return undefined;
  const run = (): Job => ownedBy(world, cronJob, "Job")[0];
  const isOver = (): boolean => endingOf(run()) !== undefined || !world.timers.peek();
  playUntil(world, world.now + DAY, budgetFor(world, STEPS_OF_A_RUN), isOver);
  const { startTime, completionTime } = run().status ?? {};
  return completionTime === undefined ? undefined : timeOf(completionTime) - timeOf(startTime);
}

function obstacleTo(world: World, cronJob: CronJob, runs: number): string | undefined {
  const copy = forkWorld(world);
  const refusal = startRuns(copy, cronJob, runs);
  const surveys = survey(copy, ownedBy(copy, cronJob, "Job"));
  const unplaced = surveys.flatMap(({ troubles }) => troubles).find(({ pods }) =>
    pods.some(({ spec }) => !spec.nodeName)
  );
  return refusal?.message ?? unplaced?.message ?? surveys.flatMap(({ refusals }) => refusals)[0]?.cause;
}

function clearJobs(world: World, cronJob: CronJob): void {
  for (const job of ownedBy(world, cronJob, "Job")) {
    for (const pod of ownedBy(world, job, "Pod")) remove(world, pod, { gracePeriod: 0 });
    remove(world, job);
  }
  settle(world);
}
