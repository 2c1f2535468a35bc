import { discover } from "../apiserver/discovery.ts";
import { ApiError } from "../api/errors.ts";
import { byKey } from "../api/metadata.ts";
import { findKind, kindById } from "../api/schema/kinds.ts";
import type { Change, Event, KubeObject, Node, ObjectOf } from "../api/types.ts";
import { remove } from "../apiserver/calls.ts";
import { getObject } from "../apiserver/reading.ts";
import { throwAll } from "../base/error_lines.ts";
import { formatPosition } from "../base/errors.ts";
import { deepFreeze } from "../base/records.ts";
import { applyObject } from "../client/apply.ts";
import { createWorld } from "../cluster/bootstrap.ts";
import { connect } from "../cluster/connect.ts";
import { explainPod } from "../cluster/decisions.ts";
import type { Document } from "../manifest/documents.ts";
import type { Decision } from "../scheduler/decision.ts";
import { memoryFiles } from "../shell/memory_files.ts";
import { createSession, runScript } from "../shell/session.ts";
import { listEvents } from "../world/events.ts";
import { settle, sleep } from "../world/loop.ts";
import { EPOCH, forkWorld, type World } from "../world/world.ts";
import { expect, textOr, wrongArgument } from "./arguments.ts";
import { readManifests } from "./manifests.ts";
import { schedulerOf } from "./scheduler_config.ts";
import { type NodePool, nodesGiven } from "./nodes.ts";
import type { Manifest } from "./types.ts";
import { worlds } from "./worlds.ts";

/** What a cluster starts with. */
export interface ClusterOptions {
  /** "lab" (the default: a control plane and three workers), "none", a shape such as "3x4cpu/16Gi", or Nodes and pools. */
  nodes?: string | readonly Manifest<Node | NodePool>[];
  /** Decides ties between nodes, and generated names. The default is 1. */
  seed?: number;
  /** A KubeSchedulerConfiguration, as YAML, JSON or an object. */
  schedulerConfig?: string | object;
}

/** What a script printed, and the exit code of its last command. */
export interface ScriptResult {
  /** The results. */
  stdout: string;
  /** The errors and warnings. */
  stderr: string;
  /** 0 for success. */
  code: number;
}

/**
 * A whole cluster in memory: API server, controllers, scheduler and kubelets, on a virtual clock. Each method
 * returns once all that takes no time has happened. The objects that it returns are frozen.
 *
 * @example
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const cluster = new Cluster();
 * cluster.apply(`
 * apiVersion: v1
 * kind: Pod
 * metadata: { name: db }
 * spec:
 *   nodeSelector: { disk: ssd }
 *   containers: [{ name: db, image: postgres }]
 * `);
 * assertEquals(cluster.get("Pod", "db")?.status?.phase, "Pending");
 *
 * const trial = cluster.fork();
 * trial.run("kubectl label node kube-node2 disk=ssd");
 * assertEquals(trial.why("db")?.node, "kube-node2");
 * assertEquals(cluster.why("db")?.node, null);
 * ```
 */
export class Cluster {
  #world: World;

