/** A load over time. */
import { InputError } from "../api/errors.ts";
import { parseQuantity, toUnits } from "../api/quantity.ts";

export type LoadResource = "cpu" | "memory" | "ephemeralStorage";

/** From `time`, in seconds after the start, the load is `amount` millicores or bytes. */
export interface Step {
  time: number;
  amount: number;
}

/** Each resource's steps, earliest first. */
export type Profile = Map<LoadResource, Step[]>;

/** A quantity as a load: millicores, which may be fractional, or bytes. */
export function parseLoad(resource: LoadResource, text: string): number {
  const quantity = parseQuantity(text);
  const quoted = JSON.stringify(text.slice(0, 40));
  if (!/^[+-]?\.?\d/.test(text)) throw new InputError(`Cannot parse quantity ${quoted}: it has no number`);
  if (quantity.nanos < 0n) throw new InputError(`${quoted} is negative`);
  if (resource !== "cpu" && text.endsWith("m")) {
    throw new InputError(
      `${quoted} counts thousandths of a byte: write ${text.slice(0, -1)}Mi for mebibytes`,
    );
  }
  const amount = resource === "cpu" ? Number(quantity.nanos) / 1e6 : toUnits(quantity);
  if (amount > Number.MAX_SAFE_INTEGER) throw new InputError(`${quoted} is too large`);
  return amount;
}
