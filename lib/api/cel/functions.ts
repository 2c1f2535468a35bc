/** CEL's functions and those that Kubernetes adds. Models k8s.io/apiserver/pkg/cel/library. */
import { InputError } from "../../base/errors.ts";
import {
  addQuantities,
  compareQuantities,
  hasKnownSuffix,
  parseQuantity,
  type Quantity,
} from "../quantity.ts";
import { equal, includes, order } from "./comparison.ts";
import { findMatches } from "./regex.ts";
import { compareSemvers, parseSemver } from "./semver.ts";
import {
  type CelMap,
  type CelValue,
  fail,
  int64,
  lack,
  type Opaque,
  optional,
  spend,
  typeOf,
} from "./values.ts";

type Q = Opaque & { type: "quantity" };
type V = Opaque & { type: "semver" };
type O = Opaque & { type: "optional" };
type List = CelValue[];

const UNIT = 1_000_000_000n;

export function celQuantity(text: string | number): CelValue {
  return { type: "quantity", quantity: parseQuantity(text) };
}

/** Undefined for text that is no version. */
export function celSemver(text: string, tolerant = false): CelValue | undefined {
  const semver = parseSemver(text, tolerant);
  return semver && { type: "semver", semver };
}

function quantityIn(text: string): CelValue | undefined {
  if (text === "" || !hasKnownSuffix(text)) return undefined;
  try {
    return celQuantity(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return lack(`it reads the quantity ${JSON.stringify(text)}`);
  }
}

function badQuantity(text: string): never {
  fail(
    /^[+-]?\d*\.?\d*[eEinumkKMGTP]*[-+]?\d*$/.test(text) && text !== ""
      ? "unable to parse quantity's suffix"
      : "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'",
  );
}

/** Whether `2000m` is an integer depends on how Go holds it, which a Quantity here does not remember. */
function wholeAmount({ nanos, written }: Quantity): bigint | undefined {
  if (nanos % UNIT !== 0n) return undefined;
  const plain = written !== undefined && /^\d+([kMGT]i?|Ki)?$/.test(written);
  return plain
    ? nanos / UNIT
    : lack("it asks whether a quantity that is not in canonical form is an integer");
}

const plus = (q: Q, nanos: bigint): Q => ({
  type: "quantity",
  quantity: addQuantities(q.quantity, { nanos, format: "decimal" }),
});
const ordered = (a: CelValue, b: CelValue) => order(a, b) ?? lack(`it orders ${typeOf(a)} and ${typeOf(b)}`);
const strings = (list: List) => list.map((x) => typeof x === "string" ? x : lack(`it joins ${typeOf(x)}`));
const subset = (whole: List, part: List) => part.every((item) => includes(whole, item));
const badVersion = (text: string) => lack(`it reads ${JSON.stringify(text)} as a version`);

/** Go counts code points. Where they are not UTF-16 units, or an index is out of range, we do not answer. */
function indexed(text: string, ...indexes: bigint[]): string {
  if (/[\u{10000}-\u{10ffff}]/u.test(text)) lack("it indexes a string with characters beyond U+FFFF");
  const outside = indexes.find((index) => index < 0 || index > text.length);
  return outside === undefined ? text : fail(`index out of range: ${outside}`);
}

function split(text: string, separator: string, most = -1n): string[] {
  const parts = separator === "" ? [...text] : text.split(separator);
  if (most < 0 || most >= parts.length) return parts;
  const kept = Number(most) - 1;
  return most === 0n ? [] : [...parts.slice(0, kept), parts.slice(kept).join(separator)];
}

function replace(text: string, old: string, fresh: string, most = -1n): string {
  if (old === "") lack("it replaces the empty string");
  const parts = split(text, old, most < 0 ? most : most + 1n);
  spend(parts.length * fresh.length / 10);
  return parts.join(fresh);
}

function join(list: List, separator = ""): string {
  spend(strings(list).reduce((length, text) => length + text.length + separator.length, 0) / 10);
  return list.join(separator);
}

function format(template: string, values: List): string {
  let next = 0;
  return template.replace(/%.?/gs, (verb) => {
    if (verb === "%%") return "%";
    const value = values[next++];
    const plain = typeof value === "bigint" ? /[sd]/ : ["string", "boolean"].includes(typeof value) && /s/;
    if (!plain || !plain.test(verb)) lack(`it formats with ${verb}`);
    spend(String(value).length / 10);
    return String(value);
  });
}

function sum(list: List): CelValue {
  if (list.every((x) => typeof x === "bigint")) return list.reduce((a, b) => int64(a + b), 0n);
  return list.every((x) => typeof x === "number")
    ? list.reduce((a, b) => a + b)
    : lack("it sums mixed values");
}

function extreme(name: string, sign: number, list: List): CelValue {
  if (list.length === 0) fail(`${name} called on empty list`);
  return list.reduce((best, item) => sign * ordered(item, best) > 0 ? item : best);
}

function toBool(text: string): boolean {
  if (/^(1|t|T|true|True|TRUE)$/.test(text)) return true;
  return /^(0|f|F|false|False|FALSE)$/.test(text) ? false : unconverted("bool");
}

function unconverted(type: string): never {
  fail(`type conversion error from 'string' to '${type}'`);
}

/** By signature. A method starts with a dot, and takes its receiver first. `*` is any type. */
export const FUNCTIONS: Record<string, (...args: never[]) => CelValue> = {
  "dyn(*)": (x: CelValue) => x,
  "type(*)": (x: CelValue) => ({ type: "type", name: typeOf(x) }),
  "bool(bool)": (x: boolean) => x,
  "bool(string)": toBool,
  "int(int)": (x: bigint) => x,
  "int(double)": (x: number) => Math.abs(x) < 2 ** 63 ? BigInt(Math.trunc(x)) : fail("integer overflow"),
  "int(string)": (x: string) =>
    /^[+-]?\d+$/.test(x) && BigInt.asIntN(64, BigInt(x)) === BigInt(x) ? BigInt(x) : unconverted("int"),
  "double(double)": Number,
  "double(int)": Number,
  "double(string)": (x: string) =>
    /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d\d?)?$/i.test(x)
      ? Number(x)
      : /^[+-]?(inf|nan|0x|[\d.]+e)/i.test(x)
      ? lack(`it reads ${JSON.stringify(x)} as a double`)
      : unconverted("double"),
  "string(string)": String,
  "string(int)": String,
  "string(bool)": String,
  "string(double)": (x: number) =>
    Math.abs(x) >= 1e-4 && Math.abs(x) < 1e6 || Object.is(x, 0)
      ? String(x)
      : lack(`it prints the double ${x}`),
  "size(string)": (x: string) => BigInt([...x].length),
  "size(list)": (x: List) => BigInt(x.length),
  "size(map)": (x: CelMap) => BigInt(x.size),
  ".size(string)": (x: string) => BigInt([...x].length),
  ".size(list)": (x: List) => BigInt(x.length),
  ".size(map)": (x: CelMap) => BigInt(x.size),

  ".contains(string,string)": (s: string, part: string) => s.includes(part),
  ".startsWith(string,string)": (s: string, part: string) => s.startsWith(part),
  ".endsWith(string,string)": (s: string, part: string) => s.endsWith(part),
  ".lowerAscii(string)": (s: string) => s.replace(/[A-Z]+/g, (run) => run.toLowerCase()),
  ".upperAscii(string)": (s: string) => s.replace(/[a-z]+/g, (run) => run.toUpperCase()),
  ".trim(string)": (s: string) => /[\x85\ufeff]/.test(s) ? lack("it trims unusual spaces") : s.trim(),
  ".charAt(string,int)": (s: string, at: bigint) => indexed(s, at).charAt(Number(at)),
  ".indexOf(string,string)": (s: string, part: string) => BigInt(indexed(s).indexOf(part)),
  ".lastIndexOf(string,string)": (s: string, part: string) => BigInt(indexed(s).lastIndexOf(part)),
  ".substring(string,int)": (s: string, from: bigint) => indexed(s, from).slice(Number(from)),
  ".substring(string,int,int)": (s: string, from: bigint, to: bigint) =>
    from > to
      ? fail(`invalid substring range. start: ${from}, end: ${to}`)
      : indexed(s, from, to).slice(Number(from), Number(to)),
  ".split(string,string)": split,
  ".split(string,string,int)": split,
  ".replace(string,string,string)": replace,
  ".replace(string,string,string,int)": replace,
  ".join(list)": join,
  ".join(list,string)": join,
  ".format(string,list)": format,

  "matches(string,string)": (s: string, pattern: string) => findMatches(s, pattern, 1).length > 0,
  ".matches(string,string)": (s: string, pattern: string) => findMatches(s, pattern, 1).length > 0,
  ".find(string,string)": (s: string, pattern: string) => findMatches(s, pattern, 1)[0] ?? "",
  ".findAll(string,string)": (s: string, pattern: string) => findMatches(s, pattern, -1),
  ".findAll(string,string,int)": (s: string, pattern: string, n: bigint) =>
    findMatches(s, pattern, Number(n)),

  ".isSorted(list)": (list: List) => list.every((item, i) => i === 0 || ordered(list[i - 1], item) <= 0),
  ".sum(list)": sum,
  ".min(list)": (list: List) => extreme("min", -1, list),
  ".max(list)": (list: List) => extreme("max", 1, list),
  ".indexOf(list,*)": (list: List, x: CelValue) => BigInt(list.findIndex((item) => equal(item, x))),
  ".lastIndexOf(list,*)": (list: List, x: CelValue) => BigInt(list.findLastIndex((item) => equal(item, x))),
  "sets.contains(list,list)": subset,
  "sets.equivalent(list,list)": (a: List, b: List) => subset(a, b) && subset(b, a),
  "sets.intersects(list,list)": (a: List, b: List) => a.some((item) => includes(b, item)),

  "optional.of(*)": optional,
  "optional.none()": () => optional(undefined),
  ".hasValue(optional)": (o: O) => o.value !== undefined,
  ".value(optional)": (o: O) => o.value !== undefined ? o.value : fail("optional.none() dereference"),
  ".first(list)": (list: List) => optional(list[0]),
  ".last(list)": (list: List) => optional(list.at(-1)),

  "quantity(string)": (text: string) => quantityIn(text) ?? badQuantity(text),
  "isQuantity(string)": (text: string) => quantityIn(text) !== undefined,
  "sign(quantity)": ({ quantity }: Q) => BigInt(Math.sign(Number(quantity.nanos))),
  ".compareTo(quantity,quantity)": (a: Q, b: Q) => BigInt(compareQuantities(a.quantity, b.quantity)),
  ".isLessThan(quantity,quantity)": (a: Q, b: Q) => a.quantity.nanos < b.quantity.nanos,
  ".isGreaterThan(quantity,quantity)": (a: Q, b: Q) => a.quantity.nanos > b.quantity.nanos,
  ".add(quantity,quantity)": (a: Q, b: Q) => plus(a, b.quantity.nanos),
  ".add(quantity,int)": (a: Q, b: bigint) => plus(a, b * UNIT),
  ".sub(quantity,quantity)": (a: Q, b: Q) => plus(a, -b.quantity.nanos),
  ".sub(quantity,int)": (a: Q, b: bigint) => plus(a, -b * UNIT),
  ".isInteger(quantity)": (q: Q) => wholeAmount(q.quantity) !== undefined,
  ".asInteger(quantity)": (q: Q) => wholeAmount(q.quantity) ?? fail("cannot convert value to integer"),
  ".asApproximateFloat(quantity)": ({ quantity: { nanos } }: Q) =>
    nanos % UNIT === 0n ? Number(nanos / UNIT) : Number(nanos) / 1e6 * 0.001,

  "semver(string)": (text: string) => celSemver(text) ?? badVersion(text),
  "semver(string,bool)": (text: string, tolerant: boolean) => celSemver(text, tolerant) ?? badVersion(text),
  "isSemver(string)": (text: string) => celSemver(text) !== undefined,
  "isSemver(string,bool)": (text: string, tolerant: boolean) => celSemver(text, tolerant) !== undefined,
  ".compareTo(semver,semver)": (a: V, b: V) => BigInt(compareSemvers(a.semver, b.semver)),
  ".isLessThan(semver,semver)": (a: V, b: V) => compareSemvers(a.semver, b.semver) < 0,
  ".isGreaterThan(semver,semver)": (a: V, b: V) => compareSemvers(a.semver, b.semver) > 0,
  ".major(semver)": (v: V) => v.semver.numbers[0],
  ".minor(semver)": (v: V) => v.semver.numbers[1],
  ".patch(semver)": (v: V) => v.semver.numbers[2],
};

/** cel-go words a mismatch differently from one function to the next, and only these are known. */
function refuseCall(name: string, types: string[]): never {
  if (name === "size" && /^(int|double|bool|null_type)$/.test(types.join())) fail("no such overload: size");
  if (/^(startsWith|endsWith|contains)$/.test(name) && types.length === 2) fail("no such overload");
  if (/^(quantity|isQuantity)$/.test(name) && /^(int|double|bool)$/.test(types.join())) {
    fail(`no such overload: ${name}(${types})`);
  }
  lack(`it calls ${name}(${types.join(", ")})`);
}

export function callFunction(name: string, args: CelValue[]): CelValue {
  const types = args.map(typeOf);
  const found = FUNCTIONS[`${name}(${types})`] ?? FUNCTIONS[`${name}(${[...types.slice(0, -1), "*"]})`];
  if (found === undefined) refuseCall(name.replace(/^\./, ""), types);
  if (!name.endsWith("size") || types[0] === "string") {
    for (const arg of args) {
      spend(typeof arg === "string" ? arg.length / 10 : Array.isArray(arg) ? arg.length : 0);
    }
  }
  return found(...args as never[]);
}
