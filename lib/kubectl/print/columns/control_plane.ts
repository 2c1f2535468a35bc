/** The columns of what configures the API server itself, and of leases. */
import { conditionOf } from "../../../api/metadata.ts";
import type { Condition, KubeObject } from "../../../api/types.ts";
import { AGE, type Column, column, columnsFor, NAME, NONE } from "./column.ts";

type Conditioned = KubeObject & { status?: { conditions?: Condition[] } };

interface FlowSchema {
  spec?: {
    priorityLevelConfiguration?: { name: string };
    matchingPrecedence?: number;
    distinguisherMethod?: { type: string };
  };
}

type Queuing = Partial<Record<"queues" | "handSize" | "queueLengthLimit", number>>;

interface PriorityLevel {
  spec?: {
    type?: string;
    limited?: { nominalConcurrencyShares?: number; limitResponse?: { queuing?: Queuing } };
  };
}

const queuing = (field: keyof Queuing) => ({ spec }: PriorityLevel): number | string =>
  spec?.limited?.limitResponse?.queuing?.[field] ?? NONE;

function availability(service: Conditioned): string {
  const { status = "Unknown", reason } = conditionOf(service, "Available") ?? {};
  return status !== "True" && reason ? `${status} (${reason})` : status;
}

const WEBHOOKS = columnsFor<{ webhooks?: unknown[] }>(
  NAME,
  column("Webhooks", ({ webhooks }) => webhooks?.length ?? 0, "integer"),
  AGE,
);

export const CONTROL_PLANE_COLUMNS: Record<string, Column[]> = {
  MutatingWebhookConfiguration: WEBHOOKS,
  ValidatingWebhookConfiguration: WEBHOOKS,
  APIService: columnsFor<Conditioned & { spec?: { service?: { namespace: string; name: string } } }>(
    NAME,
    column(
      "Service",
      ({ spec }) => spec?.service ? `${spec.service.namespace}/${spec.service.name}` : "Local",
    ),
    column("Available", availability),
    AGE,
  ),
  Lease: columnsFor<{ spec?: { holderIdentity?: string } }>(
    NAME,
    column("Holder", ({ spec }) => spec?.holderIdentity),
    AGE,
  ),
  FlowSchema: columnsFor<Conditioned & FlowSchema>(
    NAME,
    column("PriorityLevel", ({ spec }) => spec?.priorityLevelConfiguration?.name),
    column("MatchingPrecedence", ({ spec }) => spec?.matchingPrecedence || 1000),
    column("DistinguisherMethod", ({ spec }) => spec?.distinguisherMethod?.type ?? NONE),
    AGE,
    column("MissingPL", (schema) => conditionOf(schema, "Dangling")?.status ?? "?"),
  ),
  PriorityLevelConfiguration: columnsFor<PriorityLevel>(
    NAME,
    column("Type", ({ spec }) => spec?.type),
    column("NominalConcurrencyShares", ({ spec }) => spec?.limited?.nominalConcurrencyShares ?? NONE),
    column("Queues", queuing("queues")),
    column("HandSize", queuing("handSize")),
    column("QueueLengthLimit", queuing("queueLengthLimit")),
    AGE,
  ),
};
