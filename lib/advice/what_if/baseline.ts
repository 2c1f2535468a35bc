/** The state that every what-if starts from. */
import { isActive, isReady } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { isRollable } from "../../client/rollouts.ts";
import { currentVersion, forkWorld, type World } from "../../world/world.ts";
import { budgetFor, DAY, playUntil } from "../settling/play.ts";
import { knownDelayOf } from "../settling/progress.ts";
import { type Survey, survey } from "../survey.ts";

/** A cluster at rest, and the workloads of the input in it. */
export interface Baseline {
  world: World;
  workloads: Survey[];
}

const STEPS = 20_000;

/** A check ends once its pods run. Budgets and rollouts count only those that are Ready, so wait for that too. */
export function baselineOf(checked: World, workloads: Survey[]): Baseline {
  const starting = workloads.flatMap(({ pods }) => pods.filter(isStarting));
  const minReadySeconds = workloads.reduce(
    (most, { object }) => Math.max(most, isRollable(object) && object.spec.minReadySeconds || 0),
    0,
  );
  if (!checked.timers.peek() || (starting.length === 0 && minReadySeconds === 0)) {
    return { world: checked, workloads };
  }
  const world = forkWorld(checked);
  const [end, budget] = [world.now + DAY, budgetFor(world, STEPS)];
  const isDue = (pod: Pod): boolean =>
    isStarting(currentVersion(world, pod) as Pod | undefined) && knownDelayOf(world, pod) <= end;
  playUntil(world, end, budget, () => !starting.some(isDue));
  playUntil(world, Math.min(end, world.now + minReadySeconds), budget);
  return {
    world,
    workloads: survey(world, workloads.flatMap(({ object }) => currentVersion(world, object) ?? [])),
  };
}

function isStarting(pod: Pod | undefined): boolean {
  return pod?.spec.nodeName !== undefined && isActive(pod) && !isReady(pod);
}
