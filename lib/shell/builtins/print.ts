/** Commands that make text: echo, printf and seq. */
import { InputError } from "../../base/errors.ts";
import { UsageError } from "../../kubectl/framework/command.ts";
import type { Shell } from "../programs.ts";
import { padNumber } from "../script/braces.ts";
import { MAX_SEQUENCE } from "../script/limits.ts";
import { parseOptions, wholeNumber } from "./builtin.ts";
import { unescape } from "../../manifest/script/escapes.ts";

export function echo(words: string[], { out }: Shell): void {
  let first = 0;
  while (/^-[neE]+$/.test(words[first] ?? "")) first++;
  const options = words.slice(0, first).join("");
  const text = words.slice(first).join(" ");
  const escapes = options.lastIndexOf("e") > options.lastIndexOf("E");
  out((escapes ? unescape(text, "echo") : text) + (options.includes("n") ? "" : "\n"));
}

const CONVERSION = /%([-+0 ]*)(\d{0,4})(?:\.(\d{0,2}))?(.?)|[^%]+/gs;

/** The format is used again for as long as arguments are left. */
export function printf(words: string[], { out }: Shell): void {
  const [format, ...args] = words[0] === "--" ? words.slice(1) : words;
  if (format === undefined || words[0] === "-v") throw new UsageError("usage: printf FORMAT [ARGUMENT...]");
  let used = 0;
  const fill = (whole: string, flags?: string, width?: string, precision?: string, letter = ""): string => {
    if (flags === undefined) return unescape(whole, "format");
    if (letter === "%") return "%";
    const isNumber = !"sbc".includes(letter);
    const plain = convert(
      letter,
      args[used++] ?? "",
      precision === undefined ? undefined : Number(precision),
    );
    const text = isNumber && flags.includes("+") && !plain.startsWith("-") ? `+${plain}` : plain;
    if (flags.includes("-")) return text.padEnd(Number(width));
    return isNumber && flags.includes("0") ? padNumber(text, Number(width)) : text.padStart(Number(width));
  };
  do out(format.replace(CONVERSION, fill)); while (used > 0 && used < args.length);
}

const RADIXES = new Map([["d", 10], ["i", 10], ["u", 10], ["x", 16], ["o", 8]]);

function convert(letter: string, arg: string, precision: number | undefined): string {
  if (letter === "s") return arg.slice(0, precision);
  if (letter === "b") return unescape(arg, "echo");
  if (letter === "c") return arg.slice(0, 1);
  if (letter === "f" && Number.isFinite(Number(arg))) return Number(arg).toFixed(precision ?? 6);
  if (letter !== "f" && !RADIXES.has(letter)) throw new UsageError(`%${letter} is not supported`);
  if (!/^\s*([-+]?\d+)?$/.test(arg)) throw new InputError(`${arg}: invalid number`);
  return padNumber(BigInt(arg).toString(RADIXES.get(letter)), precision ?? 0);
}

export function seq(words: string[], { out }: Shell): void {
  const negative = words.findIndex((word) => /^-\d/.test(word));
  const { args, flags } = parseOptions(
    negative < 0 ? words : words.toSpliced(negative, 0, "--"),
    "w/equal-width s/separator:",
  );
  const numbers = args.map(wholeNumber);
  const last = numbers.pop();
  const [first = 1, step = 1] = numbers;
  if (last === undefined || step === 0 || args.length > 3) {
    throw new UsageError("usage: seq [FIRST [STEP]] LAST");
  }
  const length = Math.floor((last - first) / step) + 1;
  if (length > MAX_SEQUENCE) throw new UsageError(`cannot count more than ${MAX_SEQUENCE} numbers`);
  const width = flags.boolean("equal-width") ? Math.max(String(first).length, args.at(-1)!.length) : 0;
  const items = Array.from({ length }, (_, index) => padNumber(String(first + index * step), width));
  if (items.length > 0) out(items.join(flags.string("separator") ?? "\n") + "\n");
}
