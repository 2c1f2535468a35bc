import type { Fields } from "../../base/records.ts";
import type { TypeId } from "../schema/schema.ts";

/** Either fixed values for the fields that are unset, or a function that fills in a decoded struct. */
type Defaulter = Fields | ((struct: never) => void);

/** By the type that each applies to, wherever in an object that type stands. */
export type Defaulters = Record<TypeId, Defaulter>;

/** Sets the fields that are unset. An object in `values` is not copied. */
export function fill(struct: object, values: Fields): void {
  for (const name in values) (struct as Fields)[name] ??= values[name];
}
