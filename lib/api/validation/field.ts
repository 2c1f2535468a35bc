/** A place in an object, and the API server's ways of saying what is wrong there. */
import { equal, isRecord } from "../../base/records.ts";
import { compareText, unicodeEscape } from "../../base/text.ts";
import type { FieldError, FieldReason } from "../errors.ts";
import type { TextRule } from "./names.ts";

const WORDS: Record<FieldReason, string> = {
  Duplicate: "Duplicate value",
  Forbidden: "Forbidden",
  InternalError: "Internal error",
  Invalid: "Invalid value",
  NotFound: "Not found",
  NotSupported: "Unsupported value",
  Required: "Required value",
  TooLong: "Too long",
  TooMany: "Too many",
  TypeInvalid: "Invalid value",
};

/** A field's path is spelt out only when there is something to report, since most objects are valid. */
export class Field {
  constructor(
    readonly errors: FieldError[] = [],
    private parent?: Field,
    private step: string | number = "",
  ) {}

  get path(): string {
    const above = this.parent?.path ?? "";
    if (typeof this.step === "number") return `${above}[${this.step}]`;
    return above === "" || this.step.startsWith("[") ? above + this.step : `${above}.${this.step}`;
  }

  /** A field by name, or an item by index. */
  at(step: string | number): Field {
    return new Field(this.errors, this, step);
  }

  /** An entry of a map. */
  key(key: string): Field {
    return this.at(`[${key}]`);
  }

  /** A warning, which has no set form. */
  report(message: string): void {
    this.errors.push({ path: this.path, message });
  }

  fault(reason: FieldReason, detail?: string, data: Pick<FieldError, "value" | "hingesOn"> = {}): void {
    const message = [WORDS[reason], "value" in data && show(data.value), detail].filter(Boolean).join(": ");
    this.errors.push({ path: this.path, message, reason, ...data });
  }

  required(detail?: string): void {
    this.fault("Required", detail);
  }

  forbidden(detail: string): void {
    this.fault("Forbidden", detail);
  }

  invalid(value: unknown, detail: string, hingesOn?: FieldError["hingesOn"]): void {
    this.fault("Invalid", detail, { value, hingesOn });
  }

  duplicate(value: unknown, detail?: string): void {
    this.fault("Duplicate", detail, { value });
  }

  /** `supported` is the list as the message has it. */
  unsupported(value: unknown, supported: string): void {
    this.fault("NotSupported", `supported values: ${supported}`, { value });
  }

  /** Reports an `id` that `seen` already holds, quoting `value`, and adds it. */
  unique(id: string, seen: Set<string>, value: unknown = id, detail?: string): void {
    if (seen.has(id)) this.duplicate(value, detail);
    seen.add(id);
  }

  oneOf(value: string | undefined, supported: string[]): void {
    if (!supported.includes(value ?? "")) this.unsupported(value ?? "", supported.map(show).join(", "));
  }

  optionalOneOf(value: string | undefined, ...supported: string[]): void {
    this.oneOf(value ?? supported[0], supported);
  }

  requiredOneOf(value: string | undefined, supported: string[]): void {
    if (value) this.oneOf(value, supported);
    else this.required();
  }

  obeys(text: string | undefined, rule: TextRule): void {
    const problems = rule(text ?? "");
    for (let i = 0; i < problems.length; i++) this.invalid(text ?? "", problems[i]);
  }

  requiredAndObeys(text: string | undefined, rule: TextRule): void {
    if (text) this.obeys(text, rule);
    else this.required();
  }

  /** A list of texts, each under its index. */
  eachObeys(texts: string[] | undefined, rule: TextRule): void {
    this.each(texts, (text, item) => item.obeys(text, rule));
  }

  atMost(value: number, most: number): void {
    if (value > most) this.invalid(value, `must be less than or equal to ${most}`);
  }

  notNegative(value: number | undefined): void {
    if (value !== undefined && value < 0) this.invalid(value, "must be greater than or equal to 0");
  }

  /** The API server spells the bound both ways. */
  positive(value: number | undefined, zero: "0" | "zero" = "0"): void {
    if (value !== undefined && value <= 0) this.invalid(value, `must be greater than ${zero}`);
  }

  between(value: number, least: number, most: number): void {
    if (value < least || value > most) this.invalid(value, `must be between ${least} and ${most}, inclusive`);
  }

  immutable(value: unknown, old: unknown): void {
    if (!equal(value, old)) this.invalid(value, "field is immutable");
  }

  each<T>(items: T[] | undefined, check: (item: T, field: Field, index: number) => void): void {
    for (let i = 0; items && i < items.length; i++) check(items[i], this.at(i), i);
  }
}

/** Strings are quoted as Go quotes them; the rest is JSON. */
export function show(value: unknown): string {
  const json = JSON.stringify(value ?? null, inGoOrder);
  if (typeof value !== "string") return json.replace(/[<>&]/g, unicodeEscape);
  return json.replace(/\\\\|\\u00([01].)/g, (all, hex) => hex ? `\\x${hex}` : all);
}

/** Go prints labels in the order of their keys, and a selector's fields in the order of their declaration. */
function inGoOrder(key: string, value: unknown): unknown {
  if (!isRecord(value) || "LocalhostProfile" in value) return value;
  if ("matchExpressions" in value) return { matchLabels: value.matchLabels, ...value };
  if (key !== "" && key !== "matchLabels") {
    return "operator" in value ? { key: value.key, operator: value.operator, ...value } : value;
  }
  const entries = Object.entries(value);
  const isMap = entries.every(([, item]) => typeof item === "string");
  return isMap ? Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b))) : value;
}
