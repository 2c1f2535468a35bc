/** A lesson's challenge: its goal, how it starts, and how an answer is judged. */
import { PodlabError } from "../base/errors.ts";
import type { Judgement, PartVerdict, Session } from "../shell/programs.ts";
import { copySession, openTrial, type Trial } from "./trial.ts";

export interface Goal {
  /** What an answer must bring about. */
  parts: Part[];
  /** What the challenge forbids, each worded as what must hold, as in "The quota is left as it is." */
  rules?: Part[];
  /** From a nudge to nearly the answer. Each `podlab solved --hint` shows one more. */
  hints: string[];
}

export interface Part {
  /** One sentence for the learner. */
  says: string;
  /** Gives `true`, or else `false` or a sentence on what was found instead. Each call gets a new trial. */
  check(trial: Trial): boolean | string;
}

/** Takes the session as it now stands for the challenge's start. `podlab solved` works in it from then on. */
export function beginChallenge(session: Session, goal: Goal): void {
  const start = copySession(session);
  session.challenge = { judge: (present) => judge(goal, start, present), hints: goal.hints, hintsShown: 0 };
}

/** What `podlab solved` prints, as data. Undefined outside a challenge. */
export function verdictOf(session: Session): Judgement | undefined {
  return session.challenge?.judge(session);
}

function judge({ parts, rules = [] }: Goal, start: Session, present: Session): Judgement {
  const assess = ({ says, check }: Part): PartVerdict => {
    const result = resultOf(() => check(openTrial(start, present)));
    return { says, met: result === true, ...typeof result === "string" && { found: result } };
  };
  const verdicts = { parts: parts.map(assess), rules: rules.map(assess) };
  return { solved: [...verdicts.parts, ...verdicts.rules].every(({ met }) => met), ...verdicts };
}

/** A check may ask for a node or a file that the learner has removed. */
function resultOf(check: () => boolean | string): boolean | string {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof PodlabError)) throw error;
    return error.message;
  }
}
