/** `podlab check` */
import { escaping } from "../kubectl/framework/command.ts";
import { runCheck } from "../shell/podlab/check.ts";
import type { CheckCall } from "../shell/podlab/check_input.ts";
import { FILE_FLAG } from "../shell/podlab/options.ts";
import { disk, readStdin } from "./disk.ts";
import type { Invocation } from "./terminal.ts";

export function run(invocation: Invocation): number {
  return runCheck(disk, withStdin(invocation));
}

/** Reads stdin only if a path is `-`, since it may be a terminal that nobody types at. */
export function withStdin({ args, flags, namespace, terminal }: Invocation): CheckCall {
  const stdin = [...args, ...flags.list(FILE_FLAG.name)].includes("-") ? readStdin(terminal) : undefined;
  return { args, flags, namespace, io: escaping({ ...terminal, stdin }) };
}
