/** Runs the controllers, and moves the virtual clock. */
import { MAX_SLEEP_SECONDS } from "../api/request.ts";
import { InputError } from "../base/errors.ts";
import { sleepBudget } from "./sleep_budget.ts";
import { enqueue, type World } from "./world.ts";

/** Controllers that still fight after this many rounds, as two that claim one pod can, go on a second later. */
const MAX_ROUNDS = 100_000;
const STEPS_PER_PROGRESS = 1024;

/**
 * Does all the work that takes no time. Each controller in turn takes its whole queue, so work is batched.
 * Gives the number of steps, which are reconciles and writes.
 */
export function settle(world: World): number {
  const start = world.store.head.number;
  let steps = 0;
  for (let round = 0, busy = true; busy; round++) {
    busy = false;
    let turn = 0;
    for (const queue of world.queues.values()) {
      const controller = world.controllers[turn++];
      if (queue.size === 0) continue;
      busy = true;
      const keys = queue.keys();
      for (const key of keys.length > 1 && controller.order?.(world, keys) || keys) {
        queue.delete(key);
        if (round >= MAX_ROUNDS) world.timers.set(world.now + 1, controller.name, key);
        else controller.reconcile(world, key);
        if (++steps % STEPS_PER_PROGRESS === 0) world.hooks.progress?.(STEPS_PER_PROGRESS);
      }
    }
  }
  world.hooks.progress?.(steps % STEPS_PER_PROGRESS);
  return steps + world.store.head.number - start;
}

/** Moves the clock to the next timer, which must exist, and settles. Gives the number of steps. */
export function fireNextTimers(world: World): number {
  world.now = Math.max(world.now, world.timers.peek()!.at);
  for (let timer; (timer = world.timers.takeDue(world.now));) enqueue(world, timer.controller, timer.key);
  return settle(world);
}

/** Lets up to `seconds` pass, jumping from timer to timer. Stops early, and says so, once `done` holds. */
export function sleepUntil(world: World, seconds: number, done: () => boolean): boolean {
  if (!(seconds >= 0 && seconds <= MAX_SLEEP_SECONDS)) {
    throw new InputError(
      `Cannot sleep ${seconds} s: the time must be from 0 to ${MAX_SLEEP_SECONDS} s (366 days)`,
    );
  }
  const end = world.now + seconds;
  settle(world);
  const spend = sleepBudget(world, seconds);
  for (let steps = 0; !done();) {
    const next = world.timers.peek();
    if (next === undefined || next.at > end) {
      world.now = end;
      return false;
    }
    spend(steps);
    steps = fireNextTimers(world);
  }
  return true;
}

export function sleep(world: World, seconds: number): void {
  sleepUntil(world, seconds, () => false);
}
