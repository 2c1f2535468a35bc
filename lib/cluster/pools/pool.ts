/** A node pool: like nodes, of which there can be more or fewer. */
import { ARCH_LABEL, betaLabelsFor, OS_LABEL } from "../../api/platform.ts";
import type { KubeObject, Labels, Node, ResourceList, Taint } from "../../api/types.ts";
import { HOSTNAME_LABEL, KUBERNETES_VERSION, ZONE_LABEL } from "../../api/well_known.ts";
import { InputError } from "../../base/errors.ts";

/** Twice what Kubernetes supports. */
export const MAX_MADE_NODES = 10_000;

/** On every node of a pool that was written down. */
export const POOL_LABEL = "podlab/pool";

/** What a node has unless it says otherwise. */
export const USUAL_LABELS: Labels = { [ARCH_LABEL]: "amd64", [OS_LABEL]: "linux" };
export const USUAL_CAPACITY: ResourceList = { "ephemeral-storage": "100Gi", pods: "110" };

export interface Pool {
  name: string;
  /** A shape such as 3x4cpu/16Gi, a pool file, or Nodes that were given one by one, as in a dump. */
  origin: "shape" | "file" | "nodes";
  /** How many nodes it has, `members` included. */
  count: number;
  /** The bounds on `count`, where a pool file gives them. */
  min?: number;
  max?: number;
  /** Of one node, in any unit. */
  price?: number;
  capacity: ResourceList;
  allocatable: ResourceList;
  labels: Labels;
  taints: Taint[];
  zones: Zone[];
  /** As in a CSINode. */
  drivers: Driver[];
  /** Its Nodes that were given, and that `nodesOf` therefore does not make. */
  members: Node[];
}

export interface Zone {
  name: string;
  /** Those that only this zone's nodes have, such as a storage driver's name for the zone. */
  labels: Labels;
}

export interface Driver {
  name: string;
  topologyKeys?: string[];
  allocatable?: { count?: number };
}

/** Where a pool's nodes stand among the cluster's. */
export interface Place {
  /** How many were made before them, which decides their addresses. */
  offset?: number;
  /** The number in the first one's name. Shapes share their names, and by default go on from `offset`. */
  first?: number;
  isTaken?(name: string): boolean;
}

/**
 * The Nodes to make, beside its members, for the pool to have `count`. Each goes to the zone that has
 * fewest, so the nodes for `count + 1` are those for `count` and one more.
 */
export function nodesOf(pool: Pool, count = pool.count, { offset = 0, first, isTaken }: Place = {}): Node[] {
  const wanted = count - pool.members.length;
  if (offset + wanted > MAX_MADE_NODES) {
    const from = pool.origin === "shape" ? "a shape" : "pools";
    throw new InputError(`Cannot make more than ${MAX_MADE_NODES} nodes from ${from}`);
  }
  const names = new Set(pool.members.map(({ metadata }) => metadata.name));
  const filled = pool.zones.map(({ name }) =>
    pool.members.filter(({ metadata }) => metadata.labels?.[ZONE_LABEL] === name).length
  );
  const prefix = { shape: "node", file: pool.name, nodes: `${asNamePart(pool.name)}-new` }[pool.origin];
  const nodes: Node[] = [];
  for (let number = first ?? (pool.origin === "shape" ? offset + 1 : 1); nodes.length < wanted; number++) {
    const name = `${prefix}-${number}`;
    if (names.has(name) || isTaken?.(name)) continue;
    const emptiest = filled.indexOf(Math.min(...filled));
    const zone = pool.zones[emptiest];
    if (zone) filled[emptiest]++;
    const labels = { ...pool.labels, ...zone && { ...zone.labels, [ZONE_LABEL]: zone.name } };
    nodes.push(makeNode(name, offset + nodes.length, { ...pool, labels }));
  }
  return nodes;
}

/** `nodesOf`, and the CSINodes that hold their limits on volumes. */
export function objectsOf(pool: Pool, count = pool.count, place: Place = {}): KubeObject[] {
  const nodes = nodesOf(pool, count, place);
  if (pool.drivers.length === 0) return nodes;
  const csiNodes = nodes.map(({ metadata: { name } }) => ({
    apiVersion: "storage.k8s.io/v1",
    kind: "CSINode",
    metadata: { name },
    spec: { drivers: pool.drivers.map((driver) => ({ ...driver, nodeID: name })) },
  }));
  return [...nodes, ...csiNodes];
}

/** Leaves room for a number, within the 63 characters of the hostname label. */
export const MAX_POOL_NAME = 50;

export function asNamePart(text: string): string {
  const plain = text.toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, MAX_POOL_NAME);
  return plain.replace(/^-|-$/g, "") || "pool";
}

export function makeNode(
  name: string,
  index: number,
  { capacity, allocatable, labels, taints }: Pick<Pool, "capacity" | "allocatable" | "labels" | "taints">,
): Node {
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { ...labels, ...betaLabelsFor(labels), [HOSTNAME_LABEL]: name } },
    ...taints.length > 0 && { spec: { taints } },
    status: {
      capacity,
      allocatable,
      addresses: [
        { type: "InternalIP", address: `192.168.${56 + Math.floor(index / 200)}.${10 + index % 200}` },
        { type: "Hostname", address: name },
      ],
      nodeInfo: {
        architecture: labels[ARCH_LABEL],
        kubeletVersion: KUBERNETES_VERSION,
        operatingSystem: labels[OS_LABEL],
      },
    },
  };
}
