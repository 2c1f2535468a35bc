/** All the state of one cluster, as data. The API server and the controllers are functions over it. */
import { admissionChain } from "../admission/chain.ts";
import type { AdmissionPlugin } from "../admission/plugin.ts";
import { keyOf } from "../api/metadata.ts";
import type { ApiRequest } from "../api/request.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { Change, Deployment, Kinds, KubeObject, Pod } from "../api/types.ts";
import { Tables } from "../base/forkable.ts";
import { entry } from "../base/records.ts";
import { type ClusterConfig, DEFAULT_CONFIG } from "./config.ts";
import { type Revision, Store } from "./store.ts";
import { Timers } from "./timers.ts";
import { WorkQueue } from "./work_queue.ts";

/** 2025-01-01T00:00:00Z, when every cluster starts. */
export const EPOCH = 1_735_689_600;

export interface World {
  readonly seed: number;
  /** The virtual clock, in seconds since 1970. */
  now: number;
  readonly store: Store;
  readonly config: ClusterConfig;
  readonly admission: Required<AdmissionPlugin>;
  readonly controllers: readonly Controller[];
  /** The controllers' watches by kind, gathered on its first write. Forks share them. */
  readonly routes: Map<string, Watch<KubeObject>[]>;
  /** The keys that each controller has yet to reconcile, by its name and in the order of `controllers`. */
  readonly queues: Map<string, WorkQueue>;
  readonly timers: Timers;
  readonly memory: Tables<unknown>;
  readonly indexes: Map<Index<unknown>, unknown>;
  readonly lazyIndexes: Map<Index<unknown>, LazyState>;
  /** Read it through `storeOf`. */
  readonly eventStore: Store;
  /** The latest report that is not yet stored, linked to those before. */
  events?: EventReport;
  /** Told of every write. A fork starts with none. */
  readonly watchers: Set<(revision: Revision) => void>;
  readonly eventWatchers: Set<(revision: Revision) => void>;
  readonly hooks: Hooks;
}

export interface EventReport {
  readonly object: KubeObject;
  readonly source: string;
  readonly type: "Normal" | "Warning";
  readonly reason: string;
  readonly message: string;
  /** The part of the object that it is about. */
  readonly fieldPath?: string;
  readonly time: number;
  readonly previous?: EventReport;
}

/** Something that a verdict rests on. See `caveats.ts`. */
export interface Caveat {
  list: "assumed" | "notSimulated";
  subject: { kind: string; metadata: { name: string; namespace?: string } };
  message: string;
  object?: KubeObject;
  path?: string;
  position?: { file?: string; line?: number };
}

/**
 * Ways for a front end to take part in a run. A fork drops those that do not say otherwise. It is a class, since
 * an object that gained a field in the middle of a run would make V8 throw away the code that reads it.
 */
export class Hooks {
  /** Picks among equally good nodes in the seed's place, so that a replay can follow a real scheduler. */
  chooseAmongTied?: (pod: Pod, tied: string[]) => string | undefined;
  /** The template whose hash names a Deployment's next ReplicaSet, and so decides its ties. A fork keeps this. */
  namesake?: (deployment: Deployment) => Deployment["spec"]["template"];
  /** Keeps the scheduler from preempting, so that only free room counts. */
  sparesVictims?: boolean;
  /** With more objects than this, the retries that cannot find a pod a node are put off. See `withScreenedRetries`. */
  screensAbove?: number;
  /** Lets a Service ask for IPv6, which the cluster that manifests are meant for may well have. */
  anyIpFamily?: boolean;
  /** Takes a ServiceAccount, ConfigMap or Secret that is not there to be made elsewhere. A fork keeps this. */
  assumesAbsent?: boolean;
  /** Admission policies are not asked. */
  skipsPolicies?: boolean;
  /** Gathers what was assumed or not simulated. A fork adds to the same map. */
  caveats?: Map<string, Caveat>;
  /** Breaks a tie against a pod that shares a single-node volume, so that none runs by luck. A fork keeps this. */
  partsSharers?: boolean;
  /** Stores the steps that a pod takes in one instant as one write, where no client can watch. A fork keeps this. */
  foldsSteps?: boolean;
  /** Server-side apply and `managedFields`, which only a served cluster has. A fork keeps this. */
  fields?: FieldManagement;
  /**
   * How long a Job that was created with a TTL of 0 stays once it has finished. In Kubernetes, the moments that
   * its deletion takes are what lets a client, such as Helm with a hook, see how it ended.
   */
  zeroTtlSeconds?: number;
  /** Records no Normal events. */
  warningsOnly?: boolean;
  /** Called before an entry of a `Memory` changes, so that the change can be taken back. */
  beforeRemembering?: (memory: string, key: string) => void;
  /** Called every so often during long work. It may throw to end the work. A fork keeps this. */
  progress?: (steps: number) => void;
}

