/** Schedules never fire in Podlab, so `check` runs each CronJob once, alone, on a copy of the cluster. */
import { attempt } from "../api/errors.ts";
import { controllerReference } from "../api/metadata.ts";
import type { CronJob } from "../api/types.ts";
import { create, remove } from "../apiserver/calls.ts";
import { ownedBy } from "../world/lookups.ts";
import { settle } from "../world/loop.ts";
import { forkWorld, type World } from "../world/world.ts";
import { labelOf, type Survey, survey } from "./survey.ts";

export function tryCronJobs(world: World, cronJobs: CronJob[]): Survey[] {
  // One copy serves all, since each trial is cleared away before the next.
  let copy: World | undefined;
  return cronJobs.map((cronJob) => tryCronJob(copy ??= forkWorld(world), cronJob));
}

function tryCronJob(world: World, cronJob: CronJob): Survey {
  const { metadata: { name, namespace }, spec: { jobTemplate, suspend } } = cronJob;
  const idle = {
    object: cronJob,
    pods: [],
    wanted: 0,
    running: 0,
    placement: new Map(),
    troubles: [],
    refusals: [],
  };
  if (suspend) return idle;
  // A run that is under way, in a dump, would otherwise compete with its own successor.
  clearJobs(world, cronJob);
  const metadata = {
    ...jobTemplate.metadata,
    name: `${name}-trial`,
    namespace,
    ownerReferences: [controllerReference(cronJob)],
  };
  const refusal = attempt(() =>
    create(world, { apiVersion: "batch/v1", kind: "Job", metadata, spec: jobTemplate.spec })
  );
  if (refusal) {
    const message = `Error creating job: ${refusal.message}`;
    return {
      ...idle,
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
  settle(world);
  const [result] = survey(world, [world.store.get("Job", namespace, metadata.name)!]);
  const trial = result.troubles.length > 0 ? forkWorld(world) : undefined;
  clearJobs(world, cronJob);
  return { ...result, object: cronJob, trial };
}

function clearJobs(world: World, cronJob: CronJob): void {
  for (const job of ownedBy(world, cronJob, "Job")) {
    for (const pod of ownedBy(world, job, "Pod")) remove(world, pod, { gracePeriod: 0 });
    remove(world, job);
  }
  settle(world);
}
