/** JavaScript has no compiler to refuse a wrong argument, so each public function does, by its name. */
import { parseQuantity } from "../api/quantity.ts";
import { InputError } from "../base/errors.ts";
import { isRecord } from "../base/records.ts";
import { quoteStart } from "../base/text.ts";

const TESTS = {
  "a string": (value) => typeof value === "string",
  "text or objects": (value) => typeof value === "string",
  "a boolean": (value) => typeof value === "boolean",
  "a function": (value) => typeof value === "function",
  "a number": Number.isFinite,
  "a whole number": Number.isSafeInteger,
  "a quantity": (value) => (typeof value === "string" || Number.isFinite(value)) && isQuantity(String(value)),
  "an array": Array.isArray,
  // A Promise or a Map would pass for an object with no fields.
  "an object": (value) => isRecord(value) && !(Symbol.toStringTag in value),
} satisfies Record<string, (value: unknown) => boolean>;

/** `[shape]` is an array. In a record, a key that ends in `?` is optional, and `*` stands for every key. */
export type Shape = keyof typeof TESTS | [Shape] | { [key: string]: Shape } | ((value: unknown) => Shape);

export const KUBE_OBJECT: Shape = { apiVersion: "a string", kind: "a string" };

export function oneOrMany(shape: Shape): Shape {
  return (value) => Array.isArray(value) ? [shape] : shape;
}

export function textOr(shape: Shape): Shape {
  return (value) => typeof value === "object" && value !== null ? shape : "text or objects";
}

export function wrongArgument(name: string, why: string): InputError {
  return new InputError(`Cannot use the argument ${name}: ${why}`);
}

/** `value` is a record of the arguments by name. */
export function expect(value: unknown, shape: Shape, path = ""): void {
  if (typeof shape === "function") return expect(value, shape(value), path);
  const wanted = typeof shape === "string" ? shape : Array.isArray(shape) ? "an array" : "an object";
  if (!TESTS[wanted](value)) throw wrongArgument(path, `it must be ${wanted}, but is ${describe(value)}`);
  if (Array.isArray(shape)) {
    for (const [index, item] of (value as unknown[]).entries()) expect(item, shape[0], `${path}[${index}]`);
  } else if (typeof shape === "object" && isRecord(value)) {
    for (const [key, part] of Object.entries(shape)) {
      for (const name of key === "*" ? Object.keys(value) : [key.replace("?", "")]) {
        if (value[name] === undefined && key.endsWith("?")) continue;
        expect(value[name], part, path ? `${path}.${name}` : name);
      }
    }
  }
}

function isQuantity(text: string): boolean {
  try {
    return Boolean(parseQuantity(text));
  } catch {
    return false;
  }
}

function describe(value: unknown): string {
  if (typeof value === "string") return quoteStart(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Object(value) !== value) return String(value);
  return `of type ${Object.prototype.toString.call(value).slice("[object ".length, -1)}`;
}
