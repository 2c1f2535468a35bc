/** The devices that ResourceSlices offer, and the claims that hold them. Built once, it then follows each write. */
import { deviceId, devicesHeldBy, type Option } from "../../api/devices.ts";
import { matchesNodeSelector } from "../../api/matching/node_selector.ts";
import { byKey } from "../../api/metadata.ts";
import type { Change, Device, Node, Objects, ResourceClaim, ResourceSlice } from "../../api/types.ts";
import { PodlabError } from "../../base/errors.ts";
import { entry, groupBy } from "../../base/records.ts";

/** Whether a device passes a selector, or Kubernetes' words for why that cannot be said. */
export type Verdict = boolean | { error: string };

/** What the scheduler is handed, so that it need not load CEL itself. */
export interface Drivers {
  judge(expression: string, device: Device, driver: string): Verdict;
  /** Whether drivers that the objects do not show are taken to be installed. */
  areAssumed(): boolean;
}

export const NO_DRIVERS: Drivers = {
  judge(expression) {
    throw new PodlabError(
      `schedule() does not load CEL, which the device selector ${JSON.stringify(expression)} needs. ` +
        "Use createCluster() or check() for this pod",
    );
  },
  areAssumed: () => false,
};

export interface Offer {
  id: string;
  device: Device;
  slice: ResourceSlice;
}

/** The newest generation of one pool, as far as one node sees it. */
export interface Pool {
  driver: string;
  name: string;
  offers: Offer[];
  isComplete: boolean;
  /** A device that it lists twice. */
  duplicate?: string;
}

export class Inventory {
  readonly #objects: Objects;
  /** By device. Only a dump or a hand-written status can give one device several holders. */
  readonly #holders = new Map<string, ResourceClaim[]>();
  /** By the name of their node, or "" for those that several nodes reach. */
  #slices?: Map<string, ResourceSlice[]>;
  #pools = new WeakMap<Node, Pool[]>();

  constructor(objects: Objects) {
    this.#objects = objects;
    for (const after of objects.list("ResourceClaim")) this.apply({ kind: "ResourceClaim", after });
  }

  apply(change: Change): void {
    if (change.kind === "ResourceSlice") [this.#slices, this.#pools] = [undefined, new WeakMap()];
    if (change.kind !== "ResourceClaim") return;
    const { before, after } = change as Change<ResourceClaim>;
    for (const id of devicesHeldBy(before)) {
      this.#holders.set(id, this.#holders.get(id)!.filter((claim) => claim !== before));
    }
    for (const id of devicesHeldBy(after)) entry(this.#holders, id, () => []).push(after!);
  }

  holderOf(id: string): ResourceClaim | undefined {
    return this.#holders.get(id)?.[0];
  }

  /** In order of their slices' names. Kubernetes takes them in no set order. */
  poolsOn(node: Node): Pool[] {
    return entry(this.#pools, node, () => {
      const slices = this.#slicesByNode();
      const shared = (slices.get("") ?? []).filter(({ spec: { allNodes, nodeSelector } }) =>
        allNodes || (nodeSelector && matchesNodeSelector(nodeSelector, node))
      );
      const reached = [...slices.get(node.metadata.name) ?? [], ...shared].sort(byKey);
      return [...groupBy(reached, ({ spec }) => `${spec.driver}/${spec.pool.name}`).values()].map(poolOf);
    });
  }

  /** Whether the objects say nothing of the driver that would serve an option: they hold no slice, or no class. */
  isSilentOn({ deviceClassName }: Option): boolean {
    const objects = this.#objects;
    return this.#slicesByNode().size === 0 ||
      (!objects.get("DeviceClass", "", deviceClassName) && objects.list("DeviceClass").length === 0);
  }

  #slicesByNode(): Map<string, ResourceSlice[]> {
    return this.#slices ??= groupBy(
      this.#objects.list("ResourceSlice").filter(({ spec }) => spec?.pool),
      ({ spec }) => spec.nodeName ?? "",
    );
  }
}

function poolOf(slices: ResourceSlice[]): Pool {
  const generationOf = ({ spec }: ResourceSlice): number => spec.pool.generation ?? 0;
  const newest = slices.reduce((most, slice) => Math.max(most, generationOf(slice)), -Infinity);
  const current = slices.filter((slice) => generationOf(slice) === newest);
  const { driver, pool: { name, resourceSliceCount } } = current[0].spec;
  const offers = current.flatMap((slice) =>
    (slice.spec.devices ?? []).map((device) => ({ id: deviceId(driver, name, device.name), device, slice }))
  );
  const seen = new Set<string>();
  const duplicate = offers.find(({ id }) => seen.size === seen.add(id).size)?.device.name;
  return { driver, name, offers, isComplete: current.length === resourceSliceCount, duplicate };
}
