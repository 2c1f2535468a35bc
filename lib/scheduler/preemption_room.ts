/** Whether a node could take a pod, were every pod that it outranks gone. */
import { priorityOf } from "../api/pods.ts";
import type { Pod } from "../api/types.ts";
import { isKept } from "./cells.ts";
import { Cycle } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { tryClearing } from "./preemption.ts";
import type { Lineups } from "./preemption_lineups.ts";
import { pluginsOf, type SchedulerProfile } from "./profile.ts";
import { leafOf, newBranch } from "./signature_tree.ts";
import type { Snapshot } from "./snapshot.ts";

export const ROOM_PLUGIN = "NodeResourcesFit";

/** `walls` names the plugins that keep a pod off every node, whatever room there is and whomever it preempts. */
export type Outlook = "hopeful" | { walls: string[] };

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
    const filter = plugin?.filter?.({ pod, snapshot: this.#snapshot, tally: takesNoTally });
    const roomy: NodeInfo[] = [];
    for (const name of names) {
      const node = this.#snapshot.node(name);
      if (node && !filter?.(this.#lineups.below(priorityOf(pod), node).cleared)) roomy.push(node);
    }
    return roomy;
  }

  /**
   * Undefined if the pod neither fits nor can preempt on one of the nodes, but a later vacancy may serve it.
   * A pod hears only from the plugins in `heeded`, so it must be tried if another has come to stand in its way.
   */
  outlookOf(pod: Pod, profile: SchedulerProfile, nodes: NodeInfo[], heeded: string[]): Outlook | undefined {
    if (nodes.length === 0) return undefined;
    const cycle = new Cycle(pod, this.#snapshot, profile);
    const suits = (node: NodeInfo): boolean => {
      const { pods, guarded } = this.#lineups.below(priorityOf(pod), node);
      return !cycle.firstObjection(node) || !Array.isArray(tryClearing(cycle, node, pods, () => guarded));
    };
    if (nodes.some(suits)) return "hopeful";
    const isNews = (node: NodeInfo): boolean => !heeded.includes(cycle.firstObjection(node)!.plugin.name);
    return wallsAround(cycle) ?? (nodes.some(isNews) ? "hopeful" : undefined);
  }
}

function wallsAround({ pod, snapshot, filters, filterTallies }: Cycle): Outlook | undefined {
  const rules = filters.filter((stage) => stage.tallied || isKept(stage));
  const verdicts = newBranch<boolean>();
  const isWalledIn = filterTallies.length > 0 &&
    snapshot.nodes.every((node, index) =>
      (leafOf(verdicts, filterTallies, index).value ??= rules.some((each) =>
        each.tallied && each.filter(node)
      )) ||
      rules.some((each) => !each.tallied && each.filter(node))
    ) &&
    filterTallies.every((tally) => tally.pods().every((other) => priorityOf(other) >= priorityOf(pod)));
  return isWalledIn ? { walls: rules.map(({ plugin }) => plugin.name) } : undefined;
}

function takesNoTally(): never {
  throw new Error(`${ROOM_PLUGIN} reads each node alone`);
}
