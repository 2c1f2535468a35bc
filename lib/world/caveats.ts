/** What a verdict rests on: what Podlab assumed, and what it did not simulate. `podlab check` lists both. */
import type { Caveat, World } from "./world.ts";

type Subject = Caveat["subject"];

/** Where in the input to point: at `path` in `object`, which is the subject unless it is given, or else at `position`. */
type Place = Pick<Caveat, "object" | "path" | "position">;

/**
 * `message` follows a list of subjects, as in "secret/a and secret/b: made elsewhere", so it suits one or
 * many and names none. Saying a thing twice is harmless, and so is saying it where no check listens.
 */
export function assumed(world: World, subject: Subject, message: string, place?: Place): void {
  add(world, { list: "assumed", subject, message, ...place });
}

/** As `assumed`. */
export function notSimulated(world: World, subject: Subject, message: string, place?: Place): void {
  add(world, { list: "notSimulated", subject, message, ...place });
}

export const MADE_ELSEWHERE = "not in the input, so taken to be made elsewhere";

/** A subject that is not there. */
export function absent(kind: string, name: string, namespace?: string): Subject {
  return { kind, metadata: { name, namespace } };
}

function add({ hooks: { caveats } }: World, caveat: Caveat): void {
  const { list, subject: { kind, metadata }, message } = caveat;
  const key = [list, kind, metadata.namespace, metadata.name, message].join("\n");
  const earlier = caveats?.get(key);
  // A workload that someone wrote is a better place to point than a pod that was made from it.
  if (!earlier || (isMade(earlier) && !isMade(caveat))) caveats?.set(key, caveat);
}

function isMade({ object }: Caveat): boolean {
  return object?.metadata.ownerReferences !== undefined;
}
