import type { KubeObject, Node, QosClass } from "../api/types.ts";
import { readRules } from "../advice/operators/rule.ts";
import { inquire, inquiryResult, strictly } from "../advice/what_if/inquire.ts";
import { clone } from "../base/records.ts";
import { questionsOf } from "../shell/podlab/check.ts";
import { loaderOf } from "../shell/podlab/check_input.ts";
import { expect, oneOrMany, textOr, wrongArgument } from "./arguments.ts";
import { readManifests } from "./manifests.ts";
import { schedulerOf } from "./scheduler_config.ts";
import { type NodePool, nodesGiven } from "./nodes.ts";
import type { Manifest } from "./types.ts";

/** The flags of `podlab check`. */
export interface CheckOptions {
  /** "lab", "none", a shape such as "3x4cpu/16Gi", or Nodes and pools. By default the manifests' own Nodes, or else the lab. */
  nodes?: string | readonly Manifest<Node | NodePool>[];
  /** More nodes, by the name of a pool or of one of its nodes, as in `{ general: 2 }`. */
  addNodes?: Record<string, number>;
  /** Spreads those nodes over this many zones. */
  zones?: number;
  /** Decides ties between nodes, and generated names. The default is 1. */
  seed?: number;
  /** A KubeSchedulerConfiguration, as YAML, JSON or an object. */
  schedulerConfig?: string | object;
  /** Rules for custom kinds, as the text of a `--rules` file or as objects. */
  rules?: string | readonly object[];
  /** For objects that name none. */
  namespace?: string;
  /** What findings give as their `file`. */
  file?: string;
  /** Tries draining a node, or those that a label selector matches. Each item of an array is a trial of its own. */
  drain?: string | readonly string[];
  /** Tries draining and uncordoning every node in turn. */
  drainEach?: boolean;
  /** Tries losing the nodes, which are named as for `drain`. */
  fail?: string | readonly string[];
  /** Tries losing each node, one at a time and each from the same start. */
  failEach?: boolean;
  /** Tries losing each zone in the same way. */
  failEachZone?: boolean;
  /** Tries rolling out every workload. */
  rollout?: boolean;
  /** As `rollout`, and its answer has a `surge`. */
  rolloutAll?: boolean;
  /** The Ready pods that workloads must keep during each trial, as in 2, "50%" or "deployment/web=2". */
  minReady?: number | string | readonly (number | string)[];
  /** Tries every HPA at its maximum. */
  hpaMax?: boolean;
  /** Any warning blocks the check, and so does anything assumed or not simulated. */
  strict?: boolean;
}

/** What `podlab check -o json` prints. An `object` is named as in `Deployment/web`. */
export interface CheckReport {
  /** As the exit codes 0, 1 and 2: every wanted pod runs, something is pending or refused, or the input is wrong. */
  verdict: "ok" | "blocked" | "badInput";
  /** The pods of the manifests. `message` says why one does not run. */
  pods: {
    namespace: string;
    name: string;
    owner: string | null;
    qosClass: QosClass;
    phase: string;
    node: string | null;
    message: string | null;
  }[];
  /** Each node's totals by resource, with CPU in millicores and memory in bytes. They count system pods too. */
  nodes: {
    name: string;
    pods: number;
    allocatable: Record<string, number>;
    requested: Record<string, number>;
    limits: Record<string, number>;
  }[];
  /** Without `strict`, only an error fails a check. For an array of objects, `line` is the object's place in it, from 1. */
  findings: {
    severity: "error" | "warning" | "note";
    object: string;
    namespace?: string;
    /** The kind of finding, such as `pod-pending`. */
    rule?: string;
    /** The field at fault, with list items by name. For a what-if, the type of the obstacle. */
    field?: string;
    /** The flag of the what-if that it came from. */
    whatIf?: string;
    /** How many pods it is about. */
    pods?: number;
    message: string;
    hint?: string;
    /** The rules behind a refusal, each with the objects that impose it and the fields that it bears on. */
    causes?: {
      rule: string;
      text: string;
      places: {
        kind: string;
        namespace?: string;
        name: string;
        path?: string;
        file?: string;
        line?: number;
      }[];
      /** For a rule that stops no pod: what to do, and what came of it on a copy of the cluster. */
      remedy?: string;
    }[];
    file?: string;
    line?: number;
  }[];
  /** What the verdict takes for granted, such as a Secret that is made elsewhere. Each is a warning in `findings` too. */
  assumed: { object: string; namespace?: string; message: string; file?: string; line?: number }[];
  /** What could change the verdict and was left out, such as a webhook. Each is a warning in `findings` too. */
  notSimulated: CheckReport["assumed"];
  /** For each workload with `missing` pods, the changes that got some to run on a copy of the cluster. */
  advice: {
    object: string;
    namespace: string;
    missing: number;
    remedies: {
      steps: {
        summary: string;
        command?: string;
        objects?: KubeObject[];
        podSpec?: Record<string, unknown>;
        /** For a custom resource: the fields to set in it. A null value removes one. */
        edits?: { kind: string; name: string; path: string; value: unknown; file?: string; line: number }[];
      }[];
      fixes: number;
      /** Where several workloads want the same sort of node: the one change that got all their pods to run. */
      together?: { objects: string[]; summary: string };
    }[];
    triedAll: boolean;
  }[];
  /** An answer for each trial that the options ask for. Anything `stuck`, under any seed, blocks it. */
  whatIf?: {
    /** Tells this answer from the others, and is the same in any check that asks the same. */
    flag: string;
    /** The flag's name, as in "fail-each-zone". */
    type: string;
    /** The zone, node or selector that it is about. */
    target: string | null;
    verdict: "ok" | "blocked";
    seed: number;
    seeds: { tried: number[]; failed: number[] };
    nodes: string[];
    seconds: number;
    workloads: {
      object: string;
      namespace: string;
      wanted: number;
      ready: { before: number; least: number; after: number };
      /** Seconds from the start until it first had the `least`. */
      leastAt: number;
      minReady?: number;
      left: { node: string; pods: number }[];
      arrived: { node: string; pods: number }[];
    }[];
    stuck: {
      object: string;
      namespace: string;
      type: string;
      message: string;
      pods: string[];
      /** For the type "min-ready": the worst moment, and the nodes of the pods that were down. */
      low?: { needed: number; ready: number; seconds: number; recoveredAt: number | null; nodes: string[] };
      /** Changes that together kept the threshold on a copy of the cluster. */
      remedy?: CheckReport["advice"][number]["remedies"][number]["steps"];
    }[];
    /** For `rolloutAll`: the room held on all nodes, in millicores, bytes and pods, and who waited. */
    surge?: Record<"cpu" | "memory" | "pods", { before: number; peak: number; allocatable: number }> & {
      waits: {
        object: string;
        namespace: string;
        for: "room" | "quota";
        pods: string[];
        reason: string;
        deadlocked: boolean;
      }[];
    };
    lost: { object: string; namespace: string }[];
    warnings: { object: string; namespace: string; message: string }[];
  }[];
}

