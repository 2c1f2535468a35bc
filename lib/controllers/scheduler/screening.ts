/** Picks, from a row of waiting parties, those that could have room where pods have left since they last looked. */
import type { Pod } from "../../api/types.ts";
import type { NodeInfo } from "../../scheduler/node_info.ts";
import { type Outlook, type Room, ROOM_PLUGIN } from "../../scheduler/preemption_room.ts";
import { pluginsOf, profileFor } from "../../scheduler/profile.ts";
import { defineMemory, type World } from "../../world/world.ts";
import { dropRow, line, parties, partiesIn, type Party, type Row, sendBack, smallestOf } from "./line.ts";

/** The nodes on which room has come free, the latest first. */
interface Vacancy {
  node: string;
  revision: number;
  earlier?: Vacancy;
}

/** Under LATEST, while retries are screened. */
const vacancies = defineMemory<Vacancy>("vacancies");
const LATEST = "latest";

export function noteVacancy(world: World, node: string): void {
  const revision = world.store.head.number;
  vacancies.set(world, LATEST, { node, revision, earlier: vacancies.get(world, LATEST) });
}

export function forgetVacancies(world: World): void {
  vacancies.delete(world, LATEST);
}

/** One pod of the row that has this ticket, unless it has been woken since. */
export function holderOf(world: World, ticket: string): Pod | undefined {
  return line.get(world, ticket)?.sample;
}

/**
 * Releases, in their order, the parties of the row that may now get a node, or that no vacancy can serve.
 * The rest go to the back, as after a retry.
 */
export function screen(
  world: World,
  ticket: string,
  room: Room,
  release: (party: Party, outlook: Outlook) => void,
): void {
  for (let row = line.get(world, ticket); row;) {
    const nodes = vacatedSince(world, row.seen);
    const profile = profileFor(row.sample.spec, world.config.scheduler.profiles)!;
    const roomyFor = (pod: Pod): NodeInfo[] => room.roomyAmong(pod, profile, nodes);
    const outlookOf = ({ hasNominee, sample, plugins }: Party): Outlook | undefined =>
      hasNominee ? "hopeful" : room.outlookOf(sample, profile, roomyFor(sample), plugins);
    let outlook: Outlook | undefined;
    const at = row.smallest?.every((pod) => roomyFor(pod).length === 0)
      ? -1
      : row.members.findIndex((member) => outlook = outlookOf(parties.get(world, member)!));
    if (outlook === undefined) {
      dropRow(world, row);
      return putOff(world, row);
    }
    const party = parties.get(world, row.members[at])!;
    const [before, after] = [row.members.slice(0, at), row.members.slice(at + 1)];
    if (after.length > 0) line.set(world, ticket, withMembers(world, row, after));
    else dropRow(world, row);
    if (before.length > 0) putOff(world, withMembers(world, row, before));
    parties.delete(world, party.ticket);
    release(party, outlook);
    row = after.length > 0 ? line.get(world, ticket) : undefined;
  }
}

function vacatedSince(world: World, revision: number): Set<string> {
  const nodes = new Set<string>();
  for (let each = vacancies.get(world, LATEST); each && each.revision > revision; each = each.earlier) {
    nodes.add(each.node);
  }
  return nodes;
}

function putOff(world: World, row: Row): void {
  const { members, sample, smallest } = row.smallest ? row : withMembers(world, row, row.members);
  const seen = world.store.head.number;
  // A new ticket, since the old one may be in the queue again for those who stood behind.
  const ticket = smallest ? `${members[0]} at ${seen}` : members[0];
  const vacatedAt = vacancies.get(world, LATEST)?.revision ?? 0;
  sendBack(world, { ticket, members, sample, seen, isOwed: true, smallest }, vacatedAt);
}

function withMembers(world: World, row: Row, members: string[]): Row {
  const all = partiesIn(world, members);
  const isSimple = all.every((party) => waitsOnlyForRoom(world, party));
  return { ...row, members, smallest: isSimple ? smallestOf(all.map(({ sample }) => sample)) : undefined };
}

/** Whether each other plugin that rejected them reads the Node alone, and so cares nothing for a pod that leaves. */
export function waitsOnlyForRoom({ config }: World, { sample, plugins, hasNominee }: Party): boolean {
  const { all } = pluginsOf(profileFor(sample.spec, config.scheduler.profiles)!);
  return !hasNominee && plugins.includes(ROOM_PLUGIN) &&
    all.every(({ name, dependsOn }) => name === ROOM_PLUGIN || dependsOn || !plugins.includes(name));
}
