/** A cluster that never rests costs time and memory for as long as its clock runs, so a sleep has a budget. */
import { InputError } from "../base/errors.ts";
import { withCommas } from "../base/text.ts";
import type { World } from "./world.ts";

/** The steps, which are reconciles and writes, that one sleep may take beside those for each object. */
export const MAX_SLEEP_STEPS = 1_000_000;

/** Enough to replace every pod once, so that a rollout or a failure is not taken for a lasting pace. */
export const SLEEP_STEPS_PER_OBJECT = 40;

/** The pace is judged after so many steps, so that a hopeless sleep is refused early. */
const SAMPLE_STEPS = 25_000;

/** Gives a function that is told of the steps taken, and throws once their pace would pass the budget. */
export function sleepBudget(world: World, seconds: number): (steps: number) => void {
  const start = world.now;
  let spent = 0;
  let sampled = { spent, time: start };
  return (steps) => {
    spent += steps;
    const allowance = SLEEP_STEPS_PER_OBJECT * world.store.size;
    if (spent - sampled.spent < SAMPLE_STEPS + allowance) return;
    const pace = (spent - sampled.spent) / Math.max(1, world.now - sampled.time);
    const slept = world.now - start;
    sampled = { spent, time: world.now };
    if (spent + pace * (seconds - slept) <= MAX_SLEEP_STEPS + allowance) return;
    throw new InputError(
      `Cannot sleep ${seconds} s: the cluster does not come to rest, and at its pace that takes more than ` +
        `${withCommas(MAX_SLEEP_STEPS)} steps; the clock stopped after ${Math.floor(slept)} s`,
    );
  };
}
