/** Fills in a rule's templates: `$(...)` in any text, and `$each`, `$as`, `$let`, `$if` and `$merge` in a mapping. */
import { InputError } from "../../base/errors.ts";
import { asFields, type Fields, goText, isRecord } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";
import { evaluate, type Scope, splitText, unknown, wrongType } from "./expression.ts";
import { isSet, merge, pathTo, trace, type Traced } from "./traced.ts";

const DIRECTIVES = ["$each", "$as", "$let", "$if", "$merge"];
const MOST_ROUNDS = 1000;
const MOST_STEPS = 1_000_000;

/** `path` is the template's place in the rule. A dry run takes every branch once, to find the rule's own faults. */
export type Fill = (template: unknown, scope: Scope, path: string) => Traced;

export function filler(rule: Document, isDryRun = false): Fill {
  let steps = 0;

  function fill(template: unknown, scope: Scope, path: string): Traced {
    return at(path, () => {
      if (++steps > MOST_STEPS) throw new InputError("the rule makes too much");
      if (typeof template === "string") return fillText(template, scope);
      if (Array.isArray(template)) {
        return { value: template.flatMap((_, i) => itemsOf(template, i, scope, path)) };
      }
      if (!isRecord(template)) return trace(template);
      if (!("$each" in template)) return fillMapping(template, scope, path);
      const name = goText(template.$as ?? "item");
      const rounds = roundsOf(fill(template.$each, scope, pathTo(path, "$each")));
      const made = rounds.map((item, index) =>
        fillMapping(template, new Map(scope).set(name, item).set("index", trace(index)), path)
      );
      return { value: made.filter(({ value }) => value !== undefined) };
    });
  }

  /** An item that gives a list stands for that list's items. */
  function itemsOf(list: unknown[], index: number, scope: Scope, path: string): Traced[] {
    const item = fill(list[index], scope, pathTo(path, index));
    return Array.isArray(item.value) ? item.value : item.value === undefined ? [] : [item];
  }

  function roundsOf(over: Traced): Traced[] {
    const { value = 0 } = over;
    if (isDryRun) return [{}];
    if (Array.isArray(value)) return value;
    if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= MOST_ROUNDS) {
      return Array.from({ length: value }, (_, index) => ({ value: index }));
    }
    throw wrongType(over, `a list, or a whole number up to ${MOST_ROUNDS}`);
  }

  function fillMapping(template: Fields, outer: Scope, path: string): Traced {
    const scope = new Map(outer);
    for (const [name, value] of Object.entries(asFields(template.$let))) {
      scope.set(name, fill(value, scope, pathTo(pathTo(path, "$let"), name)));
    }
    if ("$if" in template && !isSet(fill(template.$if, scope, pathTo(path, "$if"))) && !isDryRun) return {};
    const value = new Map<string, Traced>();
    for (const [key, field] of Object.entries(template)) {
      const rulePath = pathTo(path, key);
      if (!key.startsWith("$")) value.set(key, { ...fill(field, scope, rulePath), rulePath });
      else at(rulePath, () => checkDirective(key, field));
    }
    if (!Array.isArray(template.$merge)) return { value };
    const layers = template.$merge.map((layer, i) => fill(layer, scope, pathTo(pathTo(path, "$merge"), i)));
    return [...layers, ...value.size > 0 ? [{ value }] : []].reduce(merge, {});
  }

  function at<T>(path: string, work: () => T): T {
    try {
      return work();
    } catch (error) {
      const fault = error instanceof RangeError ? new InputError("it is nested too deeply") : error;
      if (!(fault instanceof InputError) || fault.line !== undefined) throw fault;
      throw ruleFault(rule, path, fault.detail);
    }
  }

  return fill;
}

export function ruleFault(rule: Document, path: string, message: string): InputError {
  return new InputError(`${path}: ${message}`, { file: rule.file, line: rule.lineOf(path) });
}

function checkDirective(key: string, value: unknown): void {
  if (!DIRECTIVES.includes(key)) unknown("directive", key, DIRECTIVES);
  if (key === "$merge" && !Array.isArray(value)) throw new InputError("must be a list");
  if (key === "$as" && typeof value !== "string") throw new InputError("must be a name");
  if (key === "$let" && !isRecord(value)) throw new InputError("must be a mapping");
  if (key === "$if" && typeof value === "string" && !value.includes("$(")) {
    throw new InputError("must be an expression, as in $(spec.enabled)");
  }
}

/** An expression alone gives its value whole. Text around a value that is not set is not set either. */
function fillText(text: string, scope: Scope): Traced {
  const parts = splitText(text).map((part) => typeof part === "string" ? trace(part) : evaluate(part, scope));
  if (parts.length === 1) return parts[0];
  const whole = parts.find(({ value }) => typeof value === "object");
  if (whole) throw wrongType(whole, "a string or a number");
  return parts.some(({ value }) => value === undefined)
    ? {}
    : trace(parts.map(({ value }) => value).join(""));
}