/** `old` is the stored object, if there is one. */
export interface FieldManagement {
  /** Refuses options that make no sense. */
  check(request: ApiRequest): void;
  /** The decoded body of a create or an update, with the entries that it leaves. */
  record(world: World, request: ApiRequest, old: KubeObject | undefined, object: KubeObject): KubeObject;
  /** The body of the create or update that an apply comes to. */
  apply(world: World, request: ApiRequest, old: KubeObject | undefined): KubeObject;
  /** The metadata of a workload once a controller has set its replicas. */
  scaled(world: World, workload: KubeObject, replicas: number): KubeObject["metadata"];
}

/** Tells a controller of a write. It only calls `enqueue` or `wakeAt`, and never writes objects. */
export type Watch<T> = (world: World, change: Change<T>) => void;

/** A control loop. It keeps no state of its own: see `Memory` and `Index`. */
export interface Controller {
  name: string;
  /** By kind; "*" hears of every kind. */
  watches:
    & { [K in keyof Kinds]?: Watch<Kinds[K]> }
    & { [K in "*" | "CustomResourceDefinition"]?: Watch<KubeObject> };
  /** Moves whatever `key` names towards its spec. It must write nothing when nothing is wrong. */
  reconcile(world: World, key: string): void;
  /** Puts a batch of keys in the order to work in. Without it, first come is first served. */
  order?(world: World, keys: string[]): string[];
}

export function emptyWorld(seed: number, all: readonly Controller[], config = DEFAULT_CONFIG): World {
  const controllers = all.filter(({ name }) => !config.controllers.disabled.includes(name));
  return {
    seed,
    config,
    admission: admissionChain(config.admission),
    now: EPOCH,
    store: new Store(),
    eventStore: new Store(),
    events: undefined,
    controllers,
    routes: new Map(),
    queues: new Map(controllers.map(({ name }) => [name, new WorkQueue()])),
    timers: new Timers(),
    memory: new Tables(),
    indexes: new Map(),
    lazyIndexes: new Map(),
    watchers: new Set(),
    eventWatchers: new Set(),
    hooks: new Hooks(),
  };
}

/** An independent copy that shares every object. */
export function forkWorld(world: World): World {
  const { progress, caveats, assumesAbsent, partsSharers, foldsSteps, fields, namesake } = world.hooks;
  const kept = { progress, caveats, assumesAbsent, partsSharers, foldsSteps, fields, namesake };
  return {
    ...world,
    store: world.store.fork(),
    eventStore: world.eventStore.fork(),
    queues: new Map([...world.queues].map(([name, queue]) => [name, new WorkQueue(queue.keys())])),
    timers: world.timers.fork(),
    memory: world.memory.fork(),
    indexes: new Map(),
    lazyIndexes: new Map(),
    watchers: new Set(),
    eventWatchers: new Set(),
    hooks: Object.assign(new Hooks(), kept),
  };
}

/** A fork in which one controller does not run. */
export function forkWithout(world: World, controller: string): World {
  const fork = forkWorld(world);
  fork.queues.delete(controller);
  return {
    ...fork,
    controllers: world.controllers.filter(({ name }) => name !== controller),
    routes: new Map(),
  };
}

/** Takes `world` back to a fork of it, which is used up. Those who hold or watch the world still do. */
export function rewindWorld(world: World, fork: World): void {
  const { watchers, eventWatchers, hooks } = world;
  Object.assign(world, fork, { events: fork.events, watchers, eventWatchers, hooks });
}

/** Asks for `key` to be reconciled before the cluster settles. */
export function enqueue(world: World, controller: string, key: string): void {
  world.queues.get(controller)?.add(key);
}

/** Asks for `key` to be reconciled when the clock reaches `time`, unless it is due sooner already. */
export function wakeAt(world: World, controller: string, key: string, time: number): void {
  if (time <= world.now) enqueue(world, controller, key);
  else world.timers.set(time, controller, key);
}

/** State that is in no object, such as a back-off. Forks inherit it, so a value is replaced, never changed. */
export interface Memory<T> {
  get(world: World, key: string): T | undefined;
  set(world: World, key: string, value: T): void;
  delete(world: World, key: string): void;
  all(world: World): ReadonlyMap<string, T>;
}

