/** What is where: the nodes by zone, their pods, and the pods that wait for a node. */
import { formatTaint } from "../api/matching/taints.ts";
import { byKey, conditionOf, isTerminating } from "../api/metadata.ts";
import { isActive, isReady } from "../api/pods.ts";
import type { Pod, QosClass } from "../api/types.ts";
import { ZONE_LABEL } from "../api/well_known.ts";
import { sum } from "../base/numbers.ts";
import { groupBy, own } from "../base/records.ts";
import { compareNumbered, compareText, plural } from "../base/text.ts";
import { isNodeReady } from "../controllers/nodes/zones.ts";
import { shortages } from "../controllers/scheduler/scheduler.ts";
import type { Shortage } from "../scheduler/diagnosis.ts";
import { podsOnNode } from "../world/lookups.ts";
import { isNodeUp, nodeUsage as measuredUsage } from "../world/metrics/usage.ts";
import type { World } from "../world/world.ts";
import { nameWorkloads, type Naming } from "./map_workloads.ts";
import { type NodeUsage, nodeUsage, type Share } from "./node_usage.ts";
import { qosOf, troubleMessage } from "./why/pod.ts";

export interface ClusterMap {
  nodeCount: number;
  /** Pods that hold room on a node. */
  placedCount: number;
  pendingCount: number;
  /** Whether each zone lists only the nodes that most need a look. */
  isSummary: boolean;
  zones: MapZone[];
  /** The longest queues. */
  pending: Queue[];
}

/** In millicores or bytes. `used` is null for a node that is down. */
export interface Gauge extends Share {
  used: number | null;
}

export interface Room {
  podCount: number;
  cpu: Gauge;
  memory: Gauge;
}

export interface MapZone extends Room {
  /** Null for the nodes that have no zone. */
  name: string | null;
  nodeCount: number;
  notReadyCount: number;
  cordonedCount: number;
  nodes: MapNode[];
}

export interface MapNode extends Room {
  name: string;
  isReady: boolean;
  isCordoned: boolean;
  /** As `key=value`. Only those whose key has no domain, which are the ones that people add themselves. */
  labels: string[];
  taints: string[];
  /** Without those that have succeeded. */
  pods: MapPod[];
}

export interface MapPod extends Naming {
  namespace: string;
  name: string;
  qosClass: QosClass;
  state: "Ready" | "NotReady" | "Terminating" | "Failed" | "Pending";
}

/** Pods of one controller that have no node. `pods` holds the first few, and `message` is the first one's. */
export interface Queue {
  count: number;
  message: string;
  /** Those that the message counts, if it is the scheduler's. */
  reasons?: Shortage["reasons"];
  pods: MapPod[];
}

const MOST_NODES = 24;
const NODES_IN_SUMMARY = 9;
const MOST_ZONES = 9;
const MOST_QUEUES = 6;
const PODS_IN_QUEUE = 12;

type Site = Omit<MapNode, "pods"> & { zone: string | null };

/** Pods outside `namespace` are background. Without one, only those of kube-system are. */
export function clusterMap(world: World, { namespace }: { namespace?: string } = {}): ClusterMap {
  const sites = nodeUsage(world.store).map((usage) => siteOf(world, usage));
  const zones = byZone(sites);
  const isSummary = sites.length > MOST_NODES;
  const shown = zones.map(([, members]) =>
    isSummary
      ? members.toSorted(byConcern).slice(0, NODES_IN_SUMMARY / zones.length)
      : members.toSorted((a, b) => compareNumbered(a.name, b.name))
  );
  const podsOn = ({ name }: { name: string }): Pod[] =>
    podsOnNode(world, name).filter(({ status }) => status?.phase !== "Succeeded").sort(byKey);
  const waiting = world.store.list("Pod").filter((pod) => !pod.spec.nodeName && isActive(pod));
  const queues = queuesOf(waiting);
  const drawn = [...shown.flat().flatMap(podsOn), ...queues.map(([first]) => first)];
  const naming = nameWorkloads(world, drawn, namespace);
  const mapPod = (pod: Pod): MapPod => ({
    namespace: pod.metadata.namespace ?? "",
    name: pod.metadata.name,
    ...naming(pod),
    qosClass: qosOf(pod),
    state: stateOf(pod),
  });
  const mapNode = ({ zone: _, ...node }: Site): MapNode => ({ ...node, pods: podsOn(node).map(mapPod) });
  return {
    nodeCount: sites.length,
    placedCount: totalOf(sites).podCount,
    pendingCount: waiting.length,
    isSummary,
    zones: zones.map(([name, members], index) => ({
      name,
      nodeCount: members.length,
      notReadyCount: members.filter(({ isReady }) => !isReady).length,
      cordonedCount: members.filter(({ isCordoned }) => isCordoned).length,
      ...totalOf(members),
      nodes: shown[index].map(mapNode),
    })),
    pending: queues.map((pods) => ({
      count: pods.length,
      message: troubleMessage(world, pods[0]) ?? "",
      reasons: shortages.get(world, pods[0].metadata.uid!)?.reasons,
      pods: pods.slice(0, PODS_IN_QUEUE).map(mapPod),
    })),
  };
}

