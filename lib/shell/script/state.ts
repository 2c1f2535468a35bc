/** What a running script knows of itself. As in bash, it is kept in variables: `$?`, `$!` and SHELLOPTS. */
import type { Session } from "../programs.ts";

export type ShellOption = "errexit" | "nounset" | "pipefail";

function optionsOf({ variables }: Session): string[] {
  return variables.get("SHELLOPTS")?.split(":").filter(Boolean) ?? [];
}

export function hasOption(session: Session, option: ShellOption): boolean {
  return optionsOf(session).includes(option);
}

export function setOption(session: Session, option: ShellOption, on: boolean): void {
  const others = optionsOf(session).filter((name) => name !== option);
  session.variables.set("SHELLOPTS", (on ? [...others, option] : others).sort().join(":"));
}

export function lastStatus({ variables }: Session): number {
  return Number(variables.get("?") ?? 0);
}

/** Thrown to end the script, or the subshell that it is in. */
export class Exit {
  constructor(readonly status: number, readonly message?: string) {}
}

/** Thrown by `exit`. */
export class Leave extends Exit {}

/** Thrown by `break` and `continue`. */
export class LoopJump {
  constructor(readonly kind: "break" | "continue", readonly levels: number) {}
}
