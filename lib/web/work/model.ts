/**
 * All that a reader has done on one page, and the ways it changes. The page is drawn from this alone, and the
 * cluster is whatever the log makes. Whatever replaces some work first sets it aside, to be gone back to.
 */
import type { Action, Entry, Outcome, View } from "../protocol.ts";

export const MOST_EARLIER = 20;

export interface State {
  /** By field, the text of those that differ from the page as built. */
  edits: Record<string, string>;
  log: Entry[];
}

export interface Earlier extends State {
  /** Such as "Before Reset". */
  label: string;
}

export interface Work extends State {
  /** Stands for the lesson's parts, which the log refers to by number. */
  edition: string;
  /** The cluster after the log. Missing until the engine has drawn it. */
  view?: View;
  /** Newest first. */
  earlier: Earlier[];
  /** What stands at the prompt, not yet run. */
  draft: string;
  /** By question. A skipped one is "". */
  predictions: Record<string, string>;
  /** Whether the challenge was ever solved. */
  isSolved: boolean;
}

export function newWork(edition: string, log: Entry[], view?: View): Work {
  return { edition, edits: {}, log, view, earlier: [], draft: "", predictions: {}, isSolved: false };
}

export function isTyped({ action, part }: Entry): boolean {
  return action.type === "command" && part === undefined;
}

export function typedIn(log: Entry[]): string[] {
  return log.filter(isTyped).flatMap(({ action }) => action.type === "command" ? [action.text] : []);
}

export function edited(work: Work, field: string, text: string, original: string): Work {
  const { [field]: _, ...others } = work.edits;
  return { ...work, edits: text === original ? others : { ...others, [field]: text } };
}

export function predicted(work: Work, question: string, answer: string): Work {
  return { ...work, predictions: { ...work.predictions, [question]: answer } };
}

export function withLog(work: Work, log: Entry[]): Work {
  return { ...work, log, view: undefined };
}

export function appended(work: Work, entries: Entry[]): Work {
  return withLog(work, [...work.log, ...entries]);
}

export function answered(work: Work, action: Action, outcome: Outcome): Work {
  if (!work.log.some((entry) => entry.action === action)) return work;
  return {
    ...work,
    log: work.log.map((entry) => entry.action === action ? { ...entry, outcome } : entry),
    isSolved: work.isSolved || outcome.judgement?.solved === true,
  };
}

/** The entries that the engine has done. */
export function finished(log: Entry[]): Entry[] {
  const first = log.findIndex(({ outcome }) => !outcome);
  return first < 0 ? log : log.slice(0, first);
}

/** Replay brings the outcomes back. */
export function withoutOutcomes(log: Entry[]): Entry[] {
  return log.map(({ outcome: _, ...entry }) => entry);
}

export function isSameState(a: State, b: State): boolean {
  const sorted = (record: object): unknown[] =>
    Object.entries(record).filter(([, value]) => value !== undefined).sort();
  const key = ({ edits, log }: State): string =>
    JSON.stringify([sorted(edits), log.map(({ action, part }) => [sorted(action), part])]);
  return key(a) === key(b);
}

export function setAside(work: Work, label: string, state: State = work): Work {
  const kept = { label, edits: state.edits, log: withoutOutcomes(state.log) };
  const others = work.earlier.filter((each) => !isSameState(each, kept));
  return { ...work, earlier: [kept, ...others].slice(0, MOST_EARLIER) };
}

/** Replaces the log and keeps the edits, so only typed commands need setting aside. */
export function startedOver(work: Work, label: string, log: Entry[]): Work {
  return withLog(work.log.some(isTyped) ? setAside(work, label) : work, log);
}

export function replaced(work: Work, label: string, state: State): Work {
  const kept = isSameState(work, state) ? work : setAside(work, label);
  return withLog({ ...kept, edits: state.edits }, state.log);
}

export function wentBack(work: Work, state: Earlier): Work {
  return replaced(work, "Before going back", state);
}

/** Drops the work in hand. If that had started over, the log is `settled` again: the last that was all done. */
export function stopped(work: Work, settled: Entry[]): Work {
  const done = finished(work.log);
  const log = settled.every(({ action }, index) => action === done[index]?.action) ? done : settled;
  const dropped = work.log.filter((entry) =>
    isTyped(entry) && !log.some(({ action }) => action === entry.action)
  );
  // The one command that is stopped is not wanted back, but any that waited behind it are.
  return withLog(dropped.length > 1 ? setAside(work, "Before Stop") : work, log);
}

/** The text that a field last handed to the engine. */
export function handedText(log: Entry[], field: string): string | undefined {
  const action = log.findLast((entry) => entry.field === field)?.action;
  return action?.type === "file" ? action.text : action?.type === "check" ? action.manifests : undefined;
}

/** Another tab has saved `theirs`. This tab goes on with its own state, and keeps the other among the earlier. */
export function merged(mine: Work, theirs: Work): Work {
  const unknown = theirs.earlier.filter((state) => !mine.earlier.some((each) => isSameState(each, state)));
  const work = {
    ...mine,
    earlier: [...unknown, ...mine.earlier].slice(0, MOST_EARLIER),
    predictions: { ...theirs.predictions, ...mine.predictions },
    isSolved: mine.isSolved || theirs.isSolved,
  };
  return isSameState(mine, theirs) ? work : setAside(work, "From another tab", theirs);
}

/**
 * Carries work over to a lesson whose parts have changed, and which has the editors `fields`. Its steps start
 * again. Each old log still makes its cluster, as if it had all been typed.
 */
export function carriedOver(old: Work, fresh: Work, fields: string[]): Work {
  const isHere = ([field]: [string, string]): boolean => fields.includes(field);
  const detached = ({ edits, log }: State): State => ({
    edits: Object.fromEntries(Object.entries(edits).filter(isHere)),
    log: [
      ...log.filter(({ action }) => action.type !== "picture").map(({ action }) => ({ action })),
      ...Object.entries(edits).filter((edit) => !isHere(edit)).map(([field, text]): Entry => ({
        action: { type: "file", name: field.replace(/#\d+$/, ""), text: `${text}\n` },
      })),
    ],
  });
  const earlier = old.earlier.map((state) => ({ ...state, ...detached(state) }));
  const now = detached(old);
  const { edition, log, view } = fresh;
  return setAside(
    { ...old, edition, log, view, edits: now.edits, earlier },
    "Before the lesson changed",
    now,
  );
}