function siteOf(world: World, { name, pods, cpu, memory }: NodeUsage): Site {
  const node = world.store.get("Node", "", name)!;
  const used = isNodeUp(world, name) ? measuredUsage(world, name) : undefined;
  return {
    name,
    zone: own(node.metadata.labels, ZONE_LABEL) || null,
    isReady: isNodeReady(node),
    isCordoned: node.spec?.unschedulable ?? false,
    labels: Object.entries(node.metadata.labels ?? {}).filter(([key]) => !key.includes("/")).map((pair) =>
      pair.join("=")
    ),
    taints: (node.spec?.taints ?? []).map(formatTaint),
    podCount: pods.requested,
    cpu: { ...cpu, used: used ? Math.round(used.cpu) : null },
    memory: { ...memory, used: used ? Math.round(used.memory) : null },
  };
}

/** Nodes without a zone come first. Past `MOST_ZONES`, the last group holds all the rest. */
function byZone(sites: Site[]): [name: string | null, members: Site[]][] {
  const zones = [...groupBy(sites, ({ zone }) => zone)].sort(([a], [b]) => compareText(a ?? "", b ?? ""));
  if (zones.length <= MOST_ZONES) return zones;
  const rest = zones.splice(MOST_ZONES - 1);
  return [...zones, [plural(rest.length, "more zone"), rest.flatMap(([, members]) => members)]];
}

/** NotReady first, then cordoned, then the fullest. */
function byConcern(a: Site, b: Site): number {
  const fullness = ({ cpu, memory }: Site): number =>
    Math.max(cpu.requested / (cpu.allocatable || 1), memory.requested / (memory.allocatable || 1));
  return Number(a.isReady) - Number(b.isReady) || Number(b.isCordoned) - Number(a.isCordoned) ||
    fullness(b) - fullness(a);
}

function totalOf(rooms: Room[]): Room {
  const gauge = (resource: "cpu" | "memory"): Gauge => ({
    requested: sum(rooms, (room) => room[resource].requested),
    allocatable: sum(rooms, (room) => room[resource].allocatable),
    used: sum(rooms, (room) => room[resource].used ?? 0),
  });
  return { podCount: sum(rooms, ({ podCount }) => podCount), cpu: gauge("cpu"), memory: gauge("memory") };
}

function queuesOf(waiting: Pod[]): Pod[][] {
  const queues = groupBy(waiting, (pod) => {
    const { ownerReferences, uid } = pod.metadata;
    return `${ownerReferences?.[0]?.uid ?? uid} ${conditionOf(pod, "PodScheduled")?.reason}`;
  });
  return [...queues.values()].sort((a, b) => b.length - a.length).slice(0, MOST_QUEUES);
}

function stateOf(pod: Pod): MapPod["state"] {
  if (pod.status?.phase === "Failed") return "Failed";
  if (isTerminating(pod)) return "Terminating";
  if (!pod.spec.nodeName) return "Pending";
  return isReady(pod) ? "Ready" : "NotReady";
}
