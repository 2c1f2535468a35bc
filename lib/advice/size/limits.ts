/** What binds: why a check failed, and whether more nodes could help. */
import { formatAmount } from "../../api/resources.ts";
import { HOSTNAME_LABEL } from "../../api/well_known.ts";
import { addCount } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import type { Rejection } from "../../scheduler/decision.ts";
import type { World } from "../../world/world.ts";
import { asWarnings } from "../caveats/caveats.ts";
import type { Finding } from "../findings.ts";
import type { Survey } from "../survey.ts";
import { flagOf, type Obstacle } from "../what_if/question.ts";
import type { Inquiry, WhatIf } from "../what_if/seeds.ts";
import type { PodExplanation } from "../why/pod.ts";
import { isDaemon, type Room } from "./room.ts";

export interface Limit {
  /** A resource's name, such as `cpu`, `memory`, `pods` or `nvidia.com/gpu`, or one of `Kind`. */
  binds: string;
  /** Whether more nodes lift it. */
  relief: "yes" | "maybe" | "no";
  /** The what-if that met it, as it is typed. */
  whatIf?: string;
  /** The workloads that it stops, as in `Deployment/web`. */
  workloads: { object: string; namespace?: string }[];
  /** How many pods it keeps from running. */
  pods: number;
  message: string;
}

type Kind =
  | "anti-affinity"
  | "affinity"
  | "spread"
  | "zone"
  | "host port"
  | "selector"
  | "taint"
  | "volume"
  | "device"
  | "budget"
  | "surge"
  | "quota"
  | "admission"
  | "failover"
  | "min-ready"
  | "nodes"
  | "strict"
  | "other";

/** The cluster that was checked, with the room on each node of the pools. */
export interface Scene {
  world: World;
  rooms: Map<string, Room>;
}

type Reading = Pick<Limit, "binds" | "relief" | "message">;

/** An explanation asks every node, so there is a limit on nodes times explanations. */
const MOST_NODES_ASKED = 2_000;
const FEWEST_EXPLAINED = 8;
const RELIEFS: Limit["relief"][] = ["yes", "maybe", "no"];

export function limitsOf(inquiry: Inquiry, scene: Scene): Limit[] {
  const { report, whatIfs } = inquiry;
  const most = Math.max(FEWEST_EXPLAINED, MOST_NODES_ASKED / scene.world.store.list("Node").length);
  if (inquiry.failsStrictly) return strictLimits(inquiry);
  if (report.verdict === "ok") return whatIfs.flatMap((whatIf) => whatIfLimits(whatIf, scene, most));

  const workloadOf = new Map(
    report.workloads.flatMap((each) => each.troubles.map(({ pods }) => [pods[0], each])),
  );
  const waiting = report.setbacks.slice(0, most).map(({ pods, findings, explain }): Limit => ({
    ...readPod(explain(), scene, findings[0].message),
    workloads: findings.map(({ object, namespace }) => ({ object, namespace })),
    pods: pods.reduce((count, pod) => count + 1 + unmade(workloadOf.get(pod)), 0),
  }));
  const errors = report.findings.filter(({ severity }) => severity === "error");
  // An error with no rule behind it, such as a stuck rollout, may only follow from the Pending pods.
  const own = errors.filter(({ causes }) => waiting.length === 0 || causes?.length);
  return [...waiting, ...own.map((error) => limitOf(error, readError(error)))];
}

/** The pods that a StatefulSet has yet to make, behind the one that waits. */
export function unmade(workload: Survey | undefined): number {
  return workload?.object.kind === "StatefulSet" ? Math.max(0, workload.wanted - workload.pods.length) : 0;
}

function limitOf(
  { object, namespace }: Pick<Finding, "object" | "namespace">,
  reading: Reading,
  pods = 0,
): Limit {
  return { ...reading, workloads: object ? [{ object, namespace }] : [], pods };
}

function reading(binds: Kind, relief: Limit["relief"], message: string): Reading {
  return { binds, relief, message };
}

function readError({ message, causes }: Finding): Reading {
  if (!causes?.length) return reading("other", "maybe", message);
  const isQuota = causes.some(({ places }) => places.some(({ kind }) => kind === "ResourceQuota"));
  return reading(isQuota ? "quota" : "admission", "no", message);
}

function strictLimits({ report, caveats, whatIfs }: Inquiry): Limit[] {
  const strict = (
    warning: Pick<Finding, "object" | "namespace" | "message">,
    relief: Limit["relief"],
  ): Limit => limitOf(warning, reading("strict", relief, warning.message));
  return [
    // A hint about an object says how to mend its manifest. Other warnings may be about room, or a tie.
    ...report.findings.filter(({ severity }) => severity === "warning")
      .map((each) => strict(each, each.object && each.hint ? "no" : "maybe")),
    ...asWarnings(caveats).map((each) => strict(each, "no")),
    ...whatIfs.flatMap(({ question, lost, warnings }) =>
      [...lost.map((pod) => ({ ...pod, message: "it is lost for good" })), ...warnings]
        .map((each) => ({ ...strict(each, "maybe"), whatIf: flagOf(question) }))
    ),
  ];
}