const OPTIONS = {
  "nodes?": textOr(["an object"]),
  "addNodes?": { "*": "a whole number" },
  "zones?": "a whole number",
  "seed?": "a whole number",
  "schedulerConfig?": textOr("an object"),
  "rules?": textOr(["an object"]),
  "namespace?": "a string",
  "file?": "a string",
  "drain?": oneOrMany("a string"),
  "drainEach?": "a boolean",
  "fail?": oneOrMany("a string"),
  "failEach?": "a boolean",
  "failEachZone?": "a boolean",
  "rollout?": "a boolean",
  "rolloutAll?": "a boolean",
  "minReady?": oneOrMany((value) => typeof value === "number" ? "a whole number" : "a string"),
  "hpaMax?": "a boolean",
  "strict?": "a boolean",
} as const;

/**
 * As `podlab check -o json`: applies YAML, JSON or objects to a fresh cluster, and reports what runs where.
 * A fault in the manifests is a finding. Only a wrong argument throws.
 *
 * @example Three replicas fit on two nodes, but not while one is drained
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const web = `
 * apiVersion: apps/v1
 * kind: Deployment
 * metadata: { name: web }
 * spec:
 *   replicas: 3
 *   selector: { matchLabels: { app: web } }
 *   template:
 *     metadata: { labels: { app: web } }
 *     spec: { containers: [{ name: web, image: nginx, resources: { requests: { cpu: 1 } } }] }
 * `;
 * assertEquals(check(web, { nodes: "2x2cpu/4Gi" }).verdict, "ok");
 * assertEquals(check(web, { nodes: "2x2cpu/4Gi", drain: "node-1" }).verdict, "blocked");
 * ```
 */
export function check(
  manifests: string | Manifest | readonly Manifest[],
  options: CheckOptions = {},
): CheckReport {
  expect({ options }, { options: OPTIONS });
  // A misspelt trial would pass without having been tried.
  const unknown = Object.keys(options).find((key) => !(`${key}?` in OPTIONS));
  if (unknown !== undefined) throw wrongArgument(`options.${unknown}`, "there is no such option");
  const { zones, seed, namespace, file } = options;
  const settings = {
    rules: readRules(readManifests(options.rules ?? "", "options.rules")),
    ...nodesGiven(options),
    zones,
    seed,
    namespace: namespace || undefined,
    config: { scheduler: schedulerOf(options) },
  };
  const load = loaderOf(readManifests(manifests, file), file ?? "the manifests", settings);
  const inquiry = inquire(load, questionsOf(options));
  return clone(inquiryResult(options.strict ? strictly(inquiry) : inquiry));
}
