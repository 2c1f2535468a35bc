/** What a StatefulSet does next: fill its ordinals upwards, empty the surplus downwards, then update downwards. */
import { attempt } from "../../api/errors.ts";
import { isTerminating } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { Pod, StatefulSet } from "../../api/types.ts";
import { createBuilt, remove } from "../../apiserver/calls.ts";
import type { World } from "../../world/world.ts";
import { wasRejected } from "../kubelet/records.ts";
import { mayReplaceFailedPod } from "../shared/failed_pods.ts";
import { reportRefusal, tell } from "../shared/pod_control.ts";
import { revisionLabelOf } from "../shared/revisions.ts";
import { applyRetention, createClaims } from "./claims.ts";
import { isWanted, ordinalsOf, podNameOf, statefulPod, type Version } from "./identity.ts";

/** A StatefulSet as one sync finds it. */
export interface Members {
  set: StatefulSet;
  /** By ordinal. A pod holds its ordinal until it is gone, however long its node takes to confirm that. */
  pods: Map<number, Pod>;
  /** Those that are available and not being deleted. */
  healthy: Set<Pod>;
  /** The version that the last finished rollout left, and the one that the spec asks for. */
  current: Version;
  update: Version;
}

/** Throws the API server's refusal, if there is one. */
export function step(world: World, members: Members): void {
  const { set } = members;
  const inOrder = set.spec.podManagementPolicy !== "Parallel";
  const { start, end } = ordinalsOf(set);
  for (let ordinal = start; ordinal < end; ordinal++) {
    if (!fill(world, members, ordinal) && inOrder) return;
  }
  if (removeSurplus(world, members, inOrder) && inOrder) return;
  if (set.spec.updateStrategy?.type !== "OnDelete") updateNext(world, members);
}

/** Says whether the ordinal has a healthy pod. */
function fill(world: World, members: Members, ordinal: number): boolean {
  const { set, pods, healthy } = members;
  const pod = pods.get(ordinal);
  if (pod === undefined) createPod(world, set, ordinal, versionFor(members, ordinal));
  else if (isTerminating(pod)) return false;
  else if (isFinished(pod)) {
    // Replacing a pod that its kubelet rejects takes no virtual time, and would never settle.
    if (!wasRejected(world, pod) || mayReplaceFailedPod(world, set, pod.metadata.name)) {
      deletePod(world, set, pod);
    }
  } else if (set.spec.volumeClaimTemplates?.length) {
    if (pod.status?.phase === "Pending") createClaims(world, set, ordinal);
    applyRetention(world, set, ordinal, pod);
  }
  return pod !== undefined && healthy.has(pod);
}

/** Below the partition, a pod comes back as it was. */
function versionFor({ set, current, update }: Members, ordinal: number): Version {
  const { type, rollingUpdate } = set.spec.updateStrategy ?? {};
  const kept = rollingUpdate?.partition ?? (type === "OnDelete" ? 0 : set.status?.currentReplicas ?? 0);
  return ordinal < ordinalsOf(set).start + kept ? current : update;
}

/** Says whether there was any. */
function removeSurplus(world: World, { set, pods, healthy }: Members, inOrder: boolean): boolean {
  const surplus = [...pods].filter(([ordinal]) => !isWanted(set, ordinal)).sort(([a], [b]) => b - a);
  for (const [ordinal, pod] of surplus) applyRetention(world, set, ordinal, pod);
  const lowestUnhealthy = surplus.findLast(([, pod]) => !healthy.has(pod))?.[1];
  for (const [, pod] of inOrder ? surplus.slice(0, 1) : surplus) {
    const mustWait = inOrder && !healthy.has(pod) && pod !== lowestUnhealthy;
    if (!mustWait && !isTerminating(pod)) deletePod(world, set, pod);
  }
  return surplus.length > 0;
}

/** Deletes the highest old pod, once all above it are new and healthy. */
function updateNext(world: World, { set, pods, healthy, update }: Members): void {
  const { start, end } = ordinalsOf(set);
  const lowest = start + (set.spec.updateStrategy?.rollingUpdate?.partition ?? 0);
  for (let ordinal = end - 1; ordinal >= lowest; ordinal--) {
    const pod = pods.get(ordinal);
    if (pod === undefined || isTerminating(pod) || isFinished(pod)) return;
    if (revisionLabelOf(pod) !== update.name) return deletePod(world, set, pod);
    if (!healthy.has(pod)) return;
  }
}

function createPod(world: World, set: StatefulSet, ordinal: number, version: Version): void {
  const refusal = attempt(() => {
    createClaims(world, set, ordinal);
    createBuilt(world, statefulPod(set, ordinal, version));
  });
  const action = `create Pod ${podNameOf(set, ordinal)} in StatefulSet ${set.metadata.name}`;
  if (!refusal) return tell(world, set, "Normal", "SuccessfulCreate", `${action} successful`);
  if (refusal.reason !== "AlreadyExists") {
    reportRefusal(world, set, "FailedCreate", refusal, `${action} failed error: `);
  }
  throw refusal;
}

function deletePod(world: World, set: StatefulSet, pod: Pod): void {
  remove(world, pod);
  const message = `delete Pod ${pod.metadata.name} in StatefulSet ${set.metadata.name} successful`;
  tell(world, set, "Normal", "SuccessfulDelete", message);
}
