/**
 * Events are objects in a store of their own, as in a large real cluster. Components queue what they report,
 * and the queue is stored when someone reads or watches, so a run that nobody looks at pays little.
 */
import { keyOf, splitKey } from "../api/metadata.ts";
import type { Event, KubeObject } from "../api/types.ts";
import { uid } from "../base/identifiers.ts";
import { groupBy } from "../base/records.ts";
import { timestamp } from "../base/time.ts";
import type { Store } from "./store.ts";
import { commit, defineMemory, type EventReport, eventsWritten, type World } from "./world.ts";

export type EventType = EventReport["type"];

export function recordEvent(
  world: World,
  object: KubeObject,
  source: string,
  type: EventType,
  reason: string,
  message: string,
  fieldPath?: string,
): void {
  if (type === "Normal" && world.hooks.warningsOnly) return;
  world.events = {
    object,
    source,
    type,
    reason,
    message,
    fieldPath,
    time: world.now,
    previous: world.events,
  };
  if (world.eventWatchers.size > 0) storeOf(world, "Event");
}

/** The store that holds a kind, up to date. */
export function storeOf(world: World, kind: string): Store {
  if (kind !== "Event") return world.store;
  const queued: EventReport[] = [];
  for (; world.events; world.events = world.events.previous) queued.push(world.events);
  for (const report of queued.reverse()) storeReport(world, report);
  expire(world, world.now);
  world.eventStore.forgetPast();
  return world.eventStore;
}

/** The name of the Event that counts the repeats of each thing that is said about an object. */
const series = defineMemory<string>("event series");

function seriesOf(
  { involvedObject, reason, message }: Pick<Event, "involvedObject" | "reason" | "message">,
): string {
  return `${involvedObject?.uid} ${involvedObject?.fieldPath} ${reason} ${message}`;
}

function storeReport(
  world: World,
  { object, source, type, reason, message, fieldPath, time }: EventReport,
): void {
  expire(world, time);
  const { apiVersion, kind, metadata: { name, namespace, uid: about } } = object;
  const involvedObject = {
    apiVersion,
    kind,
    name,
    ...namespace && { namespace },
    uid: about,
    ...fieldPath && { fieldPath },
  };
  const id = seriesOf({ involvedObject, reason, message });
  const known = series.get(world, id) ?? "";
  const old = world.eventStore.get("Event", namespace ?? "default", known) as Event | undefined;
  const serial = world.eventStore.head.number + 1;
  // The serial goes into the name, so that the events of one second list in the order in which they happened.
  const suffix = [time, serial].map((n) => Math.floor(n).toString(16).padStart(8, "0")).join("");
  const event: Event = {
    apiVersion: "v1",
    kind: "Event",
    metadata: old ? { ...old.metadata } : {
      name: `${name}.${suffix}`,
      namespace: namespace ?? "default",
      uid: uid(~world.seed, serial),
      creationTimestamp: timestamp(time),
    },
    involvedObject,
    type,
    reason,
    message,
    count: (old?.count ?? 0) + 1,
    firstTimestamp: old?.firstTimestamp ?? timestamp(time),
    lastTimestamp: timestamp(time),
    source: { component: source },
  };
  series.set(world, id, event.metadata.name);
  commit(world, "Event", old, event);
  eventsWritten.set(world, keyOf(event), time);
}

function expire(world: World, now: number): void {
  for (const [key, written] of eventsWritten.all(world)) {
    if (now - written <= world.config.eventTtl) return;
    const event = world.eventStore.get("Event", ...splitKey(key)) as Event | undefined;
    eventsWritten.delete(world, key);
    if (!event) continue;
    series.delete(world, seriesOf(event));
    commit(world, "Event", event, undefined);
  }
}

/** Every event, or those about one object, in the order in which they last happened. */
export function listEvents(world: World, about?: KubeObject): Event[] {
  const events = about
    ? eventsAbout(world, about.metadata.uid!)
    : storeOf(world, "Event").list("Event") as Event[];
  return events.toSorted((a, b) => Number(a.metadata.resourceVersion) - Number(b.metadata.resourceVersion));
}

const grouped = new WeakMap<Store, { at: number; byUid: Map<string | undefined, Event[]> }>();

export function eventsAbout(world: World, uid: string): Event[] {
  const store = storeOf(world, "Event");
  if (grouped.get(store)?.at !== store.head.number) {
    const byUid = groupBy(store.list("Event") as Event[], ({ involvedObject }) => involvedObject?.uid);
    grouped.set(store, { at: store.head.number, byUid });
  }
  return grouped.get(store)!.byUid.get(uid) ?? [];
}
