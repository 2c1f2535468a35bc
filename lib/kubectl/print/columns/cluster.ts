/** The columns of nodes, namespaces, services, configuration and events. */
import { conditionOf } from "../../../api/metadata.ts";
import type { Event, Node, Service } from "../../../api/types.ts";
import { ageSince } from "../age.ts";
import { AGE, type Column, column, type ColumnsByKind, formatLabels, NAME, NONE, wide } from "./column.ts";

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

function externalAddress({ spec = {} }: Service): string {
  if (spec.type === "ExternalName") return spec.externalName ?? "";
  return spec.externalIPs?.join(",") || (spec.type === "LoadBalancer" ? "<pending>" : NONE);
}

function servicePorts({ spec }: Service): string {
  return spec?.ports?.map(({ port, nodePort, protocol }) =>
    `${port}${nodePort ? `:${nodePort}` : ""}/${protocol}`
  )
    .join(",") || NONE;
}

/** An Event from a manifest may lack any field. */
export const EVENT_COLUMNS: Column<Partial<Event>>[] = [
  column("LAST SEEN", (event, now) => ageSince(event.lastTimestamp ?? event.firstTimestamp, now)),
  column("TYPE", ({ type }) => type),
  column("REASON", ({ reason }) => reason),
  column(
    "OBJECT",
    ({ involvedObject: about }) => [about?.kind?.toLowerCase(), about?.name].filter(Boolean).join("/"),
  ),
  wide("SUBOBJECT", ({ involvedObject }) => involvedObject?.fieldPath),
  wide("SOURCE", ({ source }) => source?.component),
  column("MESSAGE", ({ message }) => message?.trim()),
  wide("FIRST SEEN", ({ firstTimestamp }, now) => ageSince(firstTimestamp, now)),
  wide("COUNT", ({ count }) => count ?? 1),
  wide("NAME", ({ metadata }) => metadata?.name),
];

/** `5m`, or for an event that repeated, `10s (x3 over 5m)`. */
export function eventAge({ count, firstTimestamp, lastTimestamp }: Event, now: number): string {
  const first = ageSince(firstTimestamp, now);
  return count > 1 ? `${ageSince(lastTimestamp, now)} (x${count} over ${first})` : first;
}

export const CLUSTER_COLUMNS: ColumnsByKind = {
  Node: [
    NAME,
    column("STATUS", nodeStatus),
    column("ROLES", nodeRoles),
    AGE,
    column("VERSION", ({ status }) => status?.nodeInfo?.kubeletVersion),
    wide("INTERNAL-IP", address("InternalIP")),
    wide("EXTERNAL-IP", address("ExternalIP")),
    wide("OS-IMAGE", nodeInfo("osImage")),
    wide("KERNEL-VERSION", nodeInfo("kernelVersion")),
    wide("CONTAINER-RUNTIME", nodeInfo("containerRuntimeVersion")),
  ],
  Namespace: [NAME, column("STATUS", ({ status }) => status?.phase ?? ""), AGE],
  RuntimeClass: [NAME, column("HANDLER", ({ handler }) => handler), AGE],
  Service: [
    NAME,
    column("TYPE", ({ spec }) => spec?.type),
    column("CLUSTER-IP", ({ spec }) => spec?.clusterIP || NONE),
    column("EXTERNAL-IP", externalAddress),
    column("PORT(S)", servicePorts),
    AGE,
    wide("SELECTOR", ({ spec }) => formatLabels(spec?.selector)),
  ],
  ConfigMap: [
    NAME,
    column("DATA", ({ data, binaryData }) => Object.keys({ ...data, ...binaryData }).length),
    AGE,
  ],
  Secret: [
    NAME,
    column("TYPE", ({ type }) => type ?? "Opaque"),
    column("DATA", ({ data, stringData }) => Object.keys({ ...data, ...stringData }).length),
    AGE,
  ],
  ServiceAccount: [NAME, column("SECRETS", ({ secrets }) => secrets?.length ?? 0), AGE],
};
