/** `podlab solved` */
import { type Io, UsageError } from "../../kubectl/framework/command.ts";
import type { Challenge, Judgement, PartVerdict, PodlabCommand } from "../programs.ts";
import { formatJson, SOLVED_FLAGS, wantsJson } from "./options.ts";

const NO_CHALLENGE = 'there is no challenge to judge here; "podlab learn LESSON --challenge" starts one';

export const solvedCommand: PodlabCommand = {
  name: "solved",
  summary: "Say whether the lesson's challenge is solved, and what is still missing",
  usage: "podlab solved [--hint] [-o json]",
  flags: SOLVED_FLAGS,
  run({ session, args, flags, io }): number {
    const { challenge } = session;
    if (args.length > 0) throw new UsageError("podlab solved takes no arguments");
    if (!challenge) throw new UsageError(NO_CHALLENGE);
    const asJson = wantsJson(flags);
    const judgement = challenge.judge(session);
    const hints = flags.boolean("hint") && !judgement.solved ? nextHints(challenge) : [];
    if (asJson) io.out(formatJson({ ...judgement, hints }));
    else {
      printJudgement(judgement, io);
      hints.forEach((hint, index) => io.out(`Hint ${index + 1} of ${challenge.hints.length}: ${hint}\n`));
    }
    return judgement.solved ? 0 : 1;
  },
};

/** Those shown before, and one more. */
function nextHints(challenge: Challenge): string[] {
  return challenge.hints.slice(0, ++challenge.hintsShown);
}

function printJudgement({ solved, parts, rules }: Judgement, io: Io): void {
  const print = ({ says, met, found }: PartVerdict, good: string, bad: string): void => {
    io.out((met ? good : bad).padEnd(9), met ? "green" : "red");
    io.out(`${says}\n${found ? `${found.trimEnd().replace(/^/gm, " ".repeat(9))}\n` : ""}`);
  };
  for (const part of parts) print(part, "met", "not yet");
  for (const rule of rules) print(rule, "kept", "broken");
  if (solved) io.out("Solved.\n", "green");
  else if (rules.every(({ met }) => met)) io.out('Not solved yet. "podlab solved --hint" gives a hint.\n');
  else io.out("Not solved: a rule is broken. If that cannot be undone, start the challenge again.\n");
}
