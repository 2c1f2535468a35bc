/** A Deployment's counts, and its Available, Progressing and ReplicaFailure conditions. */
import type { ApiError } from "../../api/errors.ts";
import { conditionOf, keyOf, transitionTime } from "../../api/metadata.ts";
import type { Condition, Deployment, ReplicaSet } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import { MAX_INT32, sum } from "../../base/numbers.ts";
import { shallowCopy } from "../../base/records.ts";
import { timeOf, timestamp } from "../../base/time.ts";
import { wakeAt, type World } from "../../world/world.ts";
import { nonZero } from "../shared/pod_control.ts";
import { allOf, availableIn, type ReplicaSets, rolloutBounds, sizeOf } from "./replica_sets.ts";

type Status = NonNullable<Deployment["status"]>;

type News = Omit<Condition, "type">;

const says = (status: string, reason: string, message: string): News => ({ status, reason, message });

/** What the step before the report did. */
export interface Step {
  /** Whether it only followed a change of `replicas`, which is no rollout. */
  rescaled: boolean;
  created: boolean;
  refusal?: ApiError;
}

export function isComplete(deployment: Deployment, status: Status = deployment.status ?? {}): boolean {
  return [status.updatedReplicas, status.replicas, status.availableReplicas].every((n) =>
    (n ?? 0) === sizeOf(deployment)
  );
}

export function isResumed(deployment: Deployment): boolean {
  return conditionOf(deployment, "Progressing")?.reason === "DeploymentResumed";
}

/** The largest 32-bit number stands for no progress deadline, and so for no Progressing condition. */
const NO_DEADLINE = MAX_INT32;

export function report(world: World, deployment: Deployment, sets: ReplicaSets, step: Step): Deployment {
  const all = allOf(sets);
  const available = sum(all, availableIn);
  const counts = nonZero({
    replicas: sum(all, (set) => set.status?.replicas ?? 0),
    updatedReplicas: sets.current?.status?.replicas ?? 0,
    readyReplicas: sum(all, (set) => set.status?.readyReplicas ?? 0),
    availableReplicas: available,
    unavailableReplicas: Math.max(0, sum(all, sizeOf) - available),
  });
  let conditions = deployment.status?.conditions ?? [];
  // A condition that changes moves to the end of the list.
  const set = (condition: Condition, renew = false): void => {
    const old = conditions.find(({ type }) => type === condition.type);
    if (!renew && old?.status === condition.status && old.reason === condition.reason) return;
    const next = shallowCopy(condition);
    next.lastUpdateTime = timestamp(world.now);
    next.lastTransitionTime = transitionTime(old, next.status, world.now);
    conditions = [...conditions.filter((each) => each !== old), next];
  };

  // A refused ReplicaSet ends the sync before availability is judged.
  if (!step.refusal) {
    const news = available >= sizeOf(deployment) - rolloutBounds(deployment).unavailable
      ? says("True", "MinimumReplicasAvailable", "Deployment has minimum availability.")
      : says("False", "MinimumReplicasUnavailable", "Deployment does not have minimum availability.");
    set({ type: "Available", ...news });
  }
  const progressing = progressOf(world, deployment, sets, counts, step);
  if (deployment.spec.progressDeadlineSeconds === NO_DEADLINE) {
    conditions = conditions.filter(({ type }) => type !== "Progressing");
  } else if (progressing) {
    set({ type: "Progressing", ...progressing }, progressing.reason === "ReplicaSetUpdated");
  }
  const failureOf = (each?: ReplicaSet): Condition | undefined => each && conditionOf(each, "ReplicaFailure");
  const failure = failureOf(sets.current) ?? sets.old.map(failureOf).find(Boolean);
  if (failure) set(failure);
  else conditions = conditions.filter(({ type }) => type !== "ReplicaFailure");

  const observedGeneration = deployment.metadata.generation;
  const reported = updateStatus(world, deployment, Object.assign(counts, { observedGeneration, conditions }));
  const deadline = deadlineOf(reported);
  if (deadline < Infinity) {
    wakeAt(world, deployment.kind, keyOf(deployment), Math.max(deadline, world.now + 1));
  }
  return reported;
}

/** When a rollout that makes no more progress is declared stuck. Nothing is rolled back. */
function deadlineOf(deployment: Deployment): number {
  const { reason, lastUpdateTime } = conditionOf(deployment, "Progressing") ?? {};
  const settled = [undefined, "NewReplicaSetAvailable", "ProgressDeadlineExceeded", "DeploymentPaused"]
    .includes(reason);
  return settled ? Infinity : timeOf(lastUpdateTime) + (deployment.spec.progressDeadlineSeconds ?? 600) + 1;
}

/** The Progressing condition, when it has news. */
function progressOf(
  world: World,
  deployment: Deployment,
  { current }: ReplicaSets,
  counts: Status,
  { rescaled, created, refusal }: Step,
): News | undefined {
  const last = conditionOf(deployment, "Progressing")?.reason;
  const subject = current
    ? `ReplicaSet "${current.metadata.name}"`
    : `Deployment "${deployment.metadata.name}"`;
  if (deployment.spec.paused) {
    return last === "ProgressDeadlineExceeded"
      ? undefined
      : says("Unknown", "DeploymentPaused", "Deployment is paused");
  }
  if (refusal) return says("False", "ReplicaSetCreateError", refusal.message);
  if (created) {
    return says("True", "NewReplicaSetCreated", `Created new replica set "${current!.metadata.name}"`);
  }
  if (last === "DeploymentPaused") {
    return says("Unknown", "DeploymentResumed", "Deployment is resumed");
  }
  if (rescaled || (last === "NewReplicaSetAvailable" && counts.replicas === counts.updatedReplicas)) {
    return undefined;
  }
  if (isComplete(deployment, counts)) {
    return says("True", "NewReplicaSetAvailable", `${subject} has successfully progressed.`);
  }
  if (hasAdvanced(deployment.status ?? {}, counts)) {
    return says("True", "ReplicaSetUpdated", `${subject} is progressing.`);
  }
  if (world.now >= deadlineOf(deployment)) {
    return says("False", "ProgressDeadlineExceeded", `${subject} has timed out progressing.`);
  }
  if (current && last === undefined) {
    return says("True", "FoundNewReplicaSet", `Found new replica set "${current.metadata.name}"`);
  }
}

function hasAdvanced(before: Status, after: Status): boolean {
  const outdated = ({ replicas = 0, updatedReplicas = 0 }: Status): number => replicas - updatedReplicas;
  return outdated(after) < outdated(before) ||
    (["updatedReplicas", "readyReplicas", "availableReplicas"] as const).some((count) =>
      (after[count] ?? 0) > (before[count] ?? 0)
    );
}
