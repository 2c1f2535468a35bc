/** Whether a node could have room for a pod, were every pod that it outranks gone. */
import { priorityOf } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";
import type { Lineups } from "./preemption_lineups.ts";
import { pluginsOf, type SchedulerProfile } from "./profile.ts";
import type { Snapshot } from "./snapshot.ts";

export const ROOM_PLUGIN = "NodeResourcesFit";

export class Room {
  readonly #snapshot: Snapshot;
  readonly #lineups: Lineups;

  constructor(snapshot: Snapshot, lineups: Lineups) {
    this.#snapshot = snapshot;
    this.#lineups = lineups;
  }

  /** False only if the pod neither fits nor can preempt on any of the nodes. It must not be nominated. */
  mayHold(pod: Pod, profile: SchedulerProfile, names: Iterable<string>): boolean {
    const snapshot = this.#snapshot;
    const plugin = pluginsOf(profile).filter.find(({ name }) => name === ROOM_PLUGIN);
    const filter = plugin?.filter?.({ pod, snapshot, tally: takesNoTally });
    for (const name of names) {
      const node = snapshot.node(name);
      if (node && !filter?.(this.#lineups.below(priorityOf(pod), node).cleared)) return true;
    }
    return false;
  }
}

function takesNoTally(): never {
  throw new Error(`${ROOM_PLUGIN} reads each node alone`);
}
