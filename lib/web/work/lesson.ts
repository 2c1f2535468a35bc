/** What a lesson's buttons do to the work. */
import type { Entry, Outcome } from "../protocol.ts";
import { appended, handedText, isTyped, setAside, startedOver, type Work } from "./model.ts";

/** How many of the lesson's parts the log has. */
export function reachedIn(log: Entry[]): number {
  return (log.findLast(({ part }) => part !== undefined)?.part ?? -1) + 1;
}

/** A fresh entry for a part, with the reader's text if it is a file. */
function entryOf({ action, ...entry }: Entry, { edits }: Work): Entry {
  const text = entry.field === undefined ? undefined : edits[entry.field];
  const isEdited = action.type === "file" && text !== undefined;
  return { ...entry, action: isEdited ? { ...action, text: `${text}\n` } : { ...action } };
}

/** Hands the engine each file that was edited since it last saw it. */
export function withEdits(work: Work, parts: Entry[]): Work {
  const isWritten = (name: string): boolean =>
    work.log.some(({ action }) => action.type === "file" && action.name === name);
  const changed = parts.flatMap((part): Entry[] => {
    const { action, field } = entryOf(part, work);
    if (action.type !== "file" || field === undefined) return [];
    const handed = handedText(work.log, field);
    // A later version of a file must wait for its turn.
    const isDue = handed === undefined
      ? field in work.edits && !isWritten(action.name)
      : handed !== action.text;
    return isDue ? [{ action, field }] : [];
  });
  return changed.length > 0 ? appended(work, changed) : work;
}

/** Runs the parts before `end`, from the start if they have run already. */
export function ranTo(work: Work, parts: Entry[], end: number): Work {
  const reached = reachedIn(work.log);
  const from = reached < end ? reached : 0;
  let next = from > 0 ? withEdits(work, parts) : startedOver(work, "Before the lesson ran again", []);
  const entries = (start: number, stop: number): Entry[] =>
    parts.slice(start, stop).map((part) => entryOf(part, work));
  // The files and pictures that follow come too, so that the reader's own commands find those files.
  while (["file", "picture"].includes(parts[end]?.action.type)) end++;
  const challenge = parts.findIndex(isChallenge);
  const isCrossing = from <= challenge && challenge < end;
  const ahead = entries(from, isCrossing ? challenge : end);
  if (ahead.some(isCluster) && sinceCluster(next.log).some(isTyped)) {
    next = setAside(next, "Before the lesson started a new cluster");
  }
  next = appended(next, ahead);
  if (isCrossing) return appended(challengeStarted(next, parts), entries(challenge + 1, end));
  // A reader who has only followed the steps stands at the challenge's start already.
  const isUntouched = Object.keys(work.edits).length === 0 && !sinceCluster(next.log).some(isTyped);
  return end === challenge && isUntouched ? appended(next, entries(end, end + 1)) : next;
}

/**
 * Builds the challenge's cluster from the lesson's own files, as `podlab learn --challenge` does, whatever
 * was edited or typed. The steps before that cluster keep their output.
 */
export function challengeStarted(work: Work, parts: Entry[]): Work {
  const before = parts.slice(0, parts.findIndex(isChallenge) + 1);
  const first = Math.max(0, before.findLastIndex(isCluster));
  const kept = work.log.slice(
    0,
    work.log.findLastIndex(({ part }) => part !== undefined && part < first) + 1,
  );
  const files = before.slice(0, first).filter(({ action }) => action.type === "file")
    .map(({ action, field }) => ({ action, field }));
  const start = [...files, ...before.slice(first)].map((entry) => ({
    ...entry,
    action: { ...entry.action },
  }));
  return startedOver(work, "Before the challenge started", [...kept, ...start]);
}

function isCluster({ action }: Entry): boolean {
  return action.type === "cluster";
}

function isChallenge({ action }: Entry): boolean {
  return action.type === "challenge";
}

function sinceCluster(log: Entry[]): Entry[] {
  return log.slice(log.findLastIndex(isCluster) + 1);
}

export function isInChallenge(log: Entry[]): boolean {
  return sinceCluster(log).some(isChallenge);
}

/** The latest verdict on the challenge in hand. It is stale once anything else is done or edited. */
export function judgementOf(
  work: Work,
  parts: Entry[],
): (NonNullable<Outcome["judgement"]> & { isStale: boolean }) | undefined {
  const entry = sinceCluster(work.log).findLast(({ outcome }) => outcome?.judgement);
  return entry && { ...entry.outcome!.judgement!, isStale: entry !== withEdits(work, parts).log.at(-1) };
}
