/** What a client can ask of the API server, and what comes back. */
import type { KindInfo } from "./schema/kinds.ts";
import type { Change, KubeObject, Node, Pod } from "./types.ts";
import type { NodeMetrics, PodMetrics } from "./types/metrics.ts";
import type { WriteOptions } from "./write_options.ts";

/** The longest single sleep: a year. */
export const MAX_SLEEP_SECONDS = 366 * 86_400;

/** All that a client has of a cluster. */
export interface Client {
  /** Throws an ApiError when refused. The controllers act on a write at the next `wait`. */
  request<V extends Verb>(request: ApiRequest<V>): Answers[V];
  /** Discovery: every version of every kind, built in or custom. */
  kinds(): readonly KindInfo[];
  /** The virtual clock, in seconds since 1970. */
  now(): number;
  /** Settles the cluster, and lets up to `seconds` pass. Stops early, and says so, once `done` holds. */
  wait(seconds?: number, done?: () => boolean): boolean;
  /** A client of a copy of the cluster, on which to look ahead. */
  fork(): Client;
  /** When the cluster next acts by itself. Infinity if nothing is due. */
  nextDue(): number;
  /** Whether the cluster serves the metrics API. */
  hasMetrics(): boolean;
  /** Undefined while no container of the pod runs. */
  podMetrics(pod: Pod): PodMetrics | undefined;
  /** Undefined unless the node is Ready. */
  nodeMetrics(node: Node): NodeMetrics | undefined;
  /** Runs a command in a running container. Throws an InputError for one that Podlab does not know. */
  exec(pod: Pod, container: string, command: string[]): ExecResult;
  /** Of a container that has run. */
  log(pod: Pod, container: string, previous: boolean): ContainerLog;
}

export interface ContainerLog {
  text: string;
  /** False if the container did something whose output Podlab does not know. */
  isWhole: boolean;
  /** When each of the last lines began. */
  times?: number[];
  /** How many characters have been dropped from the start. */
  dropped?: number;
}

export interface ExecResult {
  exitCode: number;
  stdout: string;
  stderr: string;
  /** The program that goes on in the container, and for how long if it stops by itself. */
  running?: { name: string; seconds?: number };
}

/** The answer to each verb. */
export interface Answers {
  get: KubeObject;
  /** Sorted by namespace and name. */
  list: KubeObject[];
  /** Ends the watch. */
  watch: () => void;
  create: KubeObject;
  update: KubeObject;
  patch: KubeObject;
  /** The object as the request left it, or as it last was if it has gone. */
  delete: KubeObject;
  deletecollection: KubeObject[];
}

export type Verb = keyof Answers;

export interface ApiRequest<V extends Verb = Verb> {
  verb: V;
  /** As discovery lists it. The answer is in its `apiVersion`. */
  resource: KindInfo;
  subresource?: "status" | "scale" | "resize" | "binding" | "eviction" | "finalize";
  /** Without one, a list or a watch covers every namespace, and a new object goes where it says. */
  namespace?: string;
  /** A list or a watch that has one covers that object alone. */
  name?: string;
  /** An object, or a patch. */
  body?: unknown;
  options?: RequestOptions;
}

export type RequestOptions = ListOptions & WriteOptions & DeleteOptions & {
  /** "strategic" unless given. */
  patchType?: PatchType | "apply";
  /** Who comes to own the fields that the write sets. Only a served cluster keeps track. */
  fieldManager?: string;
  /** Lets an apply take fields from other managers. */
  force?: boolean;
  /** Hears of each write while a watch lasts. An object that stops matching has no `after`. */
  onChange?(change: Change): void;
};

export type PatchType = "strategic" | "merge" | "json";

export interface ListOptions {
  labelSelector?: string;
  fieldSelector?: string;
}

export interface DeleteOptions {
  /** Seconds. Only a pod on a node has a grace period. */
  gracePeriod?: number;
  /** What becomes of the objects that this one owns. */
  cascade?: "background" | "foreground" | "orphan";
  /** What the stored object must have, or the deletion is refused. */
  preconditions?: { uid?: string; resourceVersion?: string };
  dryRun?: boolean;
}
