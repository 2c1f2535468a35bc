/** Text that is nearly right: sentences of a grammar, and good samples with a few slips of the hand. */
import { fc } from "../../lib/dev_deps.ts";

const STRAY = [..."\0\t\r\n \\\"'`$#%&*-,.:;=!?@|/<>()[]{}0e\u00a0\u2028\ufeffé😀", "\ud800", "__proto__"];

export const words = (text: string): fc.Arbitrary<string> => fc.constantFrom(...text.trim().split(/\s+/));

export const NUMBERS = words("0 1 2 3 -1 -7 007 1.5 .5 1e3 1e999 0x10 2147483648 99999999999999999999 NaN");

/** One choice from each part, in order. */
export function sequence(...parts: (string | fc.Arbitrary<string>)[]): fc.Arbitrary<string> {
  return fc.tuple(...parts.map((part) => typeof part === "string" ? fc.constant(part) : part))
    .map((chosen) => chosen.join(""));
}

export function several(part: fc.Arbitrary<string>, separator = "", maxLength = 4): fc.Arbitrary<string> {
  return fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join(separator));
}

/** Up to three times, a stretch of the text is replaced, doubled or repeated many times, or the rest is lost. */
export function mutated(text: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const slip = fc.record({
    at: fc.noBias(fc.nat(1e6)),
    length: fc.nat(8),
    put: fc.constantFrom("", ...STRAY),
    how: words("replace replace replace double repeat cut"),
  });
  return fc.tuple(text, fc.array(slip, { maxLength: 3 })).map(([sample, slips]) =>
    slips.reduce((text, { at, length, put, how }) => {
      const start = at % (text.length + 1);
      if (how === "cut") return text.slice(0, start);
      const stretch = text.slice(start, start + length);
      const middle = how === "replace" ? put : stretch.repeat(how === "double" ? 2 : 300);
      return text.slice(0, start) + middle + text.slice(start + length);
    }, sample)
  );
}
