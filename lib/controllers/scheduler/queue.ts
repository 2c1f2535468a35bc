/** Where pods wait after the scheduler has turned them down, until something happens that could help. */
import { controllerOf, keyOf } from "../../api/metadata.ts";
import type { Change, Pod } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { isNewNode } from "../../scheduler/changes.ts";
import { areReplicas } from "../../scheduler/placer.ts";
import { pluginsOf } from "../../scheduler/profile.ts";
import { placeOf } from "../../scheduler/snapshot.ts";
import { defineMemory, enqueue, wakeAt, type World } from "../../world/world.ts";

/** The key of the periodic check. No pod has it, since a pod's key has a slash. */
export const FLUSH = "flush";

/** A pod that has waited this long is tried again anyway; the check runs at the shorter interval. */
const MAX_WAIT_SECONDS = 300;
const FLUSH_SECONDS = 30;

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
}

const parties = defineMemory<Party>("unschedulable pods");
/** Under FLUSH: the number of the latest write that could have changed an answer. */
const lastChange = defineMemory<number>("last change for unschedulable pods");

/** `plugins` names those that rejected the pod. With none, it waits for a node. */
export function park(world: World, pod: Pod, plugins: string[]): void {
  const key = keyOf(pod);
  const shared = `${controllerOf(pod)?.uid} ${world.now} ${plugins.join()}`;
  const party = parties.get(world, shared);
  if (party && areReplicas(party.sample, pod)) {
    return parties.set(world, shared, { ...party, keys: { key, earlier: party.keys } });
  }
  const revision = world.store.head.number;
  parties.set(world, party ? key : shared, {
    sample: pod,
    keys: { key },
    plugins,
    since: world.now,
    revision,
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
  for (const [id, party] of aside) parties.set(world, parties.get(world, id) ? party.keys.key : id, party);
  return result;
}

function wake(world: World, id: string, party: Party): void {
  parties.delete(world, id);
  const keys: string[] = [];
  for (let link: Keys | undefined = party.keys; link; link = link.earlier) keys.push(link.key);
  for (const key of keys.reverse()) enqueue(world, DEFAULT_SCHEDULER, key);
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

  for (const profile of world.config.scheduler.profiles) {
    const hints = new Map<string, (pod: Pod) => boolean>();
    for (const plugin of pluginsOf(profile).all) {
      const hint = plugin.retry?.(change);
      if (hint) hints.set(plugin.name, hint);
    }
    if (hints.size === 0) continue;
    for (const [id, party] of parties.all(world)) {
      const { plugins, sample } = party;
      if ((sample.spec.schedulerName ?? DEFAULT_SCHEDULER) !== profile.name) continue;
      const isHelped = plugins.length === 0
        ? isNewNode(change)
        : plugins.some((plugin) => hints.get(plugin)?.(sample));
      if (isHelped) wake(world, id, party);
    }
  }
}

/** Where nothing has changed a retry would give the same answer, so it is skipped and idle time is free. */
export function flush(world: World): void {
  const changed = lastChange.get(world, FLUSH) ?? 0;
  for (const [id, party] of [...parties.all(world)]) {
    if (party.revision >= changed) continue;
    const due = party.since + MAX_WAIT_SECONDS;
    if (due <= world.now) wake(world, id, party);
    else wakeAt(world, DEFAULT_SCHEDULER, FLUSH, due);
  }
}
