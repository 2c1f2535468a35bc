/** The columns of quotas, budgets and priorities. */
import type { PodDisruptionBudget, PriorityClass, ResourceQuota } from "../../../api/types.ts";
import { own, sortedEntries } from "../../../base/records.ts";
import { AGE, type Column, column, NAME } from "./column.ts";

/** For the kinds that the API server has no table for. */
export const CREATED_AT_COLUMNS: Column[] = [
  NAME,
  column("CREATED AT", ({ metadata }) => metadata.creationTimestamp ?? ""),
];

const quotaUse = (limits: boolean) => ({ status }: ResourceQuota): string =>
  sortedEntries(status?.hard).filter(([resource]) => resource.startsWith("limits.") === limits)
    .map(([resource, hard]) => `${resource}: ${own(status?.used, resource) ?? 0}/${hard}`).join(", ");

export const QUOTA_COLUMNS: Column<ResourceQuota>[] = [
  NAME,
  column("REQUEST", quotaUse(false)),
  column("LIMIT", quotaUse(true)),
  AGE,
];

export const BUDGET_COLUMNS: Column<PodDisruptionBudget>[] = [
  NAME,
  column("MIN AVAILABLE", ({ spec }) => spec?.minAvailable ?? "N/A"),
  column("MAX UNAVAILABLE", ({ spec }) => spec?.maxUnavailable ?? "N/A"),
  column("ALLOWED DISRUPTIONS", ({ status }) => status?.disruptionsAllowed ?? 0),
  AGE,
];

export const PRIORITY_CLASS_COLUMNS: Column<PriorityClass>[] = [
  NAME,
  column("VALUE", ({ value }) => value ?? 0),
  column("GLOBAL-DEFAULT", ({ globalDefault }) => globalDefault ?? false),
  AGE,
  column("PREEMPTIONPOLICY", ({ preemptionPolicy }) => preemptionPolicy ?? ""),
];
