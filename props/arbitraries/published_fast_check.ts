/** A plain re-export would make fast-check's whole manual a part of ours, and fail `deno doc --lint` on its gaps. */
import * as fastCheck from "npm:fast-check@4";

/** The fast-check that these arbitraries were made with. */
export const fc: typeof import("npm:fast-check@4") = fastCheck;

/** The types that a property's own helpers need. The rest are in `npm:fast-check@4`. */
export declare namespace fc {
  /**
   * A generator of values that can shrink them.
   * @ignore fast-check documents it.
   */
  type Arbitrary<T> = import("npm:fast-check@4").Arbitrary<T>;
  /**
   * What `fc.property` returns.
   * @ignore fast-check documents it.
   */
  type IProperty<Values> = import("npm:fast-check@4").IProperty<Values>;
}
