/** A node, with running totals of what its pods have reserved. */
import { type HostPort, priorityOf } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import { type Amounts, amountsIn } from "../api/resources.ts";
import type { Node, Pod, Taint } from "../api/types.ts";
import { hashText } from "../base/hash.ts";
import { equal } from "../base/records.ts";
import { type Needs, needsOf } from "./requests.ts";

export class NodeInfo {
  /** Its place among the snapshot's nodes, which are in order of name. */
  index = 0;
  /** Signed, so that it is stored in place and not as a boxed number. */
  readonly hash: number;
  /** No pod here has a lower priority, though the pod that had this one may have left. */
  priorityFloor = Infinity;
  /** Bound and not finished, in no promised order. */
  readonly pods: Pod[] = [];
  /** Those that the pods hold. */
  readonly hostPorts: HostPort[] = [];
  readonly name: string;
  // These are in millicores, bytes and pods.
  allocatableCpu = 0;
  allocatableMemory = 0;
  allocatablePods = 0;
  requestedCpu = 0;
  requestedMemory = 0;
  podCount = 0;
  /** The requests, with a small amount assumed for each container that makes none. */
  assumedCpu = 0;
  assumedMemory = 0;
  /** Goes up each time that a pod with volumes comes or goes. */
  mountChanges = 0;
  #object!: Node;
  #allocatable!: Amounts;
  readonly #requestedOthers = new Map<string, number>();

  constructor(object: Node) {
    this.name = object.metadata.name;
    this.hash = hashText(this.name) | 0;
    this.object = object;
  }

  get object(): Node {
    return this.#object;
  }

  set object(object: Node) {
    this.#object = object;
    this.#allocatable = amountsIn(object.status?.allocatable);
    this.allocatableCpu = this.#allocatable.get("cpu") ?? 0;
    this.allocatableMemory = this.#allocatable.get("memory") ?? 0;
    this.allocatablePods = this.#allocatable.get("pods") ?? 0;
  }

  get freePods(): number {
    return this.allocatablePods - this.podCount;
  }

  get taints(): Taint[] | undefined {
    return this.#object.spec?.taints;
  }

  allocatable(resource: string): number {
    if (resource === "cpu") return this.allocatableCpu;
    if (resource === "memory") return this.allocatableMemory;
    return this.#allocatable.get(resource) ?? 0;
  }

  requested(resource: string): number {
    if (resource === "cpu") return this.requestedCpu;
    if (resource === "memory") return this.requestedMemory;
    return resource === "pods" ? this.podCount : this.#requestedOthers.get(resource) ?? 0;
  }

  add(pod: Pod): void {
    this.pods.push(pod);
    this.priorityFloor = Math.min(this.priorityFloor, priorityOf(pod));
    this.#count(pod, 1);
  }

  remove(pod: Pod): void {
    this.pods.splice(this.pods.lastIndexOf(pod), 1);
    this.#count(pod, -1);
  }

  #count(pod: Pod, sign: 1 | -1): void {
    if (pod.spec.volumes) this.mountChanges++;
    this.reserve(needsOf(reservedSpec(pod)), sign);
  }

  /** Changes the totals as if such a pod had come (1) or gone (-1). */
  reserve({ cpu, memory, assumedOnNode, others, hostPorts }: Needs, sign: 1 | -1): void {
    this.podCount += sign;
    this.requestedCpu += sign * cpu;
    this.requestedMemory += sign * memory;
    this.assumedCpu += sign * assumedOnNode.cpu;
    this.assumedMemory += sign * assumedOnNode.memory;
    for (const [name, amount] of others) {
      this.#requestedOthers.set(name, this.requested(name) + sign * amount);
    }
    for (const port of hostPorts) {
      if (sign > 0) this.hostPorts.push(port);
      else this.hostPorts.splice(this.hostPorts.findIndex((held) => equal(held, port)), 1);
    }
  }
}
