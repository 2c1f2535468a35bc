/** Combinators that shrink towards leaving things out. */
import { fc } from "./fast_check.ts";

/** Present about one time in `odds`. */
export function sometimes<T>(value: fc.Arbitrary<T>, odds = 3): fc.Arbitrary<T | undefined> {
  return fc.oneof(
    { withCrossShrink: true },
    { arbitrary: fc.constant(undefined), weight: odds - 1 },
    { arbitrary: value, weight: 1 },
  );
}

export function oneOrTwo<T>(value: fc.Arbitrary<T>): fc.Arbitrary<T[]> {
  return fc.array(value, { minLength: 1, maxLength: 2 });
}

/** Absent about one time in `odds`. */
export function usually<T>(value: fc.Arbitrary<T>, odds = 5): fc.Arbitrary<T | undefined> {
  return fc.option(value, { nil: undefined, freq: odds });
}

/** A valid value, but for about one time in `odds`. */
export function rarelyWrong<T>(valid: fc.Arbitrary<T>, wrong: T, odds = 60): fc.Arbitrary<T> {
  return fc.oneof({ withCrossShrink: true }, { arbitrary: valid, weight: odds - 1 }, {
    arbitrary: fc.constant(wrong),
    weight: 1,
  });
}
