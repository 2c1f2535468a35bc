/** `podlab run` */
import { UsageError } from "../kubectl/framework/command.ts";
import { runScript } from "../shell/session.ts";
import { disk, readStdin } from "./disk.ts";
import { openSession } from "./session.ts";
import type { Invocation } from "./terminal.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { args, terminal } = invocation;
  if (args.length !== 1) throw new UsageError("podlab run takes one script or lesson, or - for stdin");
  const [file] = args;
  if (/\.(md|markdown)$/i.test(file)) return (await import("./lesson.ts")).runLessonFile(file, invocation);
  const text = file === "-" ? readStdin(terminal) : disk.read(file);
  return runScript(openSession(invocation), text, terminal, file === "-" ? undefined : file);
}
