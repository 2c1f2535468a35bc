/** Gives the same answer as `tryClearing`. Where only the victims' room matters, it adds up their needs and reads no pod. */
import { isKept } from "./cells.ts";
import { type Cycle, objectionFrom, reportedFailures } from "./cycle.ts";
import type { NodeInfo } from "./node_info.ts";
import { type Candidate, tryClearing } from "./preemption.ts";
import type { Lineup } from "./preemption_prospects.ts";
import { ROOM_PLUGIN } from "./preemption_room.ts";

export function tryLineup(cycle: Cycle, node: NodeInfo, lineup: Lineup): Candidate | string[] {
  const { pods, guarded, needs, cleared } = lineup;
  const room = cycle.filters.find(({ plugin }) => plugin.name === ROOM_PLUGIN);
  const isAboutRoom = room && pods.length > 0 && !cycle.hasNominees(node) &&
    cycle.filters.every((stage) => stage === room || stage.tallied || isKept(stage)) &&
    cycle.filterTallies.every((tally) => pods.every((pod) => tally.weigh(pod) === 0));
  if (!isAboutRoom) return tryClearing(cycle, node, pods, () => guarded);

  const objection = objectionFrom(cycle.filters, cleared);
  if (objection) return reportedFailures(objection).map(({ reason }) => reason);
  const stays = pods.map(() => false);
  for (const isGuarded of [true, false]) {
    for (let i = 0; i < pods.length; i++) {
      if (guarded.has(pods[i]) !== isGuarded) continue;
      cleared.reserve(needs[i], 1);
      stays[i] = room.filter(cleared) === undefined;
      if (!stays[i]) cleared.reserve(needs[i], -1);
    }
  }
  for (let i = 0; i < pods.length; i++) if (stays[i]) cleared.reserve(needs[i], -1);
  const victims = pods.filter((_, i) => !stays[i]);
  return { node, victims, violations: victims.filter((pod) => guarded.has(pod)).length };
}
