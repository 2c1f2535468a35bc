/** Describes namespaces, and the limits, quotas, budgets and priorities that govern pods. */
import { formatSelector } from "../../../api/matching/selectors.ts";
import { formatQuantity, parseQuantity } from "../../../api/quantity.ts";
import type {
  LimitRange,
  Namespace,
  PodDisruptionBudget,
  PriorityClass,
  ResourceQuota,
} from "../../../api/types.ts";
import { own, sortedEntries } from "../../../base/records.ts";
import { list } from "../../../client/calls.ts";
import { NONE, UNSET } from "../columns/column.ts";
import type { Context } from "./context.ts";
import {
  annotationsField,
  field,
  heading,
  identity,
  indent,
  type Lines,
  optional,
  section,
  table,
} from "./layout.ts";

const LIMIT_HEADERS = [
  "Type",
  "Resource",
  "Min",
  "Max",
  "Default Request",
  "Default Limit",
  "Max Limit/Request Ratio",
];

const SCOPE_HELP: Record<string, string> = {
  Terminating:
    "Matches all pods that have an active deadline. These pods have a limited lifespan on a node before being actively terminated by the system.",
  NotTerminating:
    "Matches all pods that do not have an active deadline. These pods usually include long running pods whose container command is not expected to terminate.",
  BestEffort:
    "Matches all pods that do not have resource requirements set. These pods have a best effort quality of service.",
  NotBestEffort:
    "Matches all pods that have at least one resource requirement set. These pods have a burstable or guaranteed quality of service.",
};

export function describeNamespace(namespace: Namespace, { client }: Context): Lines {
  const quotas = list(client, "ResourceQuota", namespace.metadata.name)
    .map((
      quota,
    ) => [field("Name", quota.metadata.name), quotaLines(quota, ["--------", "---", "---"], "* ")]);
  const ranges = list(client, "LimitRange", namespace.metadata.name);
  return [
    heading(namespace),
    field("Status", namespace.status?.phase),
    "",
    quotas.length === 0 ? "No resource quota." : ["Resource Quotas", indent(quotas)],
    "",
    ranges.length === 0
      ? "No LimitRange resource."
      : ["Resource Limits", limitTable(ranges).map((line) => ` ${line}`)],
  ];
}

export function describeLimitRange(range: LimitRange): Lines {
  return [identity(range), limitTable([range])];
}

function limitTable(ranges: LimitRange[]): string[] {
  const rows = ranges.flatMap(({ spec }) => spec?.limits ?? []).flatMap((item) => {
    const lists = [item.min, item.max, item.defaultRequest, item.default, item.maxLimitRequestRatio];
    const resources = [...new Set(lists.flatMap((list) => Object.keys(list ?? {})))].sort();
    return resources.map((name) => [item.type, name, ...lists.map((list) => own(list, name) ?? "-")]);
  });
  return table(LIMIT_HEADERS, rows);
}

export function describeQuota(quota: ResourceQuota): Lines {
  return [identity(quota), quotaLines(quota, ["--------", "----", "----"], " * ")];
}

function quotaLines({ spec, status }: ResourceQuota, rules: string[], bullet: string): Lines {
  const scopes = spec?.scopes?.toSorted() ?? [];
  const rows = sortedEntries(status?.hard).map(([resource, hard]) => {
    const { nanos } = parseQuantity(own(status?.used, resource) ?? 0);
    return [resource, formatQuantity({ nanos, format: parseQuantity(hard).format }), hard];
  });
  return [
    optional("Scopes", scopes.join(", ")),
    scopes.map((scope) => own(SCOPE_HELP, scope) && bullet + SCOPE_HELP[scope]),
    [["Resource", "Used", "Hard"], rules, ...rows].map((cells) => cells.join("\t")),
  ];
}

export function describeBudget(budget: PodDisruptionBudget): Lines {
  const { spec = {}, status = {} } = budget;
  return [
    identity(budget),
    optional("Min available", spec.minAvailable),
    optional("Max unavailable", spec.maxUnavailable),
    field("Selector", spec.selector ? formatSelector(spec.selector) || NONE : UNSET),
    section(
      "Status",
      indent(
        field("Allowed disruptions", status.disruptionsAllowed ?? 0),
        field("Current", status.currentHealthy ?? 0),
        field("Desired", status.desiredHealthy ?? 0),
        field("Total", status.expectedPods ?? 0),
      ),
    ),
  ];
}

export function describePriorityClass(priorityClass: PriorityClass): Lines {
  return [
    identity(priorityClass),
    field("Value", priorityClass.value ?? 0),
    field("GlobalDefault", priorityClass.globalDefault ?? false),
    field("PreemptionPolicy", priorityClass.preemptionPolicy),
    field("Description", priorityClass.description),
    annotationsField(priorityClass.metadata.annotations),
  ];
}
