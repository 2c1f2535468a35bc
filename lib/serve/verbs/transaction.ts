import { PodlabError } from "../../base/errors.ts";
import { settle } from "../../world/loop.ts";
import { undoPoint } from "../../world/undo.ts";
import type { World } from "../../world/world.ts";
import { bug } from "../http/status.ts";

/** Makes a write and settles the cluster. If either meets a bug, both are taken back. */
export function transact<T>(world: World, write: () => T): T {
  const undo = undoPoint(world);
  let outcome: { answer: T } | { refusal: PodlabError };
  try {
    try {
      outcome = { answer: write() };
    } catch (refusal) {
      if (!(refusal instanceof PodlabError)) throw refusal;
      outcome = { refusal };
    }
    // A refused deletecollection has deleted what came before the refusal.
    settle(world);
  } catch (error) {
    undo();
    throw bug(error);
  }
  if ("refusal" in outcome) throw outcome.refusal;
  return outcome.answer;
}