const NOTHING = new Map<string, never>();

/** `name` must be unique. */
export function defineMemory<T>(name: string): Memory<T> {
  const all = (world: World): ReadonlyMap<string, T> =>
    (world.memory.read(name) ?? NOTHING) as ReadonlyMap<string, T>;
  return {
    all,
    get: (world, key) => world.memory.read(name)?.get(key) as T | undefined,
    set(world, key, value): void {
      world.hooks.beforeRemembering?.(name, key);
      world.memory.write(name).set(key, value);
    },
    delete(world, key): void {
      if (!all(world).has(key)) return;
      world.hooks.beforeRemembering?.(name, key);
      world.memory.write(name).delete(key);
    },
  };
}

/** State that follows from the objects alone. It is built on first use, and again in a fork. */
export interface Index<T> {
  build(world: World): T;
  /** The only kind that it follows, if there is one. */
  kind?: string;
  /** Called on each write, before any controller hears of it. */
  update(state: T, change: Change): void;
  /** Lets `forksInTurn` pass it on. It must drop here all that it has of the earlier fork besides the objects. */
  moveTo?(state: T, fork: World): void;
}

export interface LazyState {
  state: unknown;
  seen: Revision;
  /** The number of the latest write when it was last read. */
  readAt: number;
}

export function indexed<T>(world: World, index: Index<T>): T {
  return (world.indexes.get(index) ?? entry(world.indexes, index, () => index.build(world))) as T;
}

/** Like `indexed`, but takes in writes only when it is read, so an index that is out of use costs nothing. */
export function defineLazyIndex<T>(index: Index<T>): (world: World) => T {
  return (world) => {
    let kept = world.lazyIndexes.get(index);
    if (kept === undefined) {
      world.lazyIndexes.set(index, kept = { state: index.build(world), seen: world.store.head, readAt: 0 });
    }
    catchUp(world, index, kept);
    kept.readAt = kept.seen.number;
    return kept.state as T;
  };
}

export function catchUp({ store }: World, index: Index<unknown>, kept: LazyState): void {
  if (kept.seen.number === store.head.number) return;
  const writes = store.since(kept.seen, index.kind);
  for (let i = 0; i < writes.length; i++) index.update(kept.state, writes[i]);
  kept.seen = store.head;
}

/** Frees them from the writes so far. One that would be cheaper to build again is dropped. */
export function catchUpLazyIndexes(world: World): void {
  const { head, size } = world.store;
  for (const [index, kept] of world.lazyIndexes) {
    if (head.number - kept.readAt > size) world.lazyIndexes.delete(index);
    else catchUp(world, index, kept);
  }
}

function watchesOf({ controllers, routes }: World, kind: string): Watch<KubeObject>[] {
  let found = routes.get(kind);
  if (found === undefined) {
    const all = controllers.flatMap(({ watches }) => Object.entries(watches));
    found = all.filter(([key]) => key === kind || key === "*").map(([, watch]) => watch as Watch<KubeObject>);
    routes.set(kind, found);
  }
  return found;
}

/** Stores a write that has passed every check, and tells all who watch. `after.metadata` must be unshared. */
export function commit(
  world: World,
  kind: string,
  before: KubeObject | undefined,
  after: KubeObject | undefined,
): void {
  const store = kind === "Event" ? world.eventStore : world.store;
  if (after) after.metadata.resourceVersion = String(store.head.number + 1);
  const revision = store.write(kind, before, after, world.now);
  if (store === world.eventStore) return noteEventWrite(world, revision);
  world.indexes.forEach((state, index) => (index.kind ?? kind) === kind && index.update(state, revision));
  const watches = watchesOf(world, kind);
  for (let i = 0; i < watches.length; i++) watches[i](world, revision);
  if (world.watchers.size > 0) { for (const watcher of world.watchers) watcher(revision); }
}

/** When each Event was last written, earliest first. */
export const eventsWritten = defineMemory<number>("events written");

/** No controller or index follows Events. */
function noteEventWrite(world: World, revision: Revision): void {
  const key = keyOf((revision.after ?? revision.before)!);
  eventsWritten.delete(world, key);
  if (revision.after) eventsWritten.set(world, key, world.now);
  for (const watcher of world.eventWatchers) watcher(revision);
}

/** What is now stored under the kind and name of `object`. */
export function currentVersion(world: World, object: KubeObject): KubeObject | undefined {
  const { id } = kindOf(object);
  const store = id === "Event" ? world.eventStore : world.store;
  return store.get(id, object.metadata.namespace, object.metadata.name);
}