  /** With no options, the lab that the lessons use. */
  constructor(options: ClusterOptions = {}) {
    expect({ options }, {
      options: {
        "nodes?": textOr(["an object"]),
        "seed?": "a whole number",
        "schedulerConfig?": textOr("an object"),
      },
    });
    const { nodes, seed } = options;
    this.#world = createWorld({
      ...nodesGiven({ nodes }),
      seed,
      config: { scheduler: schedulerOf(options) },
    });
    worlds.set(this, this.#world);
  }

  /** The seconds that have passed on the virtual clock. */
  get elapsed(): number {
    return this.#world.now - EPOCH;
  }

  /**
   * As `kubectl apply`, for YAML or JSON text or for plain objects. Returns the objects as they were stored.
   * Throws an `InputError` for text that cannot be read, and an `ApiError` for the first object that is refused;
   * the objects before that one stay.
   */
  apply(manifests: string | Manifest | readonly Manifest[], namespace = "default"): KubeObject[] {
    expect(namespace, "a string", "namespace");
    const { documents, errors } = readManifests(manifests);
    if (typeof manifests === "string") throwAll(errors);
    if (errors.length > 0) throw wrongArgument("manifests", errors.map(({ detail }) => detail).join("\n"));
    return documents.map((document) => {
      try {
        return deepFreeze(applyObject(connect(this.#world), document.value, { namespace }).object);
      } catch (error) {
        throw error instanceof ApiError && typeof manifests === "string" ? withLine(error, document) : error;
      } finally {
        settle(this.#world);
      }
    });
  }

  /** One object, or undefined. `kind` may be spelt in any way that kubectl takes. */
  get<K extends string>(kind: K, name: string, namespace = "default"): ObjectOf<K> | undefined {
    expect({ name, namespace }, { name: "a string", namespace: "a string" });
    const { id, namespaced } = kindById(this.#idOf(kind));
    const object = this.#world.store.get(id, namespaced ? namespace : "", name);
    return deepFreeze(object) as ObjectOf<K> | undefined;
  }

  /** The objects of a kind, sorted by namespace and name: those of every namespace unless one is given. */
  list<K extends string>(kind: K, namespace?: string): ObjectOf<K>[] {
    expect({ namespace }, { "namespace?": "a string" });
    const { id, namespaced } = kindById(this.#idOf(kind));
    const objects = id === "Event"
      ? this.events().filter(({ metadata }) => namespace === undefined || metadata.namespace === namespace)
      : this.#world.store.list(id, namespaced ? namespace : undefined).sort(byKey);
    return objects.map(deepFreeze) as ObjectOf<K>[];
  }

  /** As `kubectl delete`: what the object owns goes with it. Throws an `ApiError` when there is no such object. */
  delete(kind: string, name: string, namespace = "default"): void {
    expect({ name, namespace }, { name: "a string", namespace: "a string" });
    remove(this.#world, getObject(this.#world, this.#idOf(kind), namespace, name));
    settle(this.#world);
  }

  /** Runs a script of `kubectl` and `podlab` commands, which can read `files` by their names. */
  run(script: string, files: Record<string, string> = {}): ScriptResult {
    expect({ script, files }, { script: "a string", files: { "*": "a string" } });
    const result = { stdout: "", stderr: "", code: 0 };
    const session = createSession(this.#world, memoryFiles(files));
    try {
      result.code = runScript(session, script, {
        out: (text) => result.stdout += text,
        err: (text) => result.stderr += text,
      });
    } finally {
      for (const job of session.jobs) job.stop();
    }
    return result;
  }

  /** Moves the virtual clock on. */
  sleep(seconds: number): void {
    expect(seconds, "a number", "seconds");
    sleep(this.#world, seconds);
  }

  /** The scheduler's decision about a pod, or undefined for one that it never handled, as with `nodeName`. */
  why(pod: string, namespace = "default"): Decision | undefined {
    expect({ pod, namespace }, { pod: "a string", namespace: "a string" });
    return explainPod(this.#world, getObject(this.#world, "Pod", namespace, pod));
  }

  /** The events of the last hour, oldest first: all of them, or those about one object. */
  events(about?: KubeObject): Event[] {
    expect({ about }, { "about?": { metadata: "an object" } });
    return listEvents(this.#world, about);
  }

  /** Calls `listener` after each write, until the returned function is called. The listener must not write. */
  watch(listener: (change: Change) => void): () => void {
    expect(listener, "a function", "listener");
    const watcher = ({ kind, before, after }: Change): void => listener(deepFreeze({ kind, before, after }));
    this.#world.watchers.add(watcher);
    return () => void this.#world.watchers.delete(watcher);
  }

  /** A copy to try things on. It is cheap, and neither cluster ever affects the other. */
  fork(): Cluster {
    const copy = new Cluster({ nodes: "none" });
    copy.#world = forkWorld(this.#world);
    worlds.set(copy, copy.#world);
    return copy;
  }

  #idOf(kind: string): string {
    expect(kind, "a string", "kind");
    const found = findKind(kind, discover(this.#world));
    if (!found) {
      throw wrongArgument("kind", `the server doesn't have a resource type ${JSON.stringify(kind)}`);
    }
    return found.id;
  }
}

/** Adds the line of the fault, and Podlab's hints, to the API server's words. */
function withLine({ reason, message, causes, subject, details }: ApiError, document: Document): ApiError {
  const line = causes.length > 0 ? document.lineOf(causes[0].path) : document.line;
  const hints = [...causes.map(({ hint }) => hint), ...document.warnings.map(({ message }) => message)]
    .flatMap((hint) => hint ? [` (${hint})`] : []).join("");
  return new ApiError(reason, `${formatPosition({ line })}: ${message}${hints}`, causes, subject, details);
}
