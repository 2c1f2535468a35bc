/** Paces the replacement of a pod that fails again and again in the same place. */
import { keyOf } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { defineMemory, wakeAt, type World } from "../../world/world.ts";

const LONGEST_DELAY = 900;
const replacements = defineMemory<{ at: number; delay: number }>("replacements of failed pods");

/** The first replacement is at once, and each later one waits twice as long. A yes counts as a replacement. */
export function mayReplaceFailedPod(world: World, owner: KubeObject, place: string): boolean {
  const key = `${owner.metadata.uid} ${place}`;
  const last = replacements.get(world, key);
  if (last && world.now < last.at + last.delay) {
    wakeAt(world, owner.kind, keyOf(owner), last.at + last.delay);
    return false;
  }
  const isRecent = last && world.now - last.at <= 2 * LONGEST_DELAY;
  replacements.set(world, key, {
    at: world.now,
    delay: isRecent ? Math.min(2 * last.delay, LONGEST_DELAY) : 1,
  });
  return true;
}
