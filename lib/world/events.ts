/** Events are recorded as light links in a chain, and become objects only when someone lists them. */
import type { Event, KubeObject } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { timestamp } from "../base/time.ts";
import type { World } from "./world.ts";

export type EventType = "Normal" | "Warning";

export interface EventRecord {
  readonly object: KubeObject;
  readonly source: string;
  readonly type: EventType;
  readonly reason: string;
  readonly message: string;
  readonly time: number;
  /** Goes into the name, so that the events of one second list in the order in which they happened. */
  readonly serial: number;
  readonly previous?: EventRecord;
}

/** The API server forgets an event an hour after it last happened. */
export const TIME_TO_LIVE = 3600;

export function recordEvent(
  world: World,
  object: KubeObject,
  source: string,
  type: EventType,
  reason: string,
  message: string,
): void {
  if (type === "Normal" && world.hooks.warningsOnly) return;
  const serial = (world.events?.serial ?? 0) + 1;
  world.events = { object, source, type, reason, message, time: world.now, serial, previous: world.events };
  for (const watcher of world.eventWatchers) watcher();
}

/** The events that are still remembered, oldest first, with repeats counted. `about` keeps one object's. */
export function listEvents(world: World, about?: KubeObject): Event[] {
  const series = new Map<string, { last: EventRecord; first: EventRecord; count: number }>();
  for (const record of about ? recordsAbout(world, about).toReversed() : recordsSince(world)) {
    const id = `${record.object.metadata.uid} ${record.reason} ${record.message}`;
    const later = series.get(id);
    if ((later?.first.time ?? world.now) - record.time > TIME_TO_LIVE) continue;
    series.set(id, { last: later?.last ?? record, first: record, count: (later?.count ?? 0) + 1 });
  }
  return [...series.values()].reverse().map(({ last, first, count }) => toEvent(last, first, count));
}

/** Newest first. */
function recordsSince(world: World, seen?: EventRecord): EventRecord[] {
  const records: EventRecord[] = [];
  for (let record = world.events; record && record !== seen; record = record.previous) records.push(record);
  return records;
}

/** Each world's records by their object's UID, as far as they had come when someone last asked. */
const files = new WeakMap<World, { byUid: Map<string | undefined, EventRecord[]>; seen?: EventRecord }>();

/** Oldest first. */
export function recordsAbout(world: World, object: KubeObject): readonly EventRecord[] {
  const file = entry(files, world, () => ({ byUid: new Map(), seen: undefined }));
  for (const record of recordsSince(world, file.seen).reverse()) {
    entry(file.byUid, record.object.metadata.uid, (): EventRecord[] => []).push(record);
  }
  file.seen = world.events;
  return file.byUid.get(object.metadata.uid) ?? [];
}

/** The event that was recorded last, with its repeats counted. There must be one. */
export function latestEvent(world: World): Event {
  const last = world.events!;
  const records = recordsAbout(world, last.object);
  let [first, count] = [last, 0];
  for (let i = records.length - 1; i >= 0 && first.time - records[i].time <= TIME_TO_LIVE; i--) {
    if (records[i].reason === last.reason && records[i].message === last.message) {
      [first, count] = [records[i], count + 1];
    }
  }
  return toEvent(last, first, count);
}

function toEvent(last: EventRecord, first: EventRecord, count: number): Event {
  const { apiVersion, kind, metadata: { name, namespace, uid } } = last.object;
  const suffix = [first.time, first.serial].map((n) => Math.floor(n).toString(16).padStart(8, "0")).join("");
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: {
      name: `${name}.${suffix}`,
      namespace: namespace ?? "default",
      creationTimestamp: timestamp(first.time),
    },
    involvedObject: { apiVersion, kind, name, ...namespace && { namespace }, uid },
    type: last.type,
    reason: last.reason,
    message: last.message,
    count,
    firstTimestamp: timestamp(first.time),
    lastTimestamp: timestamp(last.time),
    source: { component: last.source },
  };
}
