/** A plain re-export would make fast-check's whole manual a part of ours, and fail `deno doc --lint` on its gaps. */
import * as fastCheck from "npm:fast-check@4";

/** The fast-check that these arbitraries were made with. */
export const fc: typeof import("npm:fast-check@4") = fastCheck;

/** The types that a property's own helpers need. The rest are in `npm:fast-check@4`. */
export declare namespace fc {
  /** A generator of values that can shrink them. */
  type Arbitrary<T> = ReturnType<typeof fc.noBias<T>>;
  /** What `fc.property` returns. */
  type IProperty<Values extends [unknown, ...unknown[]]> = ReturnType<typeof fc.property<Values>>;
}
