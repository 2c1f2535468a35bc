/** Whether a node could take a pod, were every pod that it outranks gone. */
import { priorityOf } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";
import type { EnabledPlugin, Filter } from "./framework.ts";
import type { NodeInfo } from "./node_info.ts";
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

  /** Those of the nodes on which the pod fits or could preempt, as far as room goes. It must not be nominated. */
  roomyAmong(pod: Pod, profile: SchedulerProfile, names: Iterable<string>): NodeInfo[] {
    const plugin = pluginsOf(profile).filter.find(({ name }) => name === ROOM_PLUGIN);
    const filter = plugin && this.#filterOf(plugin, pod);
    const roomy: NodeInfo[] = [];
    for (const name of names) {
      const node = this.#snapshot.node(name);
      if (node && !filter?.(this.#lineups.below(priorityOf(pod), node).cleared)) roomy.push(node);
    }
    return roomy;
  }

  /** Whether one of the nodes passes the filters that read the Node alone, which no preemption can sway. */
  suitsAny(pod: Pod, profile: SchedulerProfile, nodes: NodeInfo[]): boolean {
    const plugins = pluginsOf(profile).filter.filter(({ dependsOn }) => dependsOn);
    return nodes.some((node) => plugins.every((plugin) => !this.#filterOf(plugin, pod)?.(node)));
  }

  #filterOf(plugin: EnabledPlugin, pod: Pod): Filter | undefined {
    return plugin.filter?.({ pod, snapshot: this.#snapshot, tally: takesNoTally });
  }
}

function takesNoTally(): never {
  throw new Error("a filter that reads each node alone took a tally");
}
