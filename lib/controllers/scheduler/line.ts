/** The order in which the parties of waiting pods stand. Those that only room can help stand in rows, which move as one. */
import { priorityOf } from "../../api/pods.ts";
import type { Pod } from "../../api/types.ts";
import { ROOM_PLUGIN } from "../../scheduler/preemption_room.ts";
import { needsOf } from "../../scheduler/requests.ts";
import { defineMemory, type World } from "../../world/world.ts";

interface Keys {
  key: string;
  earlier?: Keys;
}

/** Replicas that were turned down together, and will be woken together. */
export interface Party {
  sample: Pod;
  keys: Keys;
  plugins: string[];
  since: number;
  revision: number;
  /** Whether a node is being cleared for one of them. */
  hasNominee: boolean;
  /** Its key among the parties. */
  ticket: string;
}

/** Parties of one priority and one profile that stand next to each other. Each starts in a row of its own. */
export interface Row {
  /** Its key in the line, and in the scheduler's queue when it is to be screened. */
  ticket: string;
  /** The tickets of its parties. */
  members: string[];
  /** Greater than that of each row in front of it. */
  rank: number;
  sample: Pod;
  /** The number of the write up to which no vacancy is of use to them. */
  seen: number;
  /** Whether a retry has been put off. */
  isOwed: boolean;
  /** Set when a pod that leaves can help them only by its room. Where none of these fits, none of the row does. */
  smallest?: Pod[];
}

export const parties = defineMemory<Party>("unschedulable pods");
export const line = defineMemory<Row>("line of unschedulable pods");
/** The tickets of the rows that were turned down for lack of room, and perhaps for more. */
export const shortOfRoom = defineMemory<true>("rows that are short of room");
/** Under LAST: the row that came to the line last, as it was then. */
const ends = defineMemory<Row>("ends of the line");
const LAST = "last";

export function partiesIn(world: World, members: string[]): Party[] {
  return members.map((ticket) => parties.get(world, ticket)!);
}

export function keysOf(party: Party): string[] {
  const keys: string[] = [];
  for (let link: Keys | undefined = party.keys; link; link = link.earlier) keys.push(link.key);
  return keys.reverse();
}

/** For a party that was not waiting a moment ago. */
export function admit(world: World, party: Party): void {
  const { ticket, sample, revision, plugins } = party;
  parties.set(world, ticket, party);
  const row = { ticket, members: [ticket], sample, seen: revision, isOwed: false, smallest: undefined };
  append(world, row, plugins.includes(ROOM_PLUGIN));
}

/** Takes some of a row's parties out of the line. */
export function dismiss(world: World, row: Row, leaving: Party[]): void {
  for (const { ticket } of leaving) parties.delete(world, ticket);
  if (leaving.length === row.members.length) return dropRow(world, row);
  line.set(world, row.ticket, { ...row, members: row.members.filter((each) => parties.get(world, each)) });
}

/** Leaves its parties with no place in the line. */
export function dropRow(world: World, { ticket }: Row): void {
  line.delete(world, ticket);
  shortOfRoom.delete(world, ticket);
}

/** Sees to it that the party, for which more than room has come to matter, is not passed over with its row. */
export function singleOut(world: World, { ticket }: Party): void {
  if (line.get(world, ticket)) return;
  const row = [...line.all(world).values()].find(({ members }) => members.includes(ticket))!;
  line.set(world, row.ticket, { ...row, smallest: undefined });
}

/**
 * Puts a row that is short of room at the back. If only room can help it, it joins a like row before it that has
 * seen the same vacancies, the latest of which has the number `vacatedAt`.
 */
export function sendBack(world: World, row: Omit<Row, "rank">, vacatedAt: number): void {
  const last = line.get(world, ends.get(world, LAST)!.ticket);
  // Each vacancy is put to every row, and to every party of a row that it may serve.
  const longest = 2 * Math.sqrt(parties.all(world).size);
  if (
    !row.smallest || !last?.smallest || last.seen < vacatedAt || !standTogether(last.sample, row.sample) ||
    last.members.length + row.members.length > longest
  ) return append(world, row, true);
  const smallest = smallestOf([...last.smallest, ...row.smallest]);
  line.set(world, last.ticket, { ...last, members: last.members.concat(row.members), smallest });
}

function append(world: World, newcomer: Omit<Row, "rank">, isShortOfRoom: boolean): void {
  const { ticket, members, sample, seen, isOwed, smallest } = newcomer;
  const rank = (ends.get(world, LAST)?.rank ?? 0) + 1;
  const row = { ticket, members, rank, sample, seen, isOwed, smallest };
  line.set(world, ticket, row);
  ends.set(world, LAST, row);
  if (isShortOfRoom) shortOfRoom.set(world, ticket, true);
}

function standTogether(a: Pod, b: Pod): boolean {
  return priorityOf(a) === priorityOf(b) && a.spec.schedulerName === b.spec.schedulerName;
}

/** Each of the pods asks for at least as much of everything as one of these. */
export function smallestOf(pods: Pod[]): Pod[] {
  let smallest: Pod[] = [];
  for (const pod of pods) {
    if (smallest.some((other) => asksNoMore(other, pod))) continue;
    smallest = [...smallest.filter((other) => !asksNoMore(pod, other)), pod];
  }
  return smallest;
}

function asksNoMore(pod: Pod, than: Pod): boolean {
  const [a, b] = [needsOf(pod.spec), needsOf(than.spec)];
  return a.cpu <= b.cpu && a.memory <= b.memory &&
    a.others.every(([name, amount]) => b.others.some((other) => other[0] === name && amount <= other[1]));
}
