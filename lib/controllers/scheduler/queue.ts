/** Where pods wait after the scheduler has turned them down, until something happens that could help. */
import { controllerOf, keyOf } from "../../api/metadata.ts";
import type { Change, Pod } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { groupsOf } from "../../base/records.ts";
import { departedPod, isNewNode, onlyGainsTaints } from "../../scheduler/changes.ts";
import type { EnabledPlugin } from "../../scheduler/framework.ts";
import { areReplicas } from "../../scheduler/placer.ts";
import { ROOM_PLUGIN } from "../../scheduler/preemption_room.ts";
import { pluginsOf, profileFor } from "../../scheduler/profile.ts";
import { placeOf } from "../../scheduler/snapshot.ts";
import { settle } from "../../world/loop.ts";
import { defineMemory, enqueue, type Index, indexed, wakeAt, type World } from "../../world/world.ts";
import {
  admit,
  dismiss,
  keysOf,
  line,
  parties,
  partiesIn,
  type Party,
  type Row,
  shortOfRoom,
  singleOut,
} from "./line.ts";
import { Listeners } from "./listeners.ts";
import { forgetVacancies, noteVacancy, waitsOnlyForRoom } from "./screening.ts";

/** The key of the periodic check. No pod has it, since a pod's key has a slash. */
export const FLUSH = "flush";

/** A pod that has waited this long is tried again anyway; the check runs at the shorter interval. */
const MAX_WAIT_SECONDS = 300;
const FLUSH_SECONDS = 30;

const FEW_PARTIES = 100;

/** Screening can change the order of waiting replicas, and in a cluster this small it saves little. */
const FEW_OBJECTS = 300;

/** No pod's key has a space. */
const TICKET = "party ";

/** Under FLUSH: the number of the latest write that could have changed an answer. */
const lastChange = defineMemory<number>("last change for unschedulable pods");

const listeners: Index<Listeners> = {
  build(world) {
    const all = new Listeners();
    for (const party of parties.all(world).values()) listen(world, all, party);
    return all;
  },
  update() {},
};

function listen({ config }: World, all: Listeners, party: Party): void {
  all.add(party, profileFor(party.sample.spec, config.scheduler.profiles)!);
}

/** For a party that was not waiting a moment ago. */
function seat(world: World, party: Party): void {
  admit(world, party);
  listen(world, indexed(world, listeners), party);
}

/** `plugins` names those that rejected the pod. With none, it waits for a node. */
export function park(
  world: World,
  pod: Pod,
  plugins: string[],
  isNominated = placeOf(pod) !== undefined,
): void {
  const key = keyOf(pod);
  const shared = `${TICKET}${controllerOf(pod)?.uid} ${world.now} ${plugins.join()}`;
  const party = parties.get(world, shared);
  if (party && areReplicas(party.sample, pod)) {
    if (isNominated && !party.hasNominee) singleOut(world, party);
    return parties.set(world, shared, {
      ...party,
      keys: { key, earlier: party.keys },
      hasNominee: party.hasNominee || isNominated,
    });
  }
  const revision = world.store.head.number;
  const ticket = party ? TICKET + key : shared;
  // Those who have stopped waiting would otherwise pile up.
  if (indexed(world, listeners).size > 2 * waitingParties(world) + FEW_PARTIES) {
    world.indexes.delete(listeners);
  }
  seat(world, {
    sample: pod,
    keys: { key },
    plugins,
    since: world.now,
    revision,
    hasNominee: isNominated,
    ticket,
  });
}

/** Puts off a party's retry until one of these plugins may relent. It hears of no vacancy, and no replica joins it. */
export function waitBehind(world: World, party: Party, plugins: string[]): void {
  const ticket = `${party.ticket} walled in at ${world.store.head.number}`;
  seat(world, { ...party, ticket, plugins });
  owe(world, line.get(world, ticket)!);
}

function owe(world: World, row: Row): void {
  if (!row.isOwed) line.set(world, row.ticket, { ...row, isOwed: true });
}

/** How many decisions it would take to try every waiting pod again. */
export function waitingParties(world: World): number {
  return parties.all(world).size;
}

/** Does `work` without trying again the pods that wait now. Those that come to wait meanwhile are tried as ever. */
export function withWaitersAside<T>(world: World, work: () => T): T {
  const aside = [...line.all(world).values()].flatMap((row) => {
    const all = partiesIn(world, row.members);
    dismiss(world, row, all);
    return all;
  });
  const result = work();
  for (const party of aside) {
    seat(world, parties.get(world, party.ticket) ? { ...party, ticket: TICKET + party.keys.key } : party);
  }
  return result;
}

/** For some of a row's parties. */
function wake(world: World, row: Row, due: Party[]): void {
  if (due.length > 0) dismiss(world, row, due);
  for (const party of due) for (const key of keysOf(party)) enqueue(world, DEFAULT_SCHEDULER, key);
}

