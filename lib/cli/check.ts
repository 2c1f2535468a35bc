/** `podlab check` */
import { type CheckCall, runCheck } from "../shell/podlab/check.ts";
import { FILE_FLAG } from "../shell/podlab/options.ts";
import { disk, readStdin } from "./disk.ts";
import type { Invocation } from "./subcommands.ts";

export async function run(invocation: Invocation): Promise<number> {
  return runCheck(disk, await withStdin(invocation));
}

/** Reads stdin only if a path is `-`, since it may be a terminal that nobody types at. */
export async function withStdin({ args, flags, namespace, terminal }: Invocation): Promise<CheckCall> {
  const stdin = [...args, ...flags.list(FILE_FLAG.name)].includes("-") ? await readStdin() : undefined;
  return { args, flags, namespace, io: { ...terminal, stdin } };
}
