/** Lets time pass within a bound that is counted in work, so that it is the same on every machine. */
import { withScreenedRetries } from "../../controllers/scheduler/queue.ts";
import { fireNextTimers, settle } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";

/** The reconciles and writes that are left to spend. */
export interface Budget {
  steps: number;
}

export const DAY = 86_400;

/** `steps`, and a hundredth as many for each object. */
export function budgetFor({ store }: World, steps: number): Budget {
  return { steps: steps * (1 + store.size / 100) };
}

/** Runs the clock to `end`, unless `done` holds or the budget is spent before that. */
export function playUntil(world: World, end: number, budget: Budget, done = (): boolean => false): void {
  withScreenedRetries(world, () => {
    budget.steps -= settle(world);
    while (budget.steps > 0 && !done()) {
      if ((world.timers.peek()?.at ?? Infinity) > end) return void (world.now = end);
      budget.steps -= fireNextTimers(world);
    }
  });
}
