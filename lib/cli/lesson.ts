/** A lesson under the command line's flags. */
import { withGoal } from "../../lessons/challenges/index.ts";
import { sources } from "../../lessons/index.ts";
import { createWorld } from "../cluster/bootstrap.ts";
import { escaping, type Flags } from "../kubectl/framework/command.ts";
import { checkLesson } from "../lesson/check.ts";
import type { Lesson } from "../lesson/lesson.ts";
import { parseLesson } from "../lesson/parse.ts";
import { enterBlock, type LessonRun, runCommand, startLesson } from "../lesson/steps.ts";
import { clusterOptions } from "../shell/podlab/cluster_options.ts";
import { disk } from "./disk.ts";
import { guardedSession } from "./session.ts";
import type { Invocation } from "./terminal.ts";

/** The flags shape the first cluster. A lesson that asks for a cluster of its own still gets it. */
export function openLesson(lesson: Lesson, { flags, namespace }: Invocation): LessonRun {
  const run = startLesson(lesson, guardedSession);
  if (changesCluster(flags)) {
    run.session = { ...guardedSession(createWorld(clusterOptions(flags, disk)), run.files), namespace };
  }
  return run;
}

/** Runs the commands as a script's. Gives 1 if the lesson shows other output than they print. */
export async function runLessonFile(file: string, invocation: Invocation): Promise<number> {
  const { flags, terminal } = invocation;
  const lesson = await withGoal(parseLesson(disk.read(file), file));
  const run = openLesson(lesson, invocation);
  for (const block of lesson.blocks) {
    enterBlock(run, block);
    if (block.type === "console") {
      for (const command of block.commands) runCommand(run, command, terminal);
    }
  }
  if (changesCluster(flags)) return 0;
  const { stale, broken } = checkLesson(lesson, sources, guardedSession);
  for (const failure of [...stale, ...broken]) escaping(terminal).err(`${failure}\n`);
  return stale.length + broken.length > 0 ? 1 : 0;
}

export function changesCluster(flags: Flags): boolean {
  return ["nodes", "add-nodes", "zones", "seed", "scheduler-config", "namespace", "no-metrics-server"].some((
    name,
  ) => flags.has(name));
}
