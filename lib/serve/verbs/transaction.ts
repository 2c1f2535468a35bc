import { PodlabError } from "../../base/errors.ts";
import { settle } from "../../world/loop.ts";
import { undoneOnFailure } from "../../world/undo.ts";
import type { World } from "../../world/world.ts";
import { bug } from "../http/status.ts";

/** Makes a write and settles the cluster. If either meets a bug, both are taken back. */
export function transact<T>(world: World, write: () => T): T {
  let outcome: T | PodlabError;
  try {
    outcome = undoneOnFailure(world, () => {
      const answer = orRefusal(write);
      // A refused deletecollection has deleted what came before the refusal.
      settle(world);
      return answer;
    });
  } catch (error) {
    throw bug(error);
  }
  if (outcome instanceof PodlabError) throw outcome;
  return outcome;
}

function orRefusal<T>(write: () => T): T | PodlabError {
  try {
    return write();
  } catch (error) {
    if (error instanceof PodlabError) return error;
    throw error;
  }
}
