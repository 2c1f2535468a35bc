/** The cluster as the scheduler sees it. Built once, it then follows each write. */
import { Selecting, serviceSelector } from "../api/matching/selecting.ts";
import { isFinished } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import type { Change, Node, Objects, Pod, Service } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { type Drivers, Inventory, NO_DRIVERS } from "./devices/inventory.ts";
import { Supplies } from "./devices/supplies.ts";
import { NodeInfo } from "./node_info.ts";
import { looksAlike, PodGroups } from "./pod_groups.ts";
import { Storage } from "./storage.ts";

/** How many results `remember` keeps. Each may be as long as the list of nodes. */
const MAX_REMEMBERED = 256;

export class Snapshot {
  readonly objects: Objects;
  readonly drivers: Drivers;
  readonly storage: Storage;
  readonly supplies: Supplies = new Supplies(this);
  readonly groups = new PodGroups();
  /** Pending pods for which a preemption is clearing a node, by that node's name. */
  readonly nominated = new Map<string, Set<Pod>>();
  /** Those of them that have an affinity. */
  readonly nominees = new PodGroups<string>();
  /** Goes up by one with each write that could change a decision. */
  version = 0;
  /** The pod, if the latest such write was its binding. */
  justBound?: Pod;
  readonly #byName = new Map<string, NodeInfo>();
  /** Pods bound to a node that does not exist, by its name. */
  readonly #stranded = new Map<string, Set<Pod>>();
  readonly #remembered = new Map<string, unknown>();
  readonly #rememberedOfLabels = new Map<string, unknown>();
  readonly #answers = new Map<string, unknown[]>();
  #nodes?: NodeInfo[];
  #devices?: Inventory;
  #services?: Selecting<"Service">;

  constructor(objects: Objects, drivers = NO_DRIVERS) {
    this.objects = objects;
    this.drivers = drivers;
    this.storage = new Storage(objects);
    const nodes = objects.list("Node").toSorted((a, b) => compareText(a.metadata.name, b.metadata.name));
    for (const node of nodes) this.#addNode(node);
    for (const pod of objects.list("Pod")) this.#addPod(pod);
  }

  /** In order of name. */
  get nodes(): readonly NodeInfo[] {
    if (this.#nodes) return this.#nodes;
    this.#nodes = [...this.#byName.values()].sort((a, b) => compareText(a.name, b.name));
    this.#nodes.forEach((node, index) => node.index = index);
    return this.#nodes;
  }

  get devices(): Inventory {
    return this.#devices ??= new Inventory(this.objects);
  }

  /** The Services that select a pod. */
  servicesOf({ metadata: { namespace = "default", labels } }: Pod): Service[] {
    this.#services ??= new Selecting(this.objects, "Service", serviceSelector);
    return this.#services.find(this.objects, namespace, labels);
  }

  node(name: string | undefined): NodeInfo | undefined {
    return name === undefined ? undefined : this.#byName.get(name);
  }

  /** Keeps something that follows from the Node objects alone, until one of them changes. */
  remember<T>(key: string, compute: () => T): T {
    if (this.#remembered.size > MAX_REMEMBERED) this.#remembered.clear();
    return entry(this.#remembered, key, compute) as T;
  }

  /** The same for what follows from their names and labels alone, which outlasts a cordon or a taint. */
  rememberOfLabels<T>(key: string, compute: () => T): T {
    if (this.#rememberedOfLabels.size > MAX_REMEMBERED) this.#rememberedOfLabels.clear();
    return entry(this.#rememberedOfLabels, key, compute) as T;
  }

  /** A slot for each node, by index, to keep what follows from its object alone. A change empties only its own. */
  answersByNode<T>(key: string): (T | undefined)[] {
    if (this.#answers.size > MAX_REMEMBERED) this.#answers.clear();
    return entry(this.#answers, key, () => new Array(this.nodes.length).fill(undefined)) as (T | undefined)[];
  }

  apply(change: Change): void {
    this.storage.apply(change);
    if (change.kind === "Pod") return this.#changePod(change as Change<Pod>);
    if (change.kind === "Node") this.#changeNode(change as Change<Node>);
    this.#devices?.apply(change);
    this.supplies.apply(change);
    this.#services?.apply(change);
    this.justBound = undefined;
    this.version++;
  }

  #changeNode({ before, after }: Change<Node>): void {
    if (!before || !after || before.metadata.labels !== after.metadata.labels) {
      this.#rememberedOfLabels.clear();
    }
    if (!before || !after) this.#answers.clear();
    this.#remembered.clear();
    if (before === undefined) return this.#addNode(after!);
    const node = this.#byName.get(before.metadata.name)!;
    for (const answers of this.#answers.values()) answers[node.index] = undefined;
    if (after) return void (node.object = after);
    for (const pod of node.pods) this.groups.remove(pod, node);
    if (node.pods.length > 0) this.#stranded.set(node.name, new Set(node.pods));
    this.#byName.delete(node.name);
    this.#nodes = undefined;
  }

  #addNode(object: Node): void {
    const node = new NodeInfo(object);
    this.#byName.set(node.name, node);
    this.#nodes = undefined;
    for (const pod of this.#stranded.get(node.name) ?? []) this.#addPod(pod);
    this.#stranded.delete(node.name);
  }

  #changePod({ before, after }: Change<Pod>): void {
    const from = placeOf(before);
    const to = placeOf(after);
    if (from === undefined && to === undefined) return;
    this.version++;
    this.justBound = from === undefined && after!.spec.nodeName ? after : undefined;
    const node = from === to && before!.spec === after!.spec ? this.node(after!.spec.nodeName) : undefined;
    if (node && looksAlike(before!, after!) && reservedSpec(before!) === reservedSpec(after!)) {
      return void (node.pods[node.pods.lastIndexOf(before!)] = after!);
    }
    if (before) this.#removePod(before);
    if (after) this.#addPod(after);
  }

  #addPod(pod: Pod): void {
    const place = placeOf(pod);
    if (place === undefined) return;
    const node = this.node(pod.spec.nodeName);
    if (!pod.spec.nodeName && pod.spec.affinity) this.nominees.add(pod, place);
    if (node === undefined) return void entry(this.#waitingRoom(pod), place, () => new Set()).add(pod);
    node.add(pod);
    this.groups.add(pod, node);
  }

  #removePod(pod: Pod): void {
    const place = placeOf(pod);
    if (place === undefined) return;
    const node = this.node(pod.spec.nodeName);
    if (node) {
      node.remove(pod);
      return this.groups.remove(pod, node);
    }
    if (!pod.spec.nodeName && pod.spec.affinity) this.nominees.remove(pod, place);
    const room = this.#waitingRoom(pod);
    room.get(place)!.delete(pod);
    if (room.get(place)!.size === 0) room.delete(place);
  }

  #waitingRoom(pod: Pod): Map<string, Set<Pod>> {
    return pod.spec.nodeName ? this.#stranded : this.nominated;
  }
}

/** The node on which a pod holds room: the one it is bound to, or else the one it is nominated for. */
export function placeOf(pod: Pod | undefined): string | undefined {
  if (pod === undefined || isFinished(pod)) return undefined;
  return pod.spec.nodeName || pod.status?.nominatedNodeName || undefined;
}
