/** Flags that take a length of time. */
import { parseGoDuration } from "../../base/time.ts";
import { type Flags, UsageError } from "../framework/command.ts";

/** In seconds, which may be negative. `command` is for the error. */
export function durationFlag(flags: Flags, name: string, command: string): number | undefined {
  const text = flags.string(name);
  if (text === undefined) return undefined;
  const seconds = parseGoDuration(text.replace(/^-/, ""));
  if (seconds !== undefined) return text.startsWith("-") ? -seconds : seconds;
  const why = /^-?[\d.]+$/.test(text) ? "missing unit in duration" : "invalid duration";
  throw new UsageError(
    `invalid argument "${text}" for "--${name}" flag: time: ${why} "${text}"\n` +
      `See 'kubectl ${command} --help' for usage.`,
  );
}
