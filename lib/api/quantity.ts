/** Kubernetes' quantities (`250m`, `64Mi`, `129e6`), held exactly. */
import { InputError } from "../base/errors.ts";
import { quoteStart } from "../base/text.ts";

/** Which family of suffixes a quantity prints with: `M`, `Mi` or `e6`. */
export type QuantityFormat = "decimal" | "binary" | "exponent";

export interface Quantity {
  /** Billionths of a unit, the finest that Kubernetes keeps. */
  readonly nanos: bigint;
  readonly format: QuantityFormat;
  /** The text as written, where Kubernetes would print that and not the canonical form. */
  readonly written?: string;
}

export const ZERO: Quantity = { nanos: 0n, format: "decimal" };
export const MAX_QUANTITY_DIGITS = 100;
export const MAX_QUANTITY_EXPONENT = 100;
/** A sum, or the canonical form, of quantities within those limits can be past them. It still fits a double. */
const MAX_DERIVED_DIGITS = 250;

const UNIT = 1_000_000_000n;
const MILLI = 1_000_000n;
const LARGEST_BINARY = (2n ** 63n - 1n) * UNIT;
const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const SYNTAX = /^([+-]?)(\d*)(?:\.(\d*))?(.*)$/s;

const parsed = new Map<string, Quantity>();

/** Throws an InputError for text that is no quantity. */
export function parseQuantity(value: string | number): Quantity {
  const text = String(value);
  let quantity = parsed.get(text);
  if (quantity === undefined) {
    if (parsed.size > 100_000) parsed.clear();
    parsed.set(text, quantity = read(text));
  }
  return quantity;
}

/** For what a manifest gives, which must keep to the limits. */
export function parseGivenQuantity(text: string): Quantity {
  // Nearly all are too short to be past them.
  return text.length > MAX_QUANTITY_DIGITS || /\d{3}$/.test(text) ? read(text, 0) : parseQuantity(text);
}

function read(text: string, mostDerived = MAX_DERIVED_DIGITS): Quantity {
  const refuse = (why: string): never => {
    throw new InputError(`Cannot parse quantity ${quoteStart(text)}: ${why}`);
  };
  if (text === "") refuse("it is empty");
  const [, sign, digits, fraction = "", suffix] = SYNTAX.exec(text)!;
  const { format, exponent } = readSuffix(suffix) ?? refuse("unknown suffix");
  const length = digits.length + fraction.length;
  if (length + Math.abs(exponent) > mostDerived) {
    if (length > MAX_QUANTITY_DIGITS) refuse(`more than ${MAX_QUANTITY_DIGITS} digits`);
    if (Math.abs(exponent) > MAX_QUANTITY_EXPONENT) refuse(`the exponent is beyond ${MAX_QUANTITY_EXPONENT}`);
  }

  const whole = digits.replace(/^0+/, "") || "0";
  const mantissa = BigInt(whole + fraction) << (format === "binary" ? BigInt(exponent) : 0n);
  const power = 9 - fraction.length + (format === "binary" ? 0 : exponent);
  let nanos = power >= 0 ? mantissa * 10n ** BigInt(power) : divideUp(mantissa, 10n ** BigInt(-power));
  if (format === "binary" && nanos > LARGEST_BINARY) nanos = LARGEST_BINARY;
  return {
    nanos: sign === "-" ? -nanos : nanos,
    format: format === "binary" && nanos > 0n && nanos < UNIT ? "decimal" : format,
    written: looksCanonical(whole, fraction, format, exponent) ? text : undefined,
  };
}

export function hasKnownSuffix(text: string): boolean {
  return readSuffix(SYNTAX.exec(text)![4]) !== undefined;
}

function readSuffix(suffix: string): { format: QuantityFormat; exponent: number } | undefined {
  if (DECIMAL_SUFFIXES.includes(suffix)) {
    return { format: "decimal", exponent: 3 * DECIMAL_SUFFIXES.indexOf(suffix) - 9 };
  }
  if (BINARY_SUFFIXES.includes(suffix)) {
    return { format: "binary", exponent: 10 * BINARY_SUFFIXES.indexOf(suffix) };
  }
  if (/^[eE][+-]?\d+$/.test(suffix)) return { format: "exponent", exponent: Number(suffix.slice(1)) };
}

/** Kubernetes' quick guess that text needs no rewriting. It lets `1.500` and `+1` through as they are. */
function looksCanonical(whole: string, fraction: string, format: QuantityFormat, exponent: number): boolean {
  if (format === "binary") {
    return fraction === "" && whole.length + Math.floor(exponent * 0.3) <= 14 && Number(whole) % 8 !== 0;
  }
  const [digits, scale] = [whole + fraction, exponent - fraction.length];
  return digits.length <= 18 && scale >= -9 && scale % 3 === 0 && !digits.endsWith("000") &&
    digits[0] !== "0";
}

/** Division that rounds away from zero. */
function divideUp(amount: bigint, divisor: bigint): bigint {
  return (amount + (amount < 0n ? 1n - divisor : divisor - 1n)) / divisor;
}

/** The text that Kubernetes prints: no fraction, and the largest suffix that loses nothing. */
export function formatQuantity({ nanos, format, written }: Quantity): string {
  if (written !== undefined) return written;
  if (nanos === 0n) return "0";
  if (format === "binary" && nanos % UNIT === 0n && (nanos < 0n ? -nanos : nanos) >= 1024n * UNIT) {
    const [amount, steps] = factorOut(nanos / UNIT, 1024n, BINARY_SUFFIXES.length - 1);
    return amount + BINARY_SUFFIXES[steps];
  }
  const most = format === "exponent" ? Infinity : DECIMAL_SUFFIXES.length - 1;
  const [amount, steps] = factorOut(nanos, 1000n, most);
  if (format !== "exponent") return amount + DECIMAL_SUFFIXES[steps];
  return steps === 3 ? String(amount) : `${amount}e${3 * steps - 9}`;
}

function factorOut(amount: bigint, base: bigint, most: number): [bigint, number] {
  let steps = 0;
  for (; steps < most && amount % base === 0n; steps++) amount /= base;
  return [amount, steps];
}

/** A sum prints in the format of its first term that is not zero. */
export function addQuantities(a: Quantity, b: Quantity): Quantity {
  return { nanos: a.nanos + b.nanos, format: a.nanos === 0n ? b.format : a.format };
}

export function subtractQuantities(a: Quantity, b: Quantity): Quantity {
  return addQuantities(a, { nanos: -b.nanos, format: b.format });
}

export function compareQuantities(a: Quantity, b: Quantity): number {
  return a.nanos < b.nanos ? -1 : a.nanos > b.nanos ? 1 : 0;
}

/** Resource lists are stored rounded up to a thousandth. */
export function roundUpToMilli(quantity: Quantity): Quantity {
  if (quantity.nanos % MILLI === 0n) return quantity;
  return { nanos: divideUp(quantity.nanos, MILLI) * MILLI, format: quantity.format };
}

/** Thousandths, rounded up. */
export function toMillis({ nanos }: Quantity): number {
  return Number(divideUp(nanos, MILLI));
}

/** Whole units, rounded up. */
export function toUnits({ nanos }: Quantity): number {
  return Number(divideUp(nanos, UNIT));
}

export function fromMillis(millis: number, format: QuantityFormat = "decimal"): Quantity {
  return { nanos: BigInt(Math.round(millis)) * MILLI, format };
}

export function fromUnits(units: number, format: QuantityFormat = "decimal"): Quantity {
  return { nanos: BigInt(Math.round(units)) * UNIT, format };
}
