/** The state that every what-if starts from. */
import { isActive, isReady } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { isRollable } from "../../client/rollouts.ts";
import { sleep, sleepUntil } from "../../world/loop.ts";
import { currentVersion, forkWorld, type World } from "../../world/world.ts";
import { type Survey, survey } from "../survey.ts";

/** A cluster at rest, and the workloads of the input in it. */
export interface Baseline {
  world: World;
  workloads: Survey[];
}

const LONGEST_WARM_UP = 900;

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
  sleepUntil(
    world,
    LONGEST_WARM_UP,
    () => !starting.some((pod) => isStarting(currentVersion(world, pod) as Pod | undefined)),
  );
  sleep(world, Math.min(minReadySeconds, LONGEST_WARM_UP));
  return {
    world,
    workloads: survey(world, workloads.flatMap(({ object }) => currentVersion(world, object) ?? [])),
  };
}

function isStarting(pod: Pod | undefined): boolean {
  return pod?.spec.nodeName !== undefined && isActive(pod) && !isReady(pod);
}
