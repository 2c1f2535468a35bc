/** Objects to text, exactly as kubectl prints them. Both forms end in a newline. */
import { type Fields, isRecord } from "../base/records.ts";
import { unicodeEscape } from "../base/text.ts";
import { formatString } from "./print_string.ts";

const keysOf = (fields: Fields): string[] => Object.keys(fields).filter((key) => fields[key] !== undefined);

/** Go's encoder escapes what HTML gives a meaning to. */
export function toJson(value: unknown): string {
  return json(value, "\n").replace(/[<>&\u2028\u2029]/g, unicodeEscape) + "\n";
}

function json(value: unknown, newline: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  const inner = newline + "    ";
  const members = isRecord(value)
    ? keysOf(value).sort().map((key) => `${JSON.stringify(key)}: ${json(value[key], inner)}`)
    : (value as unknown[]).map((item) => json(item, inner));
  const [open, close] = isRecord(value) ? "{}" : "[]";
  return members.length === 0 ? open + close : open + inner + members.join("," + inner) + newline + close;
}

export function toYaml(value: unknown): string {
  return (block(value, 0) ?? inline(value, 0, 2)) + "\n";
}

/** A collection with members, whose first line is already indented. Undefined for anything else. */
function block(value: unknown, indent: number): string | undefined {
  const deeper = indent + 2;
  const members = Array.isArray(value)
    ? value.map((item) => `- ${block(item, deeper) ?? inline(item, deeper, deeper)}`)
    : isRecord(value)
    ? keysOf(value).sort(compareKeys).map((key) => pair(key, value[key], indent))
    : [];
  return members.length === 0 ? undefined : members.join("\n" + " ".repeat(indent));
}

function pair(key: string, value: unknown, indent: number): string {
  const label = `${key.includes("\n") ? JSON.stringify(key) : formatString(key, -Infinity, indent)}:`;
  const childIndent = Array.isArray(value) ? indent : indent + 2;
  const child = block(value, childIndent);
  if (child !== undefined) return `${label}\n${" ".repeat(childIndent)}${child}`;
  return `${label} ${inline(value, indent + label.length + 1, indent + 2)}`;
}

function inline(value: unknown, column: number, indent: number): string {
  return typeof value === "string" ? formatString(value, column, indent) : JSON.stringify(value) ?? "null";
}

/** Where two keys part, letters come after all else, and numbers go by size: `a2` before `a10`. */
function compareKeys(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return a.length - b.length;
  const byCode = a.charCodeAt(at) - b.charCodeAt(at);
  const [letterA, letterB] = [a, b].map((key) => Number(/\p{L}/u.test(key[at])));
  if (letterA || letterB) return letterA - letterB || byCode;
  const shared = /\d{0,20}$/.exec(a.slice(0, at))![0];
  const [digitsA, digitsB] = [a, b].map((key) => /^\d*/.exec(key.slice(at))![0]);
  return Number(shared + digitsA) - Number(shared + digitsB) || digitsA.length - digitsB.length || byCode;
}
