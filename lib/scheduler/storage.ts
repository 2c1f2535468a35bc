/** What the volume plugins ask about the whole cluster. Each part is built on first use, and then follows each write. */
import { keyOf } from "../api/metadata.ts";
import { claimNamesOf } from "../api/pods.ts";
import type { Change, Node, Objects, Pod, StorageClass, VolumeAttachment } from "../api/types.ts";
import { entry, groupBy, leaveGroup } from "../base/records.ts";
import type { NodeInfo } from "./node_info.ts";
import { largestVolumes } from "./storage_capacity.ts";
import { VolumeCatalog } from "./volume_catalog.ts";

/** Reads single objects, so that what was read can be listed. */
export type Reader = Pick<Objects, "get">;

export class Storage {
  readonly objects: Objects;
  #volumes?: VolumeCatalog;
  #hasLimits?: boolean;
  #attachments?: Map<string, VolumeAttachment[]>;
  /** The node of each bound pod, by the key of each claim that it lists and then by its name. */
  #users?: Map<string, Map<string, string>>;
  readonly #largest = new Map<string, (node: Node) => number>();
  readonly #mounted = new Map<string, { node: NodeInfo; changes: number; value: unknown }>();
  /** The nodes whose entry in `#mounted` rests on an object, by its kind and key. */
  readonly #readers = new Map<string, Set<string>>();

  constructor(objects: Objects) {
    this.objects = objects;
  }

  get volumes(): VolumeCatalog {
    return this.#volumes ??= new VolumeCatalog(this.objects.list("PersistentVolume"));
  }

  /** Whether any node has a CSINode. */
  get hasLimits(): boolean {
    return this.#hasLimits ??= this.objects.list("CSINode").length > 0;
  }

  /** The largest volume of the class that can be made for each node. */
  largestVolumes(storageClass: StorageClass): (node: Node) => number {
    return entry(this.#largest, storageClass.metadata.name, () => largestVolumes(storageClass, this.objects));
  }

  attachmentsOn(node: string): VolumeAttachment[] {
    this.#attachments ??= groupBy(this.objects.list("VolumeAttachment"), ({ spec }) => spec.nodeName);
    return this.#attachments.get(node) ?? [];
  }

  /** The names of the nodes that have a pod with the claim, sorted. The pod may have finished. */
  nodesUsing(namespace: string | undefined, claim: string): string[] {
    if (!this.#users) {
      this.#users = new Map();
      for (const after of this.objects.list("Pod")) this.#changeUser({ kind: "Pod", after });
    }
    return [...new Set(this.#users.get(`${namespace}/${claim}`)?.values())].sort();
  }

  /** Keeps the one summary of a node's disks until its pods with volumes change, or anything that `sum` read. */
  mountedOn<T>(node: NodeInfo, sum: (node: NodeInfo, reader: Reader, storage: Storage) => T): T {
    const kept = this.#mounted.get(node.name);
    if (kept?.node === node && kept.changes === node.mountChanges) return kept.value as T;
    const value = sum(node, this.#readerFor(node.name), this);
    this.#mounted.set(node.name, { node, changes: node.mountChanges, value });
    return value;
  }

  apply(change: Change): void {
    const { kind, before, after } = change;
    if (kind === "Pod") return this.#changeUser(change as Change<Pod>);
    this.#volumes?.apply(change);
    if (kind === "CSINode") this.#hasLimits = undefined;
    if (kind === "CSIStorageCapacity" || kind === "CSIDriver" || kind === "StorageClass") {
      this.#largest.clear();
    } else if (kind === "VolumeAttachment") {
      this.#attachments = undefined;
      for (const each of [before, after] as (VolumeAttachment | undefined)[]) {
        if (each) this.#mounted.delete(each.spec.nodeName);
      }
    }
    if (this.#readers.size === 0) return;
    const { namespace = "", name } = (after ?? before)!.metadata;
    const key = `${kind} ${namespace}/${name}`;
    for (const node of this.#readers.get(key) ?? []) this.#mounted.delete(node);
    this.#readers.delete(key);
  }

  #readerFor(node: string): Reader {
    return {
      get: (kind, namespace, name) => {
        entry(this.#readers, `${kind} ${namespace ?? ""}/${name}`, () => new Set()).add(node);
        return this.objects.get(kind, namespace, name);
      },
    };
  }

  #changeUser({ before, after }: Change<Pod>): void {
    const users = this.#users;
    if (!users) return;
    const keysOf = (pod: Pod | undefined): string[] =>
      pod?.spec.nodeName ? claimNamesOf(pod).map((name) => `${pod.metadata.namespace}/${name}`) : [];
    for (const key of keysOf(before)) leaveGroup(users, key, keyOf(before!));
    for (const key of keysOf(after)) {
      entry(users, key, () => new Map()).set(keyOf(after!), after!.spec.nodeName!);
    }
  }
}
