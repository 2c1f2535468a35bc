/** What a StatefulSet does next: fill its ordinals upwards, empty the surplus downwards, then update downwards. */
import { attempt } from "../../api/errors.ts";
import { isTerminating } from "../../api/metadata.ts";
import { isActive, isFinished, isReady } from "../../api/pods.ts";
import type { Pod, StatefulSet } from "../../api/types.ts";
import { createBuilt, remove } from "../../apiserver/calls.ts";
import type { World } from "../../world/world.ts";
import { wasRejected } from "../kubelet/records.ts";
import { Checklist } from "../shared/checklist.ts";
import { mayReplaceFailedPod } from "../shared/failed_pods.ts";
import { reportRefusal, tell } from "../shared/pod_control.ts";
import { revisionLabelOf } from "../shared/revisions.ts";
import { type Books, tickFilled } from "./books.ts";
import { applyRetention, createClaims } from "./claims.ts";
import { ordinalsOf, podNameOf, statefulPod, type Version } from "./identity.ts";

/** A StatefulSet as one sync finds it. */
export interface Members {
  set: StatefulSet;
  books: Books;
  /** The version that the last finished rollout left, and the one that the spec asks for. */
  current: Version;
  update: Version;
}

/** Throws the API server's refusal, if there is one. */
export function step(world: World, members: Members): void {
  const { set, books } = members;
  const inOrder = set.spec.podManagementPolicy !== "Parallel";
  const { start, end } = ordinalsOf(set);
  for (const item of books.filled.unticked(end - start)) {
    if (fill(world, members, start + item)) tickFilled(world, set, books, start + item);
    else if (inOrder) return;
  }
  if (removeSurplus(world, members, inOrder) && inOrder) return;
  if (set.spec.updateStrategy?.type !== "OnDelete") updateNext(world, members);
}

/** Whether it is available and not being deleted. */
function isHealthy({ maturing }: Books, pod: Pod): boolean {
  return isActive(pod) && isReady(pod) && !maturing.has(pod);
}

/** Says whether the ordinal has a healthy pod. */
function fill(world: World, members: Members, ordinal: number): boolean {
  const { set, books } = members;
  const pod = books.pods.get(ordinal);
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
  return pod !== undefined && isHealthy(books, pod);
}

/** Below the partition, a pod comes back as it was. */
function versionFor({ set, current, update }: Members, ordinal: number): Version {
  const { type, rollingUpdate } = set.spec.updateStrategy ?? {};
  const kept = rollingUpdate?.partition ?? (type === "OnDelete" ? 0 : set.status?.currentReplicas ?? 0);
  return ordinal < ordinalsOf(set).start + kept ? current : update;
}

/** Says whether there was any. */
function removeSurplus(world: World, { set, books }: Members, inOrder: boolean): boolean {
  const surplus = [...books.surplus].sort((a, b) => b - a).map((ordinal) =>
    [ordinal, books.pods.get(ordinal)!] as const
  );
  for (const [ordinal, pod] of surplus) applyRetention(world, set, ordinal, pod);
  const lowestUnhealthy = surplus.findLast(([, pod]) => !isHealthy(books, pod))?.[1];
  for (const [, pod] of inOrder ? surplus.slice(0, 1) : surplus) {
    const mustWait = inOrder && !isHealthy(books, pod) && pod !== lowestUnhealthy;
    if (!mustWait && !isTerminating(pod)) deletePod(world, set, pod);
  }
  return surplus.length > 0;
}

/** Deletes the highest old pod, once all above it are new and healthy. */
function updateNext(world: World, { set, books, update }: Members): void {
  const { start, end } = ordinalsOf(set);
  const lowest = start + (set.spec.updateStrategy?.rollingUpdate?.partition ?? 0);
  if (books.updated.revision !== update.name) {
    books.updated = { revision: update.name, list: new Checklist() };
  }
  for (const item of books.updated.list.unticked(end - lowest)) {
    const pod = books.pods.get(end - 1 - item);
    if (pod === undefined || isTerminating(pod) || isFinished(pod)) return;
    if (revisionLabelOf(pod) !== update.name) return deletePod(world, set, pod);
    if (!isHealthy(books, pod)) return;
    books.updated.list.tick(item);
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
