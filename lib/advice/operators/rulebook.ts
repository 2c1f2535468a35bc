/** Finds the rule for a custom kind. A shipped rule is text until the input has a resource of its group. */
import { entry } from "../../base/records.ts";
import { readDocuments } from "../../manifest/documents.ts";
import { ANY_KIND, type OperatorRule, readRules } from "./rule.ts";
import { ANY_TEMPLATE } from "./shipped/any_template.ts";
import { ARGO_ROLLOUTS } from "./shipped/argo_rollouts.ts";
import { CLOUDNATIVE_PG } from "./shipped/cloudnative_pg.ts";
import { KEDA } from "./shipped/keda.ts";
import { PROMETHEUS } from "./shipped/prometheus.ts";
import { STRIMZI } from "./shipped/strimzi.ts";

/** By API group. */
export const SHIPPED: ReadonlyMap<string, string> = new Map([
  ["monitoring.coreos.com", PROMETHEUS],
  ["argoproj.io", ARGO_ROLLOUTS],
  ["postgresql.cnpg.io", CLOUDNATIVE_PG],
  ["kafka.strimzi.io", STRIMZI],
  ["keda.sh", KEDA],
  [ANY_KIND, ANY_TEMPLATE],
]);

const parsed = new Map<string, OperatorRule[]>();

export function shippedRules(group: string): OperatorRule[] {
  const text = SHIPPED.get(group);
  return text
    ? entry(parsed, group, () => readRules(readDocuments(text, { file: `rules for ${group}` })))
    : [];
}

/** The user's last rule for a kind wins over earlier ones, and over the shipped one. */
export function ruleFor(kind: string, group: string, own: readonly OperatorRule[]): OperatorRule | undefined {
  const find = (id: string, shelf: string): OperatorRule | undefined =>
    own.findLast((rule) => rule.for === id) ?? shippedRules(shelf).find((rule) => rule.for === id);
  const rule = find(`${kind}.${group}`, group) ?? find(ANY_KIND, ANY_KIND);
  return rule?.enabled === false ? undefined : rule;
}
