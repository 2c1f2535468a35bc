/** `podlab check` */
import { escaping } from "../kubectl/framework/command.ts";
import { runCheck } from "../shell/podlab/check.ts";
import type { CheckCall } from "../shell/podlab/check_input.ts";
import { ciFormat, FILE_FLAG, HTML_FLAG } from "../shell/podlab/options.ts";
import { disk, readStdin } from "./disk.ts";
import { host } from "./host.ts";
import type { Invocation } from "./terminal.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { flags } = invocation;
  const more = (ciFormat(flags) || flags.has(HTML_FLAG.name)) && await import("../shell/podlab/ci_output.ts");
  return (more ? more.runCheckInAnyFormat : runCheck)(disk, withStdin(invocation));
}

/** Reads stdin only if a path is `-`, since it may be a terminal that nobody types at. */
export function withStdin({ args, flags, namespace, terminal }: Invocation): CheckCall {
  const stdin = [...args, ...flags.list(FILE_FLAG.name)].includes("-") ? readStdin(terminal) : undefined;
  return { args, flags, namespace, cwd: () => host.cwd(), io: escaping({ ...terminal, stdin }) };
}
