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
    column("Request", quotaUse(false)),
    column("Limit", quotaUse(true)),
    AGE,
  ],
  PodDisruptionBudget: [
    NAME,
    column("Min Available", ({ spec }) => String(spec?.minAvailable ?? "N/A")),
    column("Max Unavailable", ({ spec }) => String(spec?.maxUnavailable ?? "N/A")),
    column("Allowed Disruptions", ({ status }) => status?.disruptionsAllowed ?? 0, "integer"),
    AGE,
  ],
  PriorityClass: [
    NAME,
    column("Value", ({ value }) => value ?? 0, "integer"),
    column("Global-Default", ({ globalDefault }) => globalDefault ?? false, "boolean"),
    AGE,
    column("PreemptionPolicy", ({ preemptionPolicy }) => preemptionPolicy),
  ],
};
