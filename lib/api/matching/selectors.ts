/** Label selectors: whether they match, and how they print. */
import { own, sortedEntries } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import type { Labels, LabelSelector, Requirement } from "../types.ts";

/** An absent label satisfies NotIn and DoesNotExist, and nothing else. */
export function meetsRequirement(
  { key, operator, values = [] }: Requirement,
  labels: Labels | undefined,
): boolean {
  const value = own(labels, key);
  if (value === undefined) return operator === "NotIn" || operator === "DoesNotExist";
  switch (operator) {
    case "In":
      return values.includes(value);
    case "NotIn":
      return !values.includes(value);
    case "Gt":
    case "Lt": {
      if (values.length !== 1 || !isInt64(value) || !isInt64(values[0])) return false;
      return operator === "Gt" ? BigInt(value) > BigInt(values[0]) : BigInt(value) < BigInt(values[0]);
    }
    default:
      return operator === "Exists";
  }
}

export function isInt64(text: string): boolean {
  return /^[+-]?\d{1,63}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text);
}

/** Whether `labels` holds every pair in `wanted`. */
export function hasLabels(wanted: Labels | undefined, labels: Labels | undefined): boolean {
  for (const key in wanted) if (own(labels, key) !== wanted[key]) return false;
  return true;
}

/** An empty selector matches everything, and a missing one nothing. */
export function matchesSelector(selector: LabelSelector | undefined, labels: Labels | undefined): boolean {
  return selector !== undefined && hasLabels(selector.matchLabels, labels) &&
    (selector.matchExpressions?.every((requirement) => meetsRequirement(requirement, labels)) ?? true);
}

/** The selector that matches what each of several does. */
export function allOf(selectors: (LabelSelector | undefined)[]): LabelSelector | undefined {
  if (selectors.length === 1) return selectors[0];
  if (selectors.includes(undefined)) return undefined;
  const matchExpressions = selectors.flatMap((selector) => [
    ...Object.entries(selector!.matchLabels ?? {}).map(([key, value]) => ({
      key,
      operator: "In",
      values: [value],
    })),
    ...selector!.matchExpressions ?? [],
  ]);
  return { matchExpressions };
}

export function isEmptySelector({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return Object.keys(matchLabels).length === 0 && matchExpressions.length === 0;
}

/** As kubectl prints it: `app=web,tier in (a,b)`. */
export function formatSelector(selector: LabelSelector | undefined): string {
  const parts = [
    ...Object.entries(selector?.matchLabels ?? {}).map(([key, value]) => [key, `${key}=${value}`]),
    ...(selector?.matchExpressions ?? []).map((each) => [each.key, formatRequirement(each)]),
  ];
  return parts.sort(([a], [b]) => compareText(a, b)).map(([, text]) => text).join(",");
}

export function formatRequirement({ key, operator, values = [] }: Requirement): string {
  if (operator === "Exists") return key;
  if (operator === "DoesNotExist") return `!${key}`;
  if (operator === "Gt" || operator === "Lt") return `${key}${operator === "Gt" ? ">" : "<"}${values[0]}`;
  return `${key} ${operator.toLowerCase()} (${values.toSorted().join(",")})`;
}

/** A selector as Go prints it. */
export function goSelector(selector: LabelSelector | undefined): string {
  if (!selector) return "nil";
  const labels = sortedEntries(selector.matchLabels).map(([key, value]) => `${key}: ${value},`).join("");
  const expressions = (selector.matchExpressions ?? []).map(({ key, operator, values = [] }) =>
    `LabelSelectorRequirement{Key:${key},Operator:${operator},Values:[${values.join(" ")}],},`
  ).join("");
  return `&LabelSelector{MatchLabels:map[string]string{${labels}},` +
    `MatchExpressions:[]LabelSelectorRequirement{${expressions}},}`;
}
