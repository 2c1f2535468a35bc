/**
 * What LimitRanges and ResourceQuotas add or refuse, without the rest of Podlab.
 *
 * @example
 * ```ts
 * import { quotaUsage } from "./quota.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * assertEquals(quotaUsage({ spec: { hard: { pods: 5 } } }, [{ kind: "Pod" }]), { pods: "1" });
 * ```
 *
 * @module
 */
export * from "./lib/public/types.ts";
export * from "./lib/public/quota.ts";
export type { LimitViolation } from "./lib/admission/limit_range_bounds.ts";
export type { QuotaRefusal } from "./lib/admission/quota.ts";
