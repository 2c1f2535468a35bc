/** A quota's refusal, as rules that point at its limits. */
import { formatQuantity, parseQuantity, subtractQuantities } from "../api/quantity.ts";
import { cite, type Rule } from "../api/rules.ts";
import type { KubeObject, ResourceQuota } from "../api/types.ts";
import type { QuotaRefusal } from "./quota.ts";

export function quotaRules({ kind }: KubeObject, quota: ResourceQuota, refusal: QuotaRefusal): Rule[] {
  const { name, namespace } = quota.metadata;
  const limits = (rows: { resource: string }[]): Rule["by"] =>
    rows.map(({ resource }) => cite(quota, `spec.hard[${resource}]`));
  if (refusal.unspecified.length > 0) {
    const text = `ResourceQuota ${name} limits ${
      refusal.unspecified.map(({ resource }) => resource).join(", ")
    }, ` +
      `so every container in namespace ${namespace} must state an amount, or get one from a LimitRange.`;
    return [{ id: "quota.unspecified", text, by: limits(refusal.unspecified) }];
  }
  const shortfalls = refusal.exceeded.map(({ resource, requested, used, limited }) => {
    const left = subtractQuantities(parseQuantity(limited), parseQuantity(used));
    return `${requested} of ${resource}, with ${
      left.nanos > 0n ? formatQuantity(left) : "none"
    } of ${limited} left`;
  });
  const text = `ResourceQuota ${name} caps the total of namespace ${namespace}. ` +
    `One more ${kind} needs ${shortfalls.join(", and ")}.`;
  return [{ id: "quota.exceeded", text, by: limits(refusal.exceeded) }];
}