/** Asks only the plugins that rejected a pod, so its message can go stale, as in a real cluster. */
export function wakeThoseHelped(world: World, change: Change): void {
  if (waitingParties(world) === 0) return;
  if (
    change.kind === "Pod" && !placeOf(change.before as Pod | undefined) &&
    !placeOf(change.after as Pod | undefined)
  ) return;
  lastChange.set(world, FLUSH, world.store.head.number);
  wakeAt(world, DEFAULT_SCHEDULER, FLUSH, world.now + FLUSH_SECONDS);

  const listening = indexed(world, listeners);
  const freed = isScreening(world) ? placeOf(departedPod(change)) : undefined;
  const isTainted = isScreening(world) && onlyGainsTaints(change);
  if (freed) noteVacancy(world, freed);

  for (const profile of world.config.scheduler.profiles) {
    const hints = new Map<string, (pod: Pod) => boolean>();
    for (const plugin of pluginsOf(profile).all) {
      const hint = listening.waitOn(plugin.name) && plugin.retry?.(change);
      if (hint) hints.set(plugin.name, hint);
    }
    if (hints.size === 0 && !isNewNode(change)) continue;
    const hinting = pluginsOf(profile).all.filter(({ name }) => hints.has(name));
    for (const row of rowsConcernedBy(world, change, hinting)) {
      if ((row.sample.spec.schedulerName ?? DEFAULT_SCHEDULER) !== profile.name) continue;
      if (freed && row.smallest) {
        enqueue(world, DEFAULT_SCHEDULER, row.ticket);
        continue;
      }
      const due: Party[] = [];
      for (const party of partiesIn(world, row.members)) {
        const { plugins, sample } = party;
        const helpers = plugins.filter((plugin) => hints.get(plugin)?.(sample));
        if (plugins.length === 0 ? !isNewNode(change) : helpers.length === 0) continue;
        const soleHelper = helpers.length === 1 && !party.hasNominee ? helpers[0] : undefined;
        if (freed && soleHelper === ROOM_PLUGIN) enqueue(world, DEFAULT_SCHEDULER, row.ticket);
        else if (isTainted && soleHelper === "PodTopologySpread" && spreadsOverTaints(sample)) {
          owe(world, row);
        } else due.push(party);
      }
      wake(world, row, due);
    }
  }
}

/** In their order: all rows that one of the plugins would try again, and perhaps others. */
function rowsConcernedBy(world: World, change: Change, plugins: EnabledPlugin[]): Iterable<Row> {
  if (change.kind !== "Pod") return line.all(world).values();
  // A party that another pod can help by more than its room stands alone, so its row has its ticket.
  const tickets = plugins.flatMap((plugin) =>
    plugin.name === ROOM_PLUGIN
      ? [...shortOfRoom.all(world).keys()]
      : indexed(world, listeners).concernedBy(change, plugin)
  );
  const rows = [...new Set(tickets)].map((ticket) => line.get(world, ticket));
  return rows.filter((row) => row !== undefined).sort((a, b) => a.rank - b.rank);
}

/** Whether a taint leaves the pod's domains and their counts as they were. */
function spreadsOverTaints({ spec: { topologySpreadConstraints: constraints = [] } }: Pod): boolean {
  return constraints.length > 0 && constraints.every(({ nodeTaintsPolicy }) => nodeTaintsPolicy !== "Honor");
}

/**
 * Each pod that leaves wakes all who lack room, and each taint all who cannot spread, so a long run of preemptions
 * or failures would try every waiting pod on every node again and again. During `work`, a retry that cannot succeed
 * is put off. It is made once afterwards, which brings the pod's message up to date.
 */
export function withScreenedRetries<T>(world: World, work: () => T, above = FEW_OBJECTS): T {
  if (world.hooks.screensAbove !== undefined) return work();
  world.hooks.screensAbove = above;
  let result: T;
  try {
    result = work();
  } finally {
    world.hooks.screensAbove = undefined;
  }
  forgetVacancies(world);
  const owed = [...line.all(world).values()].filter(({ isOwed }) => isOwed);
  for (const row of owed) wake(world, row, partiesIn(world, row.members));
  if (owed.length > 0) settle(world);
  return result;
}

function isScreening({ hooks: { screensAbove = Infinity }, store }: World): boolean {
  return store.size > screensAbove;
}

export function isTicket(key: string): boolean {
  return key.startsWith(TICKET);
}

/**
 * Where nothing has changed a retry would give the same answer, so it is skipped and idle time is free. But once one
 * party is tried, so are all that are due, which keeps their order.
 */
export function flush(world: World): void {
  const changed = lastChange.get(world, FLUSH) ?? 0;
  const dueTime = ({ since }: Party): number => since + MAX_WAIT_SECONDS;
  let isAnyDue = false;
  for (const party of parties.all(world).values()) {
    if (party.revision >= changed) continue;
    if (dueTime(party) <= world.now) isAnyDue = true;
    else wakeAt(world, DEFAULT_SCHEDULER, FLUSH, dueTime(party));
  }
  // One that waits only for room has heard of all that could help it.
  const canWait = (party: Party): boolean => isScreening(world) && waitsOnlyForRoom(world, party);
  for (const row of isAnyDue ? [...line.all(world).values()] : []) {
    const due = partiesIn(world, row.members).filter((party) => dueTime(party) <= world.now);
    const { putOff, tried = [] } = groupsOf(due, (party) => canWait(party) ? "putOff" : "tried");
    wake(world, row, tried);
    if (putOff) owe(world, line.get(world, row.ticket)!);
  }
}
