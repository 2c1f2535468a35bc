/** Flags that take a length of time, or the amount of a resource. */
import { NOT_A_QUANTITY } from "../../api/decode/scalars.ts";
import { formatQuantity, parseQuantity } from "../../api/quantity.ts";
import { InputError } from "../../base/errors.ts";
import { parseGoDuration } from "../../base/time.ts";
import { type Flags, UsageError } from "../framework/command.ts";
import { ClientError } from "../framework/errors.ts";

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

/** Reads `cpu=100m`. `path` goes before the hint about a bad amount. */
export function readAmount(pair: string, path = ""): [resource: string, amount: string] {
  const parts = pair.split("=");
  if (parts.length !== 2) {
    throw new UsageError(`Invalid argument syntax ${pair}, expected <resource>=<value>`);
  }
  try {
    return [parts[0], formatQuantity(parseQuantity(parts[1]))];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new ClientError(NOT_A_QUANTITY, [{ path, message: NOT_A_QUANTITY, hint: error.message }]);
  }
}
