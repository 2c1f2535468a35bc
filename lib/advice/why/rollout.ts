/** What a rollout that has not finished is waiting for. */
import { conditionOf, isTerminating } from "../../api/metadata.ts";
import { isFinished, isServing } from "../../api/pods.ts";
import { withoutHash } from "../../api/revisions.ts";
import type { DaemonSet, Deployment, KubeObject, Pod, StatefulSet } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { equal } from "../../base/records.ts";
import { isPaused, isRollable, statusOf } from "../../client/rollouts.ts";
import { boundsOf } from "../../controllers/daemon_set/plan.ts";
import { availableIn, rolloutBounds, sizeOf } from "../../controllers/deployment/replica_sets.ts";
import { revisionLabelOf } from "../../controllers/shared/revisions.ts";
import { ordinalOf, ordinalsOf, podNameOf } from "../../controllers/stateful_set/identity.ts";
import { ownedBy } from "../../world/lookups.ts";
import { podsOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";

export type RolloutObstacle =
  | { type: "paused" }
  | {
    type: "bounds";
    wanted: number;
    surge: number;
    unavailable: number;
    old: number;
    updated: number;
    updatedAvailable: number;
    available: number;
  }
  | { type: "recreate"; oldPods: string[] }
  | { type: "nodes"; wanted: number; updated: number; available: number; surge: number; unavailable: number }
  | { type: "ordinal"; pod: string; state: "missing" | "terminating" | "unready"; isOutdated: boolean };

export interface RolloutExplanation {
  obstacle: RolloutObstacle;
  /** The progress deadline in seconds, once it has passed. */
  exceededDeadline?: number;
}

/** Undefined when the rollout is done, or when nothing but its own pods' troubles holds it up. */
export function whyRollout(world: World, workload: KubeObject): RolloutExplanation | undefined {
  if (!isRollable(workload) || statusOf(workload).done) return undefined;
  if (isPaused(workload)) return { obstacle: { type: "paused" } };
  if (workload.kind === "Deployment") return whyDeployment(world, workload as Deployment);
  const obstacle = workload.kind === "DaemonSet"
    ? daemonObstacle(workload as DaemonSet)
    : ordinalObstacle(world, workload as StatefulSet);
  return obstacle && { obstacle };
}

function whyDeployment(world: World, deployment: Deployment): RolloutExplanation | undefined {
  const obstacle = deploymentObstacle(world, deployment);
  const isLate = conditionOf(deployment, "Progressing")?.reason === "ProgressDeadlineExceeded";
  return obstacle && { obstacle, ...isLate && { exceededDeadline: deployment.spec.progressDeadlineSeconds } };
}

function deploymentObstacle(world: World, deployment: Deployment): RolloutObstacle | undefined {
  const sets = ownedBy(world, deployment, "ReplicaSet");
  const template = withoutHash(deployment.spec.template);
  const current = sets.filter((set) => equal(withoutHash(set.spec.template), template));
  const old = sets.filter((set) => !current.includes(set));
  if (deployment.spec.strategy?.type === "Recreate") {
    const lingering = old.flatMap((set) => podsOf(world, set)).filter((pod) => !isFinished(pod));
    return lingering.length > 0
      ? { type: "recreate", oldPods: lingering.map(({ metadata }) => metadata.name) }
      : undefined;
  }
  if (current.length === 0 || sum(old, sizeOf) === 0) return undefined;
  return {
    type: "bounds",
    wanted: sizeOf(deployment),
    ...rolloutBounds(deployment),
    old: sum(old, sizeOf),
    updated: sum(current, sizeOf),
    updatedAvailable: sum(current, availableIn),
    available: sum(sets, availableIn),
  };
}

function daemonObstacle({ spec, status = {} }: DaemonSet): RolloutObstacle | undefined {
  const {
    desiredNumberScheduled: wanted = 0,
    updatedNumberScheduled: updated = 0,
    numberAvailable: available = 0,
  } = status;
  if (updated >= (status.currentNumberScheduled ?? 0)) return undefined;
  return { type: "nodes", wanted, updated, available, ...boundsOf(spec.updateStrategy, wanted) };
}

/** Pods are made from the lowest ordinal up, and a Parallel set waits only while it updates, from the highest down. */
function ordinalObstacle(world: World, set: StatefulSet): RolloutObstacle | undefined {
  const pods = new Map(podsOf(world, set).map((pod) => [ordinalOf(set, pod), pod]));
  const isOutdated = (pod: Pod | undefined): boolean =>
    pod !== undefined && revisionLabelOf(pod) !== set.status?.updateRevision;
  const isParallel = set.spec.podManagementPolicy === "Parallel";
  if (isParallel && ![...pods.values()].some(isOutdated)) return undefined;
  const { start, end } = ordinalsOf(set);
  for (let i = 0; i < end - start; i++) {
    const ordinal = isParallel ? end - 1 - i : start + i;
    const pod = pods.get(ordinal);
    if (isServing(pod)) continue;
    const state = !pod ? "missing" : isTerminating(pod) ? "terminating" : "unready";
    return { type: "ordinal", pod: podNameOf(set, ordinal), state, isOutdated: isOutdated(pod) };
  }
}
