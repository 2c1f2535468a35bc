/** One step of a rollout. The ReplicaSets' answer to it wakes the Deployment for the next. */
import { isFinished } from "../../api/pods.ts";
import type { Deployment, ReplicaSet } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { ownedBy } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";
import {
  allOf,
  availableIn,
  createReplicaSet,
  type ReplicaSets,
  resize,
  rolloutBounds,
  sizeOf,
} from "./replica_sets.ts";

/** Recreate: every old pod goes before any new one comes. */
export function stepRecreate(world: World, deployment: Deployment, { current, old }: ReplicaSets): void {
  const running = old.filter((set) => sizeOf(set) > 0);
  for (const set of running) resize(world, deployment, set, 0);
  if (running.length > 0 || old.some((set) => !ownedBy(world, set, "Pod").every(isFinished))) return;
  if (current) resize(world, deployment, current, sizeOf(deployment));
  else createReplicaSet(world, deployment, old, sizeOf(deployment));
}

/** RollingUpdate: grow the new ReplicaSet as far as maxSurge allows, or else shrink the old as far as maxUnavailable does. */
export function stepRollingUpdate(world: World, deployment: Deployment, sets: ReplicaSets): void {
  const { current, old } = sets;
  const wanted = sizeOf(deployment);
  const room = Math.max(0, wanted + rolloutBounds(deployment).surge - sum(allOf(sets), sizeOf));
  const size = Math.min(wanted, (current ? sizeOf(current) : 0) + room);
  if (!current) shrinkOld(world, deployment, createReplicaSet(world, deployment, old, size), old);
  else if (size !== sizeOf(current)) resize(world, deployment, current, size);
  else shrinkOld(world, deployment, current, old);
}

function shrinkOld(world: World, deployment: Deployment, current: ReplicaSet, old: ReplicaSet[]): void {
  // A ReplicaSet that has just been shrunk still counts the pods that it is about to lose.
  if (old.some((set) => sizeOf(set) > 0 && availableIn(set) > sizeOf(set))) return;
  const floor = sizeOf(deployment) - rolloutBounds(deployment).unavailable;
  // New pods that are not available yet use up the allowance, which is what makes a bad rollout stop.
  let allowance = sum(old, sizeOf) + availableIn(current) - floor;
  if (allowance <= 0) return;
  let spare = sum([...old, current], availableIn) - floor;
  // Old pods that are not available cost nothing to lose, so they go first.
  const healthy = old.map((set) => {
    const cut = Math.min(allowance, Math.max(0, sizeOf(set) - availableIn(set)));
    allowance -= cut;
    if (cut > 0) resize(world, deployment, set, sizeOf(set) - cut);
    return sizeOf(set) - cut;
  });
  old.forEach((set, i) => {
    const cut = Math.max(0, Math.min(spare, healthy[i]));
    spare -= cut;
    if (cut > 0) {
      resize(world, deployment, { ...set, spec: { ...set.spec, replicas: healthy[i] } }, healthy[i] - cut);
    }
  });
}
