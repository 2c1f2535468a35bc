/** Where a Job stands. */
import { conditionOf, withCondition } from "../api/metadata.ts";
import type { Condition, Job } from "../api/types.ts";
import { timestamp } from "../base/time.ts";

/** The condition of that type, if it holds. */
export function jobCondition(job: Job, type: string): Condition | undefined {
  const condition = conditionOf(job, type);
  return condition?.status === "True" ? condition : undefined;
}

/** Its Complete or Failed condition. */
export function endingOf(job: Job): Condition | undefined {
  return jobCondition(job, "Complete") ?? jobCondition(job, "Failed");
}

export function withJobCondition(job: Job, condition: Condition, now: number): Job {
  const probed = { ...condition, lastProbeTime: timestamp(now) };
  const conditions = withCondition(job.status?.conditions, probed, now);
  return { ...job, status: { ...job.status, conditions } };
}

/** Whether it is left to a controller that Kubernetes does not ship. */
export function isManagedElsewhere({ spec: { managedBy } }: Pick<Job, "spec">): boolean {
  return managedBy !== undefined && managedBy !== "kubernetes.io/job-controller";
}
