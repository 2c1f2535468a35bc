/** The columns of quotas, budgets and priorities. */
import type { ResourceQuota } from "../../../api/types.ts";
import { own, sortedEntries } from "../../../base/records.ts";
import { AGE, column, type ColumnsByKind, NAME } from "./column.ts";

const quotaUse = (limits: boolean) => ({ status }: ResourceQuota): string =>
  sortedEntries(status?.hard).filter(([resource]) => resource.startsWith("limits.") === limits)
    .map(([resource, hard]) => `${resource}: ${own(status?.used, resource) ?? 0}/${hard}`).join(", ");

export const POLICY_COLUMNS: ColumnsByKind = {
  ResourceQuota: [
    NAME,
    column("REQUEST", quotaUse(false)),
    column("LIMIT", quotaUse(true)),
    AGE,
  ],
  PodDisruptionBudget: [
    NAME,
    column("MIN AVAILABLE", ({ spec }) => spec?.minAvailable ?? "N/A"),
    column("MAX UNAVAILABLE", ({ spec }) => spec?.maxUnavailable ?? "N/A"),
    column("ALLOWED DISRUPTIONS", ({ status }) => status?.disruptionsAllowed ?? 0),
    AGE,
  ],
  PriorityClass: [
    NAME,
    column("VALUE", ({ value }) => value ?? 0),
    column("GLOBAL-DEFAULT", ({ globalDefault }) => globalDefault ?? false),
    AGE,
    column("PREEMPTIONPOLICY", ({ preemptionPolicy }) => preemptionPolicy),
  ],
};
