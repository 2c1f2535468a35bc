/** What a controller does when the API server says no. */
import type { ApiError } from "../../api/errors.ts";
import type { KubeObject } from "../../api/types.ts";
import { defineMemory, type Memory, wakeAt, type World } from "../../world/world.ts";

/** The latest creation that a workload's controller was refused. It outlasts the event that tells of it. */
export interface Refused {
  owner: KubeObject;
  reason: "FailedCreate" | "ReplicaSetCreateError";
  /** The event's message. */
  message: string;
  error: ApiError;
}

/** By the owner's UID, the most recent last. */
export const refusals: Memory<Refused> = defineMemory("refused creations");

const FIRST_DELAY = 0.005;
const LONGEST_DELAY = 1000;
const failures = defineMemory<number>("failures in a row");

/** After a failure, tries again in 5 ms, then twice as long each time, up to 1000 s. Success resets the delay. */
export function retryIfFailed(world: World, controller: string, key: string, failed: boolean): void {
  if (!failed && failures.all(world).size === 0) return;
  const id = `${controller} ${key}`;
  if (!failed) return failures.delete(world, id);
  const count = failures.get(world, id) ?? 0;
  failures.set(world, id, count + 1);
  wakeAt(world, controller, key, world.now + Math.min(FIRST_DELAY * 2 ** count, LONGEST_DELAY));
}
