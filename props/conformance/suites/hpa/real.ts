/**
 * Plays a trace to the real controller. A sync asks once for each metric, so the count of requests tells
 * when the next one begins. It is held there while the last one's outcome is read and the load moves on.
 */
import { isReady } from "../../../../lib/api/pods.ts";
import type { Deployment, HorizontalPodAutoscaler, Pod } from "../../../../lib/api/types.ts";
import { type Api, bodyOf } from "../../api.ts";
import type { ControlPlane } from "../../control_plane.ts";
import { sleep, waitFor } from "../../harness/waiting.ts";
import { BEAT_SECONDS, hasten, keptPace } from "./pace.ts";
import { type Playing, sourcesFor } from "./samples.ts";
import {
  autoscalerOf,
  DEFAULT_ROOM,
  describeSync,
  fixturesOf,
  type HpaSpec,
  NAME,
  type Observations,
  rescalesAmong,
  STRAY,
  type Trace,
} from "./trace.ts";

const HPA = "HorizontalPodAutoscaler";
const ATTEMPTS = 3;
const POLLING = { everyMs: 200 };
const playingByNamespace = new Map<string, Playing>();

function now(): number {
  return performance.now() / 1000;
}

/** Waits until every pod that has room runs, and gives the names of the Deployment's Ready ones. */
function settledPods(api: Api, namespace: string, trace: Trace, replicas: number): Promise<string[]> {
  const wanted = replicas + (trace.stray ? 1 : 0);
  return waitFor(`the pods of ${namespace}`, async () => {
    const pods = await api.list<Pod>("Pod", namespace);
    const running = pods.filter(({ status }) => status?.phase === "Running");
    return pods.length === wanted && running.length === Math.min(wanted, trace.room ?? DEFAULT_ROOM) &&
      running.filter(isReady).map(({ metadata }) => metadata.name).filter((name) => name !== STRAY);
  }, POLLING);
}

/** Stops each sync at its first request. `next` waits for one, and gives the function that lets it go on. */
function gate(requestsPerSync: number): { hold(): Promise<void>; next(): Promise<() => void> } {
  const held: (() => void)[] = [];
  let requests = 0;
  return {
    hold: () => new Promise((release) => requests++ % requestsPerSync === 0 ? held.push(release) : release()),
    next: () => waitFor("the autoscaler's next sync", () => Promise.resolve(held.shift()), { everyMs: 20 }),
  };
}

/** An average of a total divides by the Deployment's status, which a sync reads before it can be held. */
function readsStatus({ metrics = [] }: HpaSpec): boolean {
  return metrics.some(({ object, external }) => (object ?? external)?.target.averageValue);
}

/** Gives undefined if the machine was too busy for the run to mean anything. */
async function play(api: Api, trace: Trace, namespace: string): Promise<Observations | undefined> {
  for (const object of fixturesOf(trace, namespace)) bodyOf(await api.create(object));
  const written = autoscalerOf(trace, namespace);
  const spec = hasten(bodyOf<HorizontalPodAutoscaler>(await api.create(written, "dryRun=All")).spec);
  const { hold, next } = gate(spec.metrics!.length);
  const sharing = await settledPods(api, namespace, trace, trace.replicas);
  const playing: Playing = { trace, load: {}, sharing, hold };
  playingByNamespace.set(namespace, playing);
  bodyOf(await api.create({ ...written, spec }));

  const [syncs, times]: [string[], number[]] = [[], []];
  const sizes = new Set<number>();
  let [replicas, wasStale] = [trace.replicas, false];
  let release = await next();
  const start = now();
  for (const [beat, step] of trace.steps.entries()) {
    Object.assign(playing.load, step);
    await sleep(Math.max(0, start + beat * BEAT_SECONDS - now()) * 1000);
    times.push(now());
    release();
    release = await next();
    const [target, hpa] = await Promise.all([
      api.get<Deployment>("Deployment", namespace, NAME),
      api.get<HorizontalPodAutoscaler>(HPA, namespace, NAME),
    ]);
    if (target!.spec.replicas !== replicas) {
      replicas = target!.spec.replicas!;
      sizes.add(replicas);
      playing.sharing = await settledPods(api, namespace, trace, replicas);
    }
    wasStale ||= readsStatus(spec) && target!.status?.replicas !== replicas;
    syncs.push(describeSync(replicas, hpa!));
  }
  const rescales = await waitFor(`the events of ${namespace}`, async () => {
    const messages = rescalesAmong(await api.list("Event", namespace));
    return [...sizes].every((size) => messages.some((text) => text.includes(`: ${size};`))) && messages;
  }, POLLING);
  const lostWrites = await api.list("Event", namespace, "fieldSelector=reason=FailedUpdateStatus");
  await api.remove(HPA, namespace, NAME);
  playingByNamespace.delete(namespace);
  release();
  return !wasStale && lostWrites.length === 0 && keptPace(spec, times) ? { syncs, rescales } : undefined;
}

export async function askKubernetes({ api, metrics }: ControlPlane, trace: Trace): Promise<Observations> {
  Object.assign(metrics, sourcesFor(playingByNamespace));
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const observations = await play(api, trace, `${trace.name}-${attempt}`);
    if (observations) return observations;
  }
  throw new Error(`The machine was too busy to keep the pace of ${trace.name}, ${ATTEMPTS} times`);
}
