/** Finds the pools that Nodes belong to, so that more of them can be made. */
import { amountIn } from "../../api/resources.ts";
import type { KubeObject, Labels, Node, Taint } from "../../api/types.ts";
import { CONTROL_PLANE_ROLE, HOSTNAME_LABEL, ZONE_LABEL } from "../../api/well_known.ts";
import { groupBy, stableJson } from "../../base/records.ts";
import { compareText } from "../../base/text.ts";
import { freeName } from "./plan.ts";
import { asNamePart, type Driver, type Pool, POOL_LABEL, type Zone } from "./pool.ts";

/** The labels that name a node's pool. The first that it has counts. */
const POOL_LABELS = [
  POOL_LABEL,
  "karpenter.sh/nodepool",
  "karpenter.sh/provisioner-name",
  "eks.amazonaws.com/nodegroup",
  "alpha.eksctl.io/nodegroup-name",
  "cloud.google.com/gke-nodepool",
  "kubernetes.azure.com/agentpool",
  "agentpool",
  "kops.k8s.io/instancegroup",
  "doks.digitalocean.com/node-pool",
];

const INSTANCE_TYPE = "node.kubernetes.io/instance-type";

/** Labels that tell one machine, or its place, from another. */
const OWN_LABEL = /(^|[/.-])(hostname|instance-id|node-id|nodeid|zone|zone-id)$/;

/** Taints that say what is happening to a node just now. A new one starts without them. */
const PASSING_TAINT = new RegExp(
  "^(node\\.kubernetes\\.io/|node\\.cloudprovider\\.kubernetes\\.io/|aws-node-termination-handler/|" +
    "karpenter\\.sh/(disrupt|unregistered)|cloud\\.google\\.com/impending-node-termination)|" +
    "ClusterAutoscaler$|/agent-not-ready$",
);

const GIBIBYTE = 2 ** 30;

/** Every Node among `objects` is in one pool. A named pool of several machine types gives a pool for each. */
export function poolsAmong(objects: readonly KubeObject[]): Pool[] {
  const ofKind = (kind: string): KubeObject[] => objects.filter((object) => object.kind === kind);
  const drivers = new Map(ofKind("CSINode").map((each) => [each.metadata.name, driversOf(each)]));
  const groups = [...groupBy(ofKind("Node") as Node[], likeness).values()];
  const namesakes = groupBy(groups, ([node]) => poolNameOf(node));
  const names = new Set<string>();
  return groups.map((members) => {
    const [first] = members;
    const given = poolNameOf(first);
    const isSplit = given !== undefined && namesakes.get(given)!.length > 1;
    const plain = isSplit ? `${given}-${typeOf(first)}` : given ?? roleOf(first) ?? typeOf(first);
    const name = freeName(asNamePart(plain), (name) => names.has(name));
    names.add(name);
    // Machines of one type differ by a few pages of memory, and a new one may be like the least.
    const model = members.reduce((least, node) => memoryOf(node) < memoryOf(least) ? node : least);
    const labels = sharedLabels(members, (key) => !OWN_LABEL.test(key));
    const { capacity, allocatable = capacity ?? {} } = model.status ?? {};
    return {
      name,
      origin: "nodes",
      count: members.length,
      capacity: { ...allocatable, ...capacity },
      allocatable,
      labels,
      taints: lastingTaints(model),
      zones: zonesOf(members),
      drivers: [model, ...members].map(({ metadata }) => drivers.get(metadata.name)).find(Boolean) ?? [],
      members,
    };
  });
}

/** The name that a label gives the node's pool. */
export function poolNameOf({ metadata: { labels } }: Node): string | undefined {
  return POOL_LABELS.map((key) => labels?.[key]).find(Boolean);
}

function likeness(node: Node): string {
  const { labels = {} } = node.metadata;
  const size = node.status?.capacity ?? node.status?.allocatable ?? {};
  const name = poolNameOf(node);
  const kind = name ?? sharedLabels([node], (key) => !OWN_LABEL.test(key));
  const devices = Object.entries(size).filter(([key, amount]) => key.includes("/") && amount !== "0");
  const machine = [labels[INSTANCE_TYPE], shapeOf(node), Object.fromEntries(devices)];
  return stableJson([kind, machine, lastingTaints(node)]);
}

function shapeOf({ status }: Node): string {
  const size = status?.capacity ?? status?.allocatable ?? {};
  return `${amountIn(size, "cpu") / 1000}cpu-${Math.round(amountIn(size, "memory") / GIBIBYTE)}gi`;
}

function typeOf(node: Node): string {
  return node.metadata.labels?.[INSTANCE_TYPE] ?? shapeOf(node);
}

function roleOf({ metadata: { labels = {} } }: Node): string | undefined {
  const roles = Object.keys(labels).filter((key) => key.startsWith("node-role.kubernetes.io/"));
  return (roles.includes(CONTROL_PLANE_ROLE) ? CONTROL_PLANE_ROLE : roles[0])?.split("/")[1];
}

function memoryOf({ status }: Node): number {
  return amountIn(status?.allocatable ?? {}, "memory");
}

function lastingTaints({ spec }: Node): Taint[] {
  return (spec?.taints ?? []).filter(({ key }) => !PASSING_TAINT.test(key))
    .map(({ key, value, effect }) => ({ key, ...value && { value }, effect }))
    .sort((a, b) => compareText(a.key, b.key));
}

/** Those that all the nodes have, less any that repeats a node's name. */
function sharedLabels([first, ...others]: Node[], isWanted: (key: string) => boolean): Labels {
  const { name, labels = {} } = first.metadata;
  const isOwn = (key: string, value: string): boolean =>
    (value === name || value === labels[HOSTNAME_LABEL]) && !POOL_LABELS.includes(key);
  return Object.fromEntries(
    Object.entries(labels).filter(([key, value]) =>
      isWanted(key) && !isOwn(key, value) && others.every(({ metadata }) => metadata.labels?.[key] === value)
    ),
  );
}

function zonesOf(members: Node[]): Zone[] {
  const zoneOf = ({ metadata }: Node): string => metadata.labels?.[ZONE_LABEL] ?? "";
  return [...groupBy(members, zoneOf)].filter(([name]) => name !== "")
    .map(([name, nodes]) => ({
      name,
      labels: sharedLabels(nodes, (key) => key !== ZONE_LABEL && /zone(-id)?$/.test(key)),
    }))
    .sort((a, b) => compareText(a.name, b.name));
}

function driversOf(csiNode: KubeObject): Driver[] {
  const { drivers } = (csiNode as { spec?: { drivers?: Driver[] } }).spec ?? {};
  return (drivers ?? []).map(({ name, topologyKeys, allocatable }) => ({
    name,
    ...topologyKeys && { topologyKeys },
    ...allocatable && { allocatable },
  }));
}
