/** When failed pods fail their Job. */
import { conditionOf, keyOf } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { ContainerStatus, Job, Pod, PodFailureRule } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";

/** `ended` are those of `pods` that the Job's status has just counted. */
export function failureOf(
  job: Job,
  pods: Pod[],
  ended: Pod[],
): { reason: string; message: string } | undefined {
  for (const pod of ended) {
    const rule = matchingRule(job, pod);
    if (rule?.action === "FailJob") return { reason: "PodFailurePolicy", message: rule.message };
  }
  if (isOverBackoffLimit(job, pods)) {
    return { reason: "BackoffLimitExceeded", message: "Job has reached the specified backoff limit" };
  }
}

/** Failed pods must pass the limit, but restarts in place need only reach it. */
function isOverBackoffLimit({ spec: { backoffLimit = 6, template }, status }: Job, pods: Pod[]): boolean {
  if ((status?.failed ?? 0) > backoffLimit) return true;
  if (template.spec.restartPolicy !== "OnFailure") return false;
  const statuses = pods.filter((pod) => !isFinished(pod)).flatMap(containerStatuses);
  return sum(statuses, ({ restartCount }) => restartCount) >= Math.max(backoffLimit, 1);
}

function containerStatuses({ status }: Pod): ContainerStatus[] {
  return [...status?.containerStatuses ?? [], ...status?.initContainerStatuses ?? []];
}

/** The first rule of the Job's `podFailurePolicy` that covers the way in which this pod ended. */
export function matchingRule({ spec }: Job, pod: Pod): { action: string; message: string } | undefined {
  if (pod.status?.phase === "Succeeded") return;
  for (const [index, rule] of (spec.podFailurePolicy?.rules ?? []).entries()) {
    const cause = matchedCause(rule, pod);
    if (cause) {
      return { action: rule.action, message: `${cause} matching ${rule.action} rule at index ${index}` };
    }
  }
}

function matchedCause({ onExitCodes, onPodConditions = [] }: PodFailureRule, pod: Pod): string | undefined {
  for (const { name, state } of containerStatuses(pod)) {
    const code = state?.terminated?.exitCode;
    if (!onExitCodes || !code || (onExitCodes.containerName ?? name) !== name) continue;
    if (onExitCodes.values.includes(code) === (onExitCodes.operator === "In")) {
      return `Container ${name} for pod ${keyOf(pod)} failed with exit code ${code}`;
    }
  }
  const pattern = onPodConditions.find(({ type, status }) => conditionOf(pod, type)?.status === status);
  return pattern && `Pod ${keyOf(pod)} has condition ${pattern.type}`;
}
