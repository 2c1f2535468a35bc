/** Tries answers to a challenge. */
import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { verdictOf } from "../../lib/lesson/challenge.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { runBlock, startChallenge } from "../../lib/lesson/start_challenge.ts";
import { type LessonRun, sessionOf, startLesson } from "../../lib/lesson/steps.ts";
import { copySession } from "../../lib/lesson/trial.ts";
import { createSession, runScript } from "../../lib/shell/session.ts";
import { lessons } from "../index.ts";
import { withGoal } from "./index.ts";

export interface Answers {
  /** Scripts that solve it in other ways than the lesson's, by what they do. */
  right: Record<string, string>;
  /** Scripts that must not pass. `fails` is a piece of the sentence of a part or rule that they miss. */
  wrong: Record<string, { script: string; fails: string }>;
}

/** The files of the lessons whose answers are tried. */
export const TESTED = new Set<string>();

/** Tests these answers, no answer and the lesson's own. A script may be indented, heredocs and all. */
export function testChallenge(number: number, { right, wrong }: Answers): void {
  const { file, text } = lessons.find(({ file }) => parseInt(file.slice("lessons/".length)) === number)!;
  TESTED.add(file);
  let started: Promise<LessonRun> | undefined;
  const start = async (): Promise<LessonRun> => {
    const run = startLesson(await withGoal(parseLesson(text, file)), createSession);
    startChallenge(run);
    return run;
  };
  const test = (name: string, answer: (run: LessonRun) => string | void, fails?: string): void =>
    Deno.test(`challenge ${number}: ${name}`, async () => {
      const shared = await (started ??= start());
      const session = copySession(sessionOf(shared));
      const run = { ...shared, session, files: session.files };
      const printed = answer(run) ?? "";
      const { world } = sessionOf(run);
      const [head, time] = [world.store.head, world.now];
      const verdict = verdictOf(sessionOf(run));
      assert(verdict, "a solution must not start another cluster");
      assert(world.store.head === head && world.now === time, "judging changed the learner's cluster");
      const missed = [...verdict.parts, ...verdict.rules].filter(({ met }) => !met);
      const shown = `${printed}\nThe verdict: ${JSON.stringify(verdict, null, 2)}`;
      assertEquals(verdict.solved, fails === undefined, shown);
      if (fails) {
        assert(missed.some(({ says }) => says.includes(fails)), `"${fails}" is not missed.\n${shown}`);
      }
    });

  assert(Object.keys(right).length > 0 && Object.keys(wrong).length > 0, "give right and wrong answers");
  test("no answer fails", () => {}, "");
  test("the lesson's solution passes", (run) => {
    for (const block of run.lesson.blocks) if (block.challenge === "solution") runBlock(run, block);
  });
  for (const [name, script] of Object.entries(right)) test(`${name} passes`, (run) => type(run, script));
  for (const [name, { script, fails }] of Object.entries(wrong)) {
    test(`${name} fails`, (run) => type(run, script), fails);
  }
}

/** Gives what the script printed. It must end well, so that a slip in it is not taken for a wrong answer. */
function type(run: LessonRun, script: string): string {
  const indent = /^\n( *)/.exec(script)?.[1] ?? "";
  let printed = "";
  const write = (text: string): void => void (printed += text);
  const text = `set -e\n${script.replaceAll(`\n${indent}`, "\n")}\n`;
  assertEquals(runScript(sessionOf(run), text, { out: write, err: write }), 0, printed);
  return printed;
}
