/** Which nodes can serve a pod's claims. Pods whose claims ask for the same share the answers. */
import type { Change, PersistentVolume } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { nodesByLabel } from "./lookalikes.ts";
import type { NodeInfo } from "./node_info.ts";
import type { Snapshot } from "./snapshot.ts";
import { isFree } from "./volume_matching.ts";

/** Each is as long as the list of nodes. */
const MOST_KEPT = 64;

const BEARS_ON_ALL = new Set(["Node", "StorageClass", "CSIDriver", "CSIStorageCapacity"]);

export class VolumeVerdicts {
  readonly #snapshot: Snapshot;
  readonly #byWish = new Map<string, (boolean | undefined)[]>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** A slot for each node, by index. A slot that may be outdated is emptied. */
  of(wish: string): (boolean | undefined)[] {
    if (this.#byWish.size >= MOST_KEPT) this.#byWish.clear();
    return entry(this.#byWish, wish, () => new Array(this.#snapshot.nodes.length).fill(undefined));
  }

  apply({ kind, before, after }: Change): void {
    if (this.#byWish.size === 0) return;
    if (BEARS_ON_ALL.has(kind)) this.#byWish.clear();
    if (kind !== "PersistentVolume") return;
    for (const volume of [before, after] as (PersistentVolume | undefined)[]) {
      if (!volume || !isFree(volume)) continue;
      const nodes = this.#nodesNear(volume);
      for (const verdicts of this.#byWish.values()) {
        for (const { index } of nodes) verdicts[index] = undefined;
      }
    }
  }

  /** Every node that reaches the volume, and perhaps others. */
  #nodesNear({ spec }: PersistentVolume): readonly NodeInfo[] {
    const { nodes } = this.#snapshot;
    const byTerm = spec.nodeAffinity?.required?.nodeSelectorTerms?.map(({ matchExpressions = [] }) =>
      matchExpressions.filter(({ operator }) => operator === "In")
        .map(({ key, values = [] }) =>
          values.flatMap((value) => nodesByLabel(this.#snapshot, key).get(value) ?? [])
        )
        .reduce<readonly NodeInfo[]>((fewest, each) => each.length < fewest.length ? each : fewest, nodes)
    );
    return byTerm?.flat() ?? nodes;
  }
}
