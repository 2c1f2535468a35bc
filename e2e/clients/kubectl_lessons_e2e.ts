/**
 * Whole lessons under bash and the real kubectl, with the scenes that a control plane alone cannot replay: those that
 * call `podlab`, or need a kubelet or time. Each command must print what the lesson shows.
 */
import { lessons } from "../../lessons/index.ts";
import type { Lesson } from "../../lib/lesson/lesson.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { enterBlock, sessionOf, startLesson } from "../../lib/lesson/steps.ts";
import { createSession } from "../../lib/shell/session.ts";
import { maskOutput } from "../../props/conformance/scripts/mask.ts";
import { inFolder } from "../process.ts";
import { openShell, type Shell } from "./kubectl/replay.ts";
import { QUICK, writeFiles } from "./served.ts";

/** A served cluster runs nothing in a container, and the rest of such a scene rests on what was run. */
const EXEC = /\bkubectl exec /;

/** Its `rollout status` waits ten minutes for a progress deadline. */
const TOO_SLOW = "lessons/22-why-a-rollout-hangs.md";

function comparable(command: string, printed: string): string {
  const lines = maskOutput(command, printed, new Map());
  // The real kubectl evicts all of a node's pods at once.
  if (command.startsWith("kubectl drain ")) return lines.sort().join("\n");
  // A client does not tell the server which file and line an object came from.
  const isWhy = command.startsWith("podlab why ");
  return lines.map((line) => isWhy ? line.replace(/^( +)[\w.-]+\.yaml:\d+: /, "$1") : line).join("\n");
}

async function differencesIn(lesson: Lesson, cwd: string, test: Deno.TestContext): Promise<string[]> {
  const run = startLesson(lesson, createSession);
  const differences: string[] = [];
  let shell: Shell | undefined;
  let execLine: number | undefined;
  try {
    for (const block of lesson.blocks) {
      enterBlock(run, block);
      if (block.type === "file") await writeFiles(cwd, { [block.name]: block.text });
      if (block.type !== "console") continue;
      const { world } = sessionOf(run);
      if (shell?.world !== world) {
        await shell?.close();
        shell = await openShell(world, cwd, 0);
        execLine = undefined;
      }
      for (const { text, line, output } of block.commands) {
        if (EXEC.test(text)) execLine ??= line;
        if (execLine) {
          await test.step({ name: `line ${line} needs the exec of line ${execLine}`, ignore: true, fn() {} });
          continue;
        }
        await shell.run(text);
        const [shown, got] = [output.map((each) => `${each}\n`).join(""), await shell.takeOutput()]
          .map((printed) => comparable(text, printed));
        if (shown !== got) {
          differences.push(`${lesson.file}:${line}\n$ ${text}\nShown:\n${shown}Got:\n${got}`);
        }
      }
    }
  } finally {
    await shell?.close();
  }
  return differences;
}

for (const { text, file } of lessons) {
  Deno.test(
    `kubectl: ${file} prints what it shows`,
    { ignore: QUICK || file === TOO_SLOW },
    (test) =>
      inFolder({}, async (cwd) => {
        const differences = await differencesIn(parseLesson(text, file), cwd, test);
        if (differences.length > 0) throw new Error(differences.join("\n\n"));
      }),
  );
}
