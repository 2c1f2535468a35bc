/** Shows a lesson a step at a time. A person at the keyboard sets the pace, makes predictions and tries things. */
import { beginChallenge } from "../lesson/challenge.ts";
import type { Block, Transcript } from "../lesson/lesson.ts";
import { asksForPrediction, readable } from "../lesson/plain_text.ts";
import { enterBlock, type LessonRun, runCommand, sessionOf } from "../lesson/steps.ts";
import { copySession } from "../lesson/trial.ts";
import { handOver } from "./challenge.ts";
import type { Keyboard } from "./keyboard.ts";
import { readCommand, runTyped } from "./shell.ts";
import type { Terminal } from "./terminal.ts";

const QUIT = /^(q|quit|exit)$/;

interface Reader {
  run: LessonRun;
  keyboard: Keyboard;
  terminal: Terminal;
}

/** False if the learner left before the end. */
export async function stepThrough(reader: Reader): Promise<boolean> {
  const { run, keyboard, terminal } = reader;
  let previous: Block | undefined;
  let owesPrediction = false;
  let solutionRun = run;
  for (const block of run.lesson.blocks) {
    if (block.folded && !previous?.folded) {
      const isSolution = block.challenge === "solution";
      if (isSolution && keyboard.isInteractive) solutionRun = offerChallenge(reader);
      if (!await pause(reader, isSolution ? "shows the solution" : "shows more")) return false;
      if (isSolution && solutionRun !== run) {
        terminal.out("This runs on a copy, so your cluster stays as it is.\n");
      }
    }
    previous = block;
    const stage = block.challenge === "solution" ? solutionRun : run;
    enterBlock(stage, block);
    const text = readable(block);
    if (text) terminal.out(`${text}\n\n`);
    owesPrediction ||= asksForPrediction(block);
    if (block.type !== "console") continue;
    const guess = owesPrediction ? await askPrediction(keyboard) : "";
    owesPrediction = false;
    if (guess === undefined || !await play(reader, stage, block)) return false;
    terminal.out(guess ? `\nYou predicted: ${guess}\n\n` : "\n");
  }
  return true;
}

/** Begins the challenge, and gives a copy of its start for the solution to run on. */
function offerChallenge({ run, terminal }: Reader): LessonRun {
  if (!run.lesson.goal) return run;
  beginChallenge(sessionOf(run), run.lesson.goal);
  const session = copySession(sessionOf(run));
  terminal.out(`Your turn. ${handOver(run)}\n`);
  return { ...run, session, files: session.files };
}

/** Undefined if the learner leaves. */
async function askPrediction(keyboard: Keyboard): Promise<string | undefined> {
  if (!keyboard.isInteractive) return "";
  const line = await keyboard.ask("[Type your prediction, then Enter] ");
  return line === undefined || QUIT.test(line?.trim() ?? "") ? undefined : line?.trim() ?? "";
}

/** A challenge's commands run without a pause, so that it starts as the lesson says. */
async function play(reader: Reader, stage: LessonRun, block: Block & Transcript): Promise<boolean> {
  const { terminal } = reader;
  for (const command of block.commands) {
    terminal.out(`$ ${command.text}\n`);
    if (!block.challenge && !await pause(reader, "runs it")) return false;
    runCommand(stage, command, terminal);
    terminal.endLine();
  }
  return true;
}

/** Waits for an empty line, and meanwhile runs the learner's own commands. */
async function pause({ run, keyboard, terminal }: Reader, offer: string): Promise<boolean> {
  while (keyboard.isInteractive) {
    const text = await readCommand(keyboard, `[Enter ${offer}, q quits, or type a command] `);
    if (text === undefined || QUIT.test(text.trim())) return false;
    if (text.trim() === "") break;
    runTyped(sessionOf(run), text, terminal);
  }
  return true;
}
