/** A Job's two clocks: `activeDeadlineSeconds` fails it, and `ttlSecondsAfterFinished` deletes it. */
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type { Job } from "../../api/types.ts";
import { remove, updateStatus } from "../../apiserver/calls.ts";
import { timeOf } from "../../base/time.ts";
import { endingOf, isManagedElsewhere, jobCondition, withJobCondition } from "../../world/jobs.ts";
import { type Controller, wakeAt, type World } from "../../world/world.ts";

const NAME = "job-expiry";

export const PAST_DEADLINE = {
  type: "FailureTarget",
  status: "True",
  reason: "DeadlineExceeded",
  message: "Job was active longer than specified deadline",
};

export const jobExpiry: Controller = {
  name: NAME,
  watches: {
    Job(world, { after }) {
      const due = after && expiryOf(world, after);
      if (due !== undefined) wakeAt(world, NAME, keyOf(after!), due);
    },
  },
  reconcile(world, key) {
    const job = world.store.get("Job", ...splitKey(key));
    const due = job && expiryOf(world, job);
    if (job === undefined || due === undefined) return;
    if (due > world.now) wakeAt(world, NAME, key, due);
    else if (endingOf(job)) remove(world, job, { cascade: "foreground" });
    else updateStatus(world, job, withJobCondition(job, PAST_DEADLINE, world.now).status);
  },
};

function expiryOf(world: World, job: Job): number | undefined {
  if (isTerminating(job)) return;
  const { activeDeadlineSeconds: deadline, ttlSecondsAfterFinished: ttl, suspend } = job.spec;
  const ending = endingOf(job);
  const least = job.metadata.generation === 1 && world.hooks.zeroTtlSeconds || 0;
  if (ending) return ttl === undefined ? undefined : timeOf(ending.lastTransitionTime) + (ttl || least);
  const isPaused = suspend || !job.status?.startTime || jobCondition(job, "Suspended");
  const isSettled = jobCondition(job, "FailureTarget") ?? jobCondition(job, "SuccessCriteriaMet");
  if (deadline === undefined || isPaused || isSettled || isManagedElsewhere(job)) return;
  return timeOf(job.status!.startTime) + deadline;
}
