/** How full each node is, side by side in memory. A pass over all nodes reads this and never visits a node. */
import { type HostPort, hostPortsClash } from "../api/pods.ts";
import { equal } from "../base/records.ts";
import type { NodeInfo } from "./node_info.ts";

interface Load {
  resource: string;
  allocatable: Float64Array;
  requested: Float64Array;
}

/** Each is brought up to date with every node that changes, so the oldest makes way. */
const MOST_PORT_LISTS = 8;

function holdsAny({ hostPorts }: NodeInfo, wanted: HostPort[]): number {
  return Number(
    hostPorts.length > 0 && hostPorts.some((held) => wanted.some((port) => hostPortsClash(held, port))),
  );
}

/** Each list is by node index, and holds the field of `NodeInfo` that has its name. */
export class Loads {
  readonly allocatableCpu: Float64Array;
  readonly allocatableMemory: Float64Array;
  readonly requestedCpu: Float64Array;
  readonly requestedMemory: Float64Array;
  readonly assumedCpu: Float64Array;
  readonly assumedMemory: Float64Array;
  readonly freePods: Float64Array;
  readonly nodes: NodeInfo[];
  readonly #others: Load[] = [];
  readonly #ports: { wanted: HostPort[]; taken: Uint8Array }[] = [];

  constructor(nodes: readonly NodeInfo[]) {
    this.nodes = [...nodes];
    this.allocatableCpu = new Float64Array(nodes.length);
    this.allocatableMemory = new Float64Array(nodes.length);
    this.requestedCpu = new Float64Array(nodes.length);
    this.requestedMemory = new Float64Array(nodes.length);
    this.assumedCpu = new Float64Array(nodes.length);
    this.assumedMemory = new Float64Array(nodes.length);
    this.freePods = new Float64Array(nodes.length);
    for (const node of nodes) this.update(node);
  }

  update(node: NodeInfo): void {
    const { index } = node;
    this.allocatableCpu[index] = node.allocatableCpu;
    this.allocatableMemory[index] = node.allocatableMemory;
    this.requestedCpu[index] = node.requestedCpu;
    this.requestedMemory[index] = node.requestedMemory;
    this.assumedCpu[index] = node.assumedCpu;
    this.assumedMemory[index] = node.assumedMemory;
    this.freePods[index] = node.freePods;
    this.nodes[index] = node;
    for (const { resource, allocatable, requested } of this.#others) {
      allocatable[index] = node.allocatable(resource);
      requested[index] = node.requested(resource);
    }
    for (const { wanted, taken } of this.#ports) taken[index] = holdsAny(node, wanted);
  }

  /** 1 for each node on which any of these host ports is taken. */
  portsTaken(wanted: HostPort[]): Uint8Array {
    const known = this.#ports.find((each) => equal(each.wanted, wanted));
    if (known) {
      // The next comparison, for the same pod, then ends at once.
      known.wanted = wanted;
      return known.taken;
    }
    if (this.#ports.length >= MOST_PORT_LISTS) this.#ports.shift();
    const taken = new Uint8Array(this.nodes.length);
    this.nodes.forEach((node, index) => taken[index] = holdsAny(node, wanted));
    this.#ports.push({ wanted, taken });
    return taken;
  }

  /** The lists of any other resource, which are kept from when they are first asked for. */
  of(resource: string): Load {
    for (const load of this.#others) if (load.resource === resource) return load;
    const allocatable = Float64Array.from(this.nodes, (node) => node.allocatable(resource));
    const requested = Float64Array.from(this.nodes, (node) => node.requested(resource));
    return this.#others[this.#others.push({ resource, allocatable, requested }) - 1];
  }
}

/** Some nodes: the stretch from `start` to `end` of two lists. */
export interface Crowd {
  indexes: Int32Array;
  totals: Float64Array;
  start: number;
  end: number;
  /** These three are by node index. */
  nodes: readonly NodeInfo[];
  hashes: Int32Array;
  loads: Loads;
}
