/** Which nodes have free devices for a pod's claims. Pods whose claims ask for the same share the answers. */
import { deviceId, devicesHeldBy } from "../../api/devices.ts";
import type { Change, Objects, ResourceClaim } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import type { NodeInfo } from "../node_info.ts";
import type { Drivers } from "./inventory.ts";

/** What a search that met no error came to. */
export type Supply = "enough" | "none" | "too long";

/** Each is as long as the list of nodes. */
const MOST_KEPT = 64;

const BEARS_ON_ALL = new Set(["Node", "DeviceClass", "ResourceSlice"]);

/** What it reads of the snapshot that holds it. */
interface Holder {
  objects: Objects;
  drivers: Drivers;
  nodes: readonly NodeInfo[];
  node(name: string): NodeInfo | undefined;
}

export class Supplies {
  readonly #snapshot: Holder;
  readonly #byWish = new Map<string, (Supply | undefined)[]>();
  /** By device: the node that each slice which lists it belongs to, if to one. */
  #hosts?: Map<string, (string | undefined)[]>;

  constructor(snapshot: Holder) {
    this.#snapshot = snapshot;
  }

  /** A slot for each node, by index. A slot that may be outdated is emptied. */
  of(claims: ResourceClaim[]): (Supply | undefined)[] {
    const { drivers, nodes } = this.#snapshot;
    if (this.#byWish.size >= MOST_KEPT) this.#byWish.clear();
    const wish = JSON.stringify([drivers.areAssumed(), claims.map(({ spec }) => spec)]);
    return entry(this.#byWish, wish, () => new Array(nodes.length).fill(undefined));
  }

  apply(change: Change): void {
    if (change.kind === "ResourceSlice") this.#hosts = undefined;
    if (BEARS_ON_ALL.has(change.kind)) this.#byWish.clear();
    if (change.kind !== "ResourceClaim" || this.#byWish.size === 0) return;
    const { before, after } = change as Change<ResourceClaim>;
    for (const id of [...devicesHeldBy(before), ...devicesHeldBy(after)]) {
      for (const host of (this.#hosts ??= this.#findHosts()).get(id) ?? []) {
        if (!host) return this.#byWish.clear();
        const node = this.#snapshot.node(host);
        if (node) { for (const supplies of this.#byWish.values()) supplies[node.index] = undefined; }
      }
    }
  }

  #findHosts(): Map<string, (string | undefined)[]> {
    const hosts = new Map<string, (string | undefined)[]>();
    for (const { spec } of this.#snapshot.objects.list("ResourceSlice")) {
      for (const { name } of spec?.pool && spec.devices || []) {
        entry(hosts, deviceId(spec.driver, spec.pool.name, name), () => []).push(spec.nodeName);
      }
    }
    return hosts;
  }
}
