/** Makes a world's clock follow real time. Between timers it sleeps, and it catches up when someone asks. */
import { fireNextTimers, settle } from "../../world/loop.ts";
import type { World } from "../../world/world.ts";

export interface Clock {
  /** Brings the world up to the present. */
  catchUp(): void;
  /** Call it after anything that may have set a timer or moved the world's time. */
  replan(): void;
  stop(): void;
}

export const MAX_SPEED = 1_000_000;

/** A cluster that cannot keep pace falls behind after this much work, so that requests still get their turn. */
const SLICE_MS = 50;
/** The most that `setTimeout` takes. */
const LONGEST_WAIT_MS = 2 ** 31 - 1;

/** `speed` is in seconds for each real second. At 0, only a sleep moves the clock. */
export function startClock(world: World, speed: number, report: (bug: unknown) => void): Clock {
  let origin = { real: Date.now(), virtual: world.now };
  let reached = world.now;
  let alarm: ReturnType<typeof setTimeout> | undefined;
  let isPlanning = false;
  let isStopped = false;

  const present = (): number => {
    // A sleep has moved the world on, and real time counts from there.
    origin.virtual += world.now - reached;
    reached = world.now;
    return origin.virtual + (Date.now() - origin.real) / 1000 * speed;
  };
  const catchUp = (): void => {
    const target = Math.max(Math.floor(present()), world.now);
    const deadline = performance.now() + SLICE_MS;
    const isBehind = (): boolean => (world.timers.peek()?.at ?? Infinity) <= target;
    try {
      settle(world);
      while (isBehind() && performance.now() < deadline) fireNextTimers(world);
      if (!isBehind()) world.now = target;
      // At the true pace, time lost to a busy moment or a suspended machine is made up later.
      else if (speed > 1) origin = { real: Date.now(), virtual: world.now };
    } catch (error) {
      report(error);
    }
    reached = world.now;
    replan();
  };
  const plan = (): void => {
    isPlanning = false;
    clearTimeout(alarm);
    const due = world.timers.peek()?.at;
    if (isStopped || due === undefined || speed === 0) return;
    const wait = Math.ceil((Math.ceil(due) - present()) / speed * 1000);
    alarm = setTimeout(catchUp, Math.min(Math.max(0, wait), LONGEST_WAIT_MS));
  };
  const replan = (): void => {
    if (!isPlanning) queueMicrotask(plan);
    isPlanning = true;
  };

  // The library may write to a served cluster directly.
  world.watchers.add(replan);
  plan();
  return {
    catchUp,
    replan,
    stop(): void {
      isStopped = true;
      clearTimeout(alarm);
      world.watchers.delete(replan);
    },
  };
}
