/** CEL's operators on values, with cel-go's errors. */
import { equal, includes, order } from "./comparison.ts";
import type { Tree } from "./syntax.ts";
import {
  type CelValue,
  fail,
  Failure,
  int64,
  isNumeric,
  isOpaque,
  lack,
  optional,
  spend,
  typeOf,
} from "./values.ts";

export const NO_OVERLOAD = "no such overload";

/** A field, an entry or an item; undefined if there is none. */
export function member(of: CelValue, key: CelValue): CelValue | undefined {
  if (typeof key === "number" || typeof key === "object") lack(`it indexes by ${typeOf(key)}`);
  if (isOpaque(of, "optional")) return of.value === undefined ? undefined : member(of.value, key);
  if (of instanceof Map) return of.get(key);
  if (!Array.isArray(of)) return undefined;
  return typeof key === "bigint" ? of[Number(key)] : fail(`unsupported index type '${typeOf(key)}' in list`);
}

export function select(of: CelValue, key: CelValue, { input, start, end }: Tree): CelValue {
  const found = member(of, key);
  if (isOpaque(of, "optional")) return optional(found);
  if (found !== undefined) return found;
  const message = `${Array.isArray(of) ? "index out of bounds" : "no such key"}: ${key}`;
  throw new Failure("error", message, input.slice(start, end));
}

export function binary(operator: string, a: CelValue, b: CelValue): CelValue {
  if (operator === "==" || operator === "!=") return equal(a, b) === (operator === "==");
  if (operator === "in") {
    return Array.isArray(b)
      ? includes(b, a)
      : b instanceof Map
      ? member(b, a) !== undefined
      : fail(NO_OVERLOAD);
  }
  if (/[<>]/.test(operator)) {
    const sign = order(a, b) ?? mismatch(operator, a, order(a, a) !== undefined);
    return sign === 0 ? operator.endsWith("=") : sign < 0 === operator.startsWith("<");
  }
  if (typeof a === "bigint" && typeof b === "bigint") {
    if (operator === "/") return b === 0n ? fail("division by zero") : int64(a / b);
    if (operator === "%") return b === 0n ? fail("modulus by zero") : a % b;
    return int64(operator === "+" ? a + b : operator === "-" ? a - b : a * b);
  }
  if (typeof a === "number" && typeof b === "number" && operator !== "%") {
    return operator === "+" ? a + b : operator === "-" ? a - b : operator === "*" ? a * b : a / b;
  }
  if (operator !== "+") return mismatch(operator, a, isNumeric(a));
  if (typeof a === "string" && typeof b === "string") return spend((a.length + b.length) / 10), a + b;
  if (Array.isArray(a) && Array.isArray(b)) return spend(a.length + b.length), [...a, ...b];
  return mismatch(operator, a, isNumeric(a) || typeof a === "string" || Array.isArray(a));
}

/** cel-go names the operator only if the left side has no such operator at all. */
function mismatch(operator: string, left: CelValue, hasOperator: boolean): never {
  fail(hasOperator || typeof left === "string" ? NO_OVERLOAD : `${NO_OVERLOAD}: _${operator}_`);
}
