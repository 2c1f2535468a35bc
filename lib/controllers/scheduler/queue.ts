/** Where pods wait after the scheduler has turned them down, until something happens that could help. */
import { controllerOf, keyOf } from "../../api/metadata.ts";
import type { Change, Pod } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { departedPod, isNewNode, onlyGainsTaints } from "../../scheduler/changes.ts";
import { areReplicas } from "../../scheduler/placer.ts";
import { ROOM_PLUGIN } from "../../scheduler/preemption_room.ts";
import { pluginsOf, profileFor } from "../../scheduler/profile.ts";
import { placeOf } from "../../scheduler/snapshot.ts";
import { settle } from "../../world/loop.ts";
import { defineMemory, enqueue, type Index, indexed, wakeAt, type World } from "../../world/world.ts";
import { Listeners } from "./listeners.ts";

/** The key of the periodic check. No pod has it, since a pod's key has a slash. */
export const FLUSH = "flush";

/** A pod that has waited this long is tried again anyway; the check runs at the shorter interval. */
const MAX_WAIT_SECONDS = 300;
const FLUSH_SECONDS = 30;

const FEW_PARTIES = 100;

interface Keys {
  key: string;
  earlier?: Keys;
}

/** Replicas that were turned down together, and will be woken together. */
interface Party {
  sample: Pod;
  keys: Keys;
  plugins: string[];
  since: number;
  revision: number;
  /** Whether a node is being cleared for one of them. */
  hasNominee: boolean;
  /** Its key among the parties, and in the scheduler's queue when it is to be screened. */
  ticket: string;
  /** Set when a retry has been put off: the number of the write up to which no vacancy is of use to them. */
  screenedAt?: number;
}

/** The nodes on which room has come free, the latest first. */
interface Vacancy {
  node: string;
  revision: number;
  earlier?: Vacancy;
}

/** No pod's key has a space. */
const TICKET = "party ";

const parties = defineMemory<Party>("unschedulable pods");
/** Under FLUSH: the number of the latest write that could have changed an answer. */
const lastChange = defineMemory<number>("last change for unschedulable pods");
/** Under FLUSH, while retries are screened. */
const vacancies = defineMemory<Vacancy>("vacancies");

const listeners: Index<Listeners> = {
  build(world) {
    const all = new Listeners();
    for (const party of parties.all(world).values()) listen(world, all, party);
    return all;
  },
  update() {},
};

function listen({ config }: World, all: Listeners, { sample, plugins }: Party): void {
  all.add(sample, plugins, profileFor(sample.spec, config.scheduler.profiles)!);
}

/** For a party that was not waiting a moment ago. */
function seat(world: World, party: Party): void {
  parties.set(world, party.ticket, party);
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
    screenedAt: undefined,
  });
}

/** How many decisions it would take to try every waiting pod again. */
export function waitingParties(world: World): number {
  return parties.all(world).size;
}

/** Does `work` without trying again the pods that wait now. Those that come to wait meanwhile are tried as ever. */
export function withWaitersAside<T>(world: World, work: () => T): T {
  const aside = [...parties.all(world)];
  for (const [id] of aside) parties.delete(world, id);
  const result = work();
  for (const [id, party] of aside) {
    seat(world, parties.get(world, id) ? { ...party, ticket: TICKET + party.keys.key } : party);
  }
  return result;
}

function wake(world: World, party: Party): void {
  parties.delete(world, party.ticket);
  for (const key of keysOf(party)) enqueue(world, DEFAULT_SCHEDULER, key);
}

function keysOf(party: Party): string[] {
  const keys: string[] = [];
  for (let link: Keys | undefined = party.keys; link; link = link.earlier) keys.push(link.key);
  return keys.reverse();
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
  if (listening.ignore(change)) return;

  const freed = world.hooks.screensRetries ? placeOf(departedPod(change)) : undefined;
  const isTainted = world.hooks.screensRetries && onlyGainsTaints(change);
  if (freed) {
    const revision = world.store.head.number;
    vacancies.set(world, FLUSH, { node: freed, revision, earlier: vacancies.get(world, FLUSH) });
  }

  for (const profile of world.config.scheduler.profiles) {
    const hints = new Map<string, (pod: Pod) => boolean>();
    for (const plugin of pluginsOf(profile).all) {
      const hint = listening.waitOn(plugin.name) && plugin.retry?.(change);
      if (hint) hints.set(plugin.name, hint);
    }
    if (hints.size === 0 && !isNewNode(change)) continue;
    for (const party of parties.all(world).values()) {
      const { plugins, sample, ticket } = party;
      if ((sample.spec.schedulerName ?? DEFAULT_SCHEDULER) !== profile.name) continue;
      const isHelped = plugins.length === 0
        ? isNewNode(change)
        : plugins.some((plugin) => hints.get(plugin)?.(sample));
      if (!isHelped) continue;
      const isHelpedOnlyBy = (name: string): boolean =>
        !party.hasNominee && plugins.every((plugin) => plugin === name || !hints.get(plugin)?.(sample));
      if (freed && isHelpedOnlyBy(ROOM_PLUGIN)) enqueue(world, DEFAULT_SCHEDULER, ticket);
      else if (isTainted && spreadsOverTaints(sample) && isHelpedOnlyBy("PodTopologySpread")) {
        if (party.screenedAt === undefined) {
          parties.set(world, ticket, { ...party, screenedAt: party.revision });
        }
      } else wake(world, party);
    }
  }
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
export function withScreenedRetries<T>(world: World, work: () => T): T {
  world.hooks.screensRetries = true;
  let result: T;
  try {
    result = work();
  } finally {
    world.hooks.screensRetries = false;
  }
  vacancies.delete(world, FLUSH);
  const owed = [...parties.all(world).values()].filter(({ screenedAt }) => screenedAt !== undefined);
  for (const party of owed) wake(world, party);
  if (owed.length > 0) settle(world);
  return result;
}

export function isTicket(key: string): boolean {
  return key.startsWith(TICKET);
}

/** One pod of the party that has this ticket, unless it has been woken since. */
export function holderOf(world: World, ticket: string): Pod | undefined {
  return parties.get(world, ticket)?.sample;
}

/** The keys of the party's pods, if they are to be tried now. */
export function screen(
  world: World,
  ticket: string,
  mayHold: (pod: Pod, nodes: Set<string>) => boolean,
): string[] {
  const party = parties.get(world, ticket);
  if (party === undefined) return [];
  const nodes = new Set<string>();
  const seen = party.screenedAt ?? party.revision;
  for (let each = vacancies.get(world, FLUSH); each && each.revision > seen; each = each.earlier) {
    nodes.add(each.node);
  }
  parties.delete(world, ticket);
  if (party.hasNominee || mayHold(party.sample, nodes)) return keysOf(party);
  // It goes to the back of the line, as after a retry.
  parties.set(world, ticket, { ...party, screenedAt: world.store.head.number });
  return [];
}

/** Where nothing has changed a retry would give the same answer, so it is skipped and idle time is free. */
export function flush(world: World): void {
  const changed = lastChange.get(world, FLUSH) ?? 0;
  for (const party of [...parties.all(world).values()]) {
    if (party.revision >= changed) continue;
    const due = party.since + MAX_WAIT_SECONDS;
    if (due <= world.now) wake(world, party);
    else wakeAt(world, DEFAULT_SCHEDULER, FLUSH, due);
  }
}