function whatIfLimits({ question, stuck }: WhatIf, scene: Scene, most: number): Limit[] {
  const waiting = stuck.filter(({ explain }) => explain);
  const limits = waiting.slice(0, most).map((obstacle) => {
    const cause = readPod(obstacle.explain!(), scene, obstacle.message);
    const lead = obstacle.type === "budget" ? `${obstacle.message}. Its replacement waits: ` : "";
    return limitOf(obstacle, { ...cause, message: lead + cause.message }, obstacle.pods.length);
  });
  const keyOf = ({ namespace, object }: Obstacle): string => `${namespace}/${object}`;
  const explained = new Set(waiting.map(keyOf));
  for (const obstacle of stuck.filter(({ explain }) => !explain)) {
    const cause = readObstacle(obstacle);
    // A budget or a rollout that waits for a Pending pod is freed with it.
    const relief = explained.has(keyOf(obstacle)) ? "yes" : waiting.length > 0 ? "maybe" : cause.relief;
    limits.push(limitOf(obstacle, { ...cause, relief }, obstacle.pods.length));
  }
  return limits.map((limit) => ({ ...limit, whatIf: flagOf(question) }));
}

function readObstacle({ type, message }: Obstacle): Reading {
  switch (type) {
    case "budget":
      return reading("budget", "no", message);
    case "rollout":
      return reading("surge", "maybe", message);
    case "refusal":
      return reading(message.includes("quota") ? "quota" : "admission", "no", message);
    case "zone":
      return reading("zone", "no", message);
    case "min-ready":
      return reading("min-ready", "maybe", message);
    case "stranded":
      return reading("failover", "maybe", message);
    default:
      return reading("other", "maybe", message);
  }
}

/** Goes by the nodes of the pools that come nearest to taking the pod, and by their most common objection. */
function readPod(why: PodExplanation, scene: Scene, message: string): Reading {
  if (why.route.type !== "unschedulable") {
    const resource = /^OutOf(.+)/.exec(why.failure?.reason ?? "")?.[1];
    if (resource) return { binds: resource, relief: "maybe", message };
    return reading("other", ["gated", "otherScheduler"].includes(why.route.type) ? "no" : "maybe", message);
  }
  const byRelief = new Map<number, Reading[]>();
  for (const { name, rejections } of why.nodes) {
    const room = scene.rooms.get(name);
    if (!room || rejections.length === 0) continue;
    const readings = rejections.map((rejection) => readRejection(rejection, why, scene.world, room));
    const worst = Math.max(...readings.map(({ relief }) => RELIEFS.indexOf(relief)));
    entry(byRelief, worst, (): Reading[] => []).push(
      ...readings.filter(({ relief }) => relief === RELIEFS[worst]),
    );
  }
  const nearest = byRelief.get(Math.min(...byRelief.keys()));
  if (!nearest) return reading("nodes", "maybe", message);
  const counts = new Map<string, number>();
  // The nodes that a what-if took out say nothing about the others.
  for (const { binds } of nearest) addCount(counts, binds, binds === "taint" ? 1 / nearest.length : 1);
  return nearest.reduce((best, each) => counts.get(each.binds)! > counts.get(best.binds)! ? each : best);
}

function readRejection(
  { facts, detail, reason }: Rejection,
  why: PodExplanation,
  world: World,
  room: Room,
): Reading {
  const message = `${reason}: ${detail}`;
  const podOf = ({ namespace, name }: { namespace: string; name: string }) =>
    world.store.get("Pod", namespace, name);
  switch (facts.type) {
    case "resource": {
      const { resource, requested, allocatable } = facts;
      const isOwn = isDaemon(podOf({ namespace: why.namespace, name: why.pod }));
      if (requested <= (isOwn ? allocatable : room(resource))) {
        return { binds: resource, relief: "yes", message };
      }
      const cause = tooLarge(resource, requested, allocatable, room(resource));
      return { binds: resource, relief: "no", message: cause };
    }
    case "hostPort":
      return reading("host port", facts.pods.some((pod) => isDaemon(podOf(pod))) ? "no" : "yes", message);
    case "podAntiAffinity":
    case "existingAntiAffinity":
      if (facts.topologyKey !== HOSTNAME_LABEL) return reading("zone", "no", message);
      return reading("anti-affinity", facts.pods.some((pod) => isDaemon(podOf(pod))) ? "no" : "yes", message);
    case "skew":
      return facts.topologyKey === HOSTNAME_LABEL
        ? reading("spread", "yes", message)
        : reading("zone", "no", message);
    case "topologyKey":
      return reading("zone", "no", message);
    case "podAffinity":
      return reading("affinity", "maybe", message);
    case "volumeCount":
      return reading("volume", "yes", message);
    case "volume":
    case "device":
      return reading(facts.type, "maybe", message);
    case "cordon":
    case "taint":
      return reading("taint", "no", message);
    case "profile":
    case "nodeName":
    case "nodeLabels":
      return reading("selector", "no", message);
  }
}

function tooLarge(resource: string, requested: number, allocatable: number, room: number): string {
  const [wants, has, left] = [requested, allocatable, room].map((amount) => formatAmount(resource, amount));
  const daemons = room < allocatable ? `, of which its DaemonSets leave ${left}` : "";
  return `a pod requests ${resource} ${wants}, and a node has ${allocatable > 0 ? has : "none"}${daemons}`;
}
