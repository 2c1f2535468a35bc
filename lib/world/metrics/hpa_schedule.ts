/** When each HPA syncs. One with nothing to do sleeps, and wakes on the beat that it would have kept. */
import { defineMemory, wakeAt, type World } from "../world.ts";

export const HPA_CONTROLLER = "HorizontalPodAutoscaler";

/** The time of each sleeper's last sync. */
const sleepers = defineMemory<number>("sleeping autoscalers");

/** The time of an HPA's latest beat: `since`, plus a whole number of sync periods. */
export function latestBeat({ now, config }: World, since: number): number {
  const period = config.controllers.hpaSyncPeriod;
  // The margin keeps a beat that falls on `now` from being rounded down to the one before.
  return since + Math.floor((now - since) / period + 1e-6) * period;
}

export function syncAgain(world: World, key: string): void {
  sleepers.delete(world, key);
  wakeAt(world, HPA_CONTROLLER, key, world.now + world.config.controllers.hpaSyncPeriod);
}

export function fallAsleep(world: World, key: string): void {
  sleepers.set(world, key, world.now);
}

/** To be called when anything that an HPA reads may have changed. */
export function wakeAutoscalers(world: World): void {
  if (sleepers.all(world).size === 0) return;
  for (const [key, since] of [...sleepers.all(world)]) {
    sleepers.delete(world, key);
    wakeAt(world, HPA_CONTROLLER, key, latestBeat(world, since) + world.config.controllers.hpaSyncPeriod);
  }
}
