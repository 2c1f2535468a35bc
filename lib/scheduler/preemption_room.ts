/** Whether a node could have room for a pod, were every pod that it outranks gone. */
import { priorityOf } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { NodeInfo } from "./node_info.ts";
import { pluginsOf, type SchedulerProfile } from "./profile.ts";
import type { Snapshot } from "./snapshot.ts";

export const ROOM_PLUGIN = "NodeResourcesFit";

export class Room {
  readonly #snapshot: Snapshot;
  /** Each node without the pods below some priority, as of `#version`. */
  readonly #cleared = new Map<NodeInfo, Map<number, NodeInfo>>();
  #version?: number;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** False only if the pod neither fits nor can preempt on any of the nodes. It must not be nominated. */
  mayHold(pod: Pod, profile: SchedulerProfile, names: Iterable<string>): boolean {
    const snapshot = this.#snapshot;
    if (this.#version !== snapshot.version) this.#cleared.clear();
    this.#version = snapshot.version;
    const plugin = pluginsOf(profile).filter.find(({ name }) => name === ROOM_PLUGIN);
    const filter = plugin?.filter?.({ pod, snapshot, tally: takesNoTally });
    for (const name of names) {
      const node = snapshot.node(name);
      if (node && !filter?.(this.#clearedFor(priorityOf(pod), node))) return true;
    }
    return false;
  }

  #clearedFor(priority: number, node: NodeInfo): NodeInfo {
    return entry(entry(this.#cleared, node, () => new Map()), priority, () => {
      const cleared = new NodeInfo(node.object);
      for (const pod of [...node.pods, ...this.#snapshot.nominated.get(node.name) ?? []]) {
        if (priorityOf(pod) >= priority) cleared.add(pod);
      }
      return cleared;
    });
  }
}

function takesNoTally(): never {
  throw new Error(`${ROOM_PLUGIN} reads each node alone`);
}
