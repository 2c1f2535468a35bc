/** The columns of nodes, namespaces, configuration and events. */
import { conditionOf } from "../../../api/metadata.ts";
import type { Event, Node } from "../../../api/types.ts";
import { ageSince } from "../age.ts";
import { AGE, type Column, column, type ColumnsByKind, NAME, NONE, wide } from "./column.ts";

const ROLE_PREFIX = "node-role.kubernetes.io/";

export function nodeRoles({ metadata }: Node): string {
  const roles = Object.entries(metadata.labels ?? {}).map(([key, value]) =>
    key.startsWith(ROLE_PREFIX) ? key.slice(ROLE_PREFIX.length) : key === "kubernetes.io/role" ? value : ""
  );
  return [...new Set(roles)].filter(Boolean).sort().join(",") || NONE;
}

function nodeStatus(node: Node): string {
  const ready = conditionOf(node, "Ready");
  const health = !ready ? "Unknown" : ready.status === "True" ? "Ready" : "NotReady";
  return node.spec?.unschedulable ? `${health},SchedulingDisabled` : health;
}

const address = (wanted: string) => ({ status }: Node): string =>
  status?.addresses?.find(({ type }) => type === wanted)?.address ?? NONE;
const nodeInfo = (field: string) => ({ status }: Node): string => status?.nodeInfo?.[field] || "<unknown>";

/** An Event from a manifest may lack any field, and one from a newer client has others in their place. */
type AnyEvent = Partial<Event> & {
  eventTime?: string;
  series?: { count?: number; lastObservedTime?: string };
  source?: { host?: string };
  reportingComponent?: string;
  reportingInstance?: string;
};

const firstSeen = (event: AnyEvent): string | undefined => event.firstTimestamp ?? event.eventTime;

function eventSource({ source, reportingComponent, reportingInstance }: AnyEvent): string {
  const instance = source?.host || reportingInstance;
  return `${source?.component || reportingComponent || ""}${instance ? `, ${instance}` : ""}`;
}

export const EVENT_COLUMNS: Column<AnyEvent>[] = [
  column(
    "Last Seen",
    (event, now) => ageSince(event.series?.lastObservedTime ?? event.lastTimestamp ?? firstSeen(event), now),
  ),
  column("Type", ({ type }) => type),
  column("Reason", ({ reason }) => reason),
  column(
    "Object",
    ({ involvedObject: about }) => [about?.kind?.toLowerCase(), about?.name].filter(Boolean).join("/"),
  ),
  wide("Subobject", ({ involvedObject }) => involvedObject?.fieldPath),
  wide("Source", eventSource),
  column("Message", ({ message }) => message?.trim()),
  wide("First Seen", (event, now) => ageSince(firstSeen(event), now)),
  wide("Count", ({ series, count }) => series?.count ?? (count || 1)),
  { ...wide("Name", ({ metadata }) => metadata?.name), format: "name" },
];

/** `5m`, or for an event that repeated, `10s (x3 over 5m)`. */
export function eventAge({ count, firstTimestamp, lastTimestamp }: Event, now: number): string {
  const first = ageSince(firstTimestamp, now);
  return count > 1 ? `${ageSince(lastTimestamp, now)} (x${count} over ${first})` : first;
}

export const CLUSTER_COLUMNS: ColumnsByKind = {
  Node: [
    NAME,
    column("Status", nodeStatus),
    column("Roles", nodeRoles),
    AGE,
    column("Version", ({ status }) => status?.nodeInfo?.kubeletVersion),
    wide("Internal-IP", address("InternalIP")),
    wide("External-IP", address("ExternalIP")),
    wide("OS-Image", nodeInfo("osImage")),
    wide("Kernel-Version", nodeInfo("kernelVersion")),
    wide("Container-Runtime", nodeInfo("containerRuntimeVersion")),
  ],
  Namespace: [NAME, column("Status", ({ status }) => status?.phase ?? ""), AGE],
  RuntimeClass: [NAME, column("Handler", ({ handler }) => handler), AGE],
  ConfigMap: [
    NAME,
    column("Data", ({ data, binaryData }) => Object.keys({ ...data, ...binaryData }).length),
    AGE,
  ],
  Secret: [
    NAME,
    column("Type", ({ type }) => type ?? "Opaque"),
    column("Data", ({ data, stringData }) => Object.keys({ ...data, ...stringData }).length),
    AGE,
  ],
  ServiceAccount: [NAME, column("Secrets", ({ secrets }) => secrets?.length ?? 0), AGE],
};
