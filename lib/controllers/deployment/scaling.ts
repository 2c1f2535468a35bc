/** A change of `replicas`. In the middle of a rollout, it is shared among the ReplicaSets by their size. */
import { DESIRED_REPLICAS, MAX_REPLICAS } from "../../api/revisions.ts";
import type { Deployment, ReplicaSet } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import type { World } from "../../world/world.ts";
import { allOf, availableIn, type ReplicaSets, resize, rolloutBounds, sizeOf } from "./replica_sets.ts";

const noted = (set: ReplicaSet, annotation: string): number => Number(set.metadata.annotations?.[annotation]);

export function wasRescaled(deployment: Deployment, sets: ReplicaSets): boolean {
  return allOf(sets).some((set) =>
    sizeOf(set) > 0 && noted(set, DESIRED_REPLICAS) >= 0 &&
    noted(set, DESIRED_REPLICAS) !== sizeOf(deployment)
  );
}

export function rescale(world: World, deployment: Deployment, sets: ReplicaSets): void {
  const wanted = sizeOf(deployment);
  const active = allOf(sets).filter((set) => sizeOf(set) > 0);
  const { current } = sets;
  if (active.length <= 1) {
    const only = active[0] ?? allOf(sets).at(-1);
    if (only) resize(world, deployment, only, wanted);
  } else if (
    current &&
    [sizeOf(current), availableIn(current), noted(current, DESIRED_REPLICAS)].every((n) => n === wanted)
  ) {
    for (const set of active) if (set !== current) resize(world, deployment, set, 0);
  } else if (deployment.spec.strategy?.type !== "Recreate") {
    shareProportionally(world, deployment, active);
  }
}

function shareProportionally(world: World, deployment: Deployment, active: ReplicaSet[]): void {
  const allowed = sizeOf(deployment) > 0 ? sizeOf(deployment) + rolloutBounds(deployment).surge : 0;
  const change = allowed - sum(active, sizeOf);
  // Largest first. Among equals, growth favours the newer and shrinking the older.
  const ordered = (change > 0 ? active.toReversed() : [...active]).sort((a, b) => sizeOf(b) - sizeOf(a));
  let left = change;
  const sizes = ordered.map((set) => {
    const allowedBefore = noted(set, MAX_REPLICAS) || deployment.status?.replicas || allowed || 1;
    const fair = Math.round(sizeOf(set) * allowed / allowedBefore) - sizeOf(set);
    const share = left === 0 ? 0 : change > 0 ? Math.min(fair, left) : Math.max(fair, left);
    left -= share;
    return sizeOf(set) + share;
  });
  sizes[0] = Math.max(0, sizes[0] + left);
  ordered.forEach((set, i) => resize(world, deployment, set, sizes[i]));
}
