/** What a change does to Jobs, which unlike other workloads can give up. */
import { isKind } from "../../api/metadata.ts";
import type { Condition, Job, KubeObject } from "../../api/types.ts";
import { jobCondition } from "../../world/jobs.ts";
import { wantedReplicas } from "../../world/workloads.ts";
import { currentVersion, type World } from "../../world/world.ts";

/** A Job's fate is sealed before its last pod stops, which on a dead node is never. */
export function failureOf(object: KubeObject): Condition | undefined {
  return isKind(object, "Job")
    ? jobCondition(object, "FailureTarget") ?? jobCondition(object, "Failed")
    : undefined;
}

/** How many pods the Job would have running now, if it could. */
export function podsOwed(world: World, object: KubeObject): number {
  const job = currentVersion(world, object) as Job | undefined;
  const isWindingUp = job?.spec.completions === undefined && job?.status?.succeeded;
  return !job || failureOf(job) || isWindingUp ? 0 : wantedReplicas(job)!;
}

export function describeLoss({ spec }: Job, { reason, message }: Condition): string {
  const cause = reason === "BackoffLimitExceeded"
    ? `a pod that is evicted or lost counts against its backoffLimit of ${spec.backoffLimit}. ` +
      "A podFailurePolicy that ignores the condition DisruptionTarget would excuse it"
    : message;
  return `it fails for good (${reason}): ${cause}`;
}
