/** How each workload fares: how many of its pods run and where, and what stops the others. */
import { byKey, conditionOf, controllerOf, isKind, isTerminating } from "../api/metadata.ts";
import { claimNamesOf, hostPortsOf, isActive } from "../api/pods.ts";
import { requestedAmounts } from "../api/resources.ts";
import type { Condition, Job, KubeObject, Pod } from "../api/types.ts";
import { addCount } from "../base/numbers.ts";
import { entry, stableJson } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { isRollable } from "../client/rollouts.ts";
import { refusals, type Refused } from "../controllers/shared/retries.ts";
import { jobCondition } from "../world/jobs.ts";
import { asDumped, endedBeforeDump } from "../world/restored.ts";
import { podsBelow, topOwnerOf, wantedReplicas } from "../world/workloads.ts";
import type { World } from "../world/world.ts";
import { type Cause, causesOf, refusedPlight } from "./causes/causes.ts";
import { standInLabel } from "./stand_ins.ts";
import { isRolling } from "./settling/rollouts.ts";
import { troubleMessage } from "./why/pod.ts";
import { isCrashLooping } from "./why/unready.ts";

/** A workload, or a pod that no controller owns. */
export interface Survey {
  object: KubeObject;
  /** Sorted by name. */
  pods: Pod[];
  wanted: number;
  /** Pods that run, or have run to a good end. */
  running: number;
  /** How many of those each node has. */
  placement: Map<string, number>;
  troubles: Trouble[];
  /** Why a controller could not create the missing pods. */
  refusals: Refusal[];
  /** The copy of the cluster that holds its pods as they are here, where the cluster itself does not. */
  trial?: World;
  /** What is amiss although its pods run. */
  worry?: string;
  /** How a Job has failed, or a CronJob's trial. */
  failure?: Condition;
}

/** Pods that do not run, all for one reason. */
export interface Trouble {
  phase: string;
  message: string;
  pods: Pod[];
  /** They did not run in the dump either, so no manifest is to blame. */
  isInherited: boolean;
}

/** A refused creation. For a Deployment, `controller` is its ReplicaSet, unless that is what was refused. */
export interface Refusal {
  controller: string;
  /** FailedCreate, or ReplicaSetCreateError. */
  reason: string;
  message: string;
  /** The message without an opening that says only that a creation failed. */
  cause: string;
  /** The rules behind it. */
  explain(): Cause[];
}

/** `Deployment/web` */
export function labelOf(object: KubeObject): string {
  return standInLabel(object) ?? `${object.kind}/${object.metadata.name}`;
}

/** A workload, or a pod that has none, as in `Deployment/web`. */
export interface Named {
  object: string;
  namespace: string;
}

export function named(object: KubeObject): Named {
  return { object: labelOf(object), namespace: object.metadata.namespace ?? "" };
}

export interface NodeCount {
  node: string;
  pods: number;
}

export function byNode(counts: Map<string, number>): NodeCount[] {
  return [...counts].sort(([a], [b]) => compareText(a, b)).map(([node, pods]) => ({ node, pods }));
}

/** Workloads are few if the cluster has so many objects for each of them. */
const FEW_AMONG = 200;

/** Surveys `objects`, each of which is a workload or a pod, in the order given. */
export function survey(world: World, objects: KubeObject[]): Survey[] {
  // A caller that asks about a few workloads at a time must not pay for the whole cluster each time.
  const areFew = objects.length <= Math.max(1, world.store.size / FEW_AMONG);
  const among = areFew
    ? new Set(objects.flatMap((object) => podsBelow(world, object)))
    : world.store.list("Pod");
  const pods = podsByOwner(world, among);
  let refused: ReturnType<typeof refusalsByOwner> | undefined;
  const refusalsOf = (
    uid: string,
  ): Refusal[] => [...(refused ??= refusalsByOwner(world)).get(uid)?.values() ?? []];
  return objects.map((object) => {
    const { uid = "" } = object.metadata;
    const all = object.kind === "Pod" ? [object as Pod] : (pods.get(uid) ?? []).sort(byKey);
    const own = isKind(object, "Job") ? withoutRetried(object, all) : all;
    const live = own.filter((pod) => !endedBeforeDump(world, pod));
    const running = live.filter(hasStarted);
    const wanted = (wantedReplicas(object) ?? live.length) + completedFor(object, live);
    const isShort = own.filter((pod) => pod.status?.phase !== "Failed").length < wanted;
    // A rollout that is refused its new pods still has all the old ones.
    const isStalled = isKind(object, "Deployment") && conditionOf(object, "ReplicaFailure") !== undefined;
    return {
      object,
      pods: own,
      wanted,
      // A rollout's surge is no gain.
      running: isRollable(object) ? Math.min(running.length, wanted) : running.length,
      placement: countByNode(running),
      failure: isKind(object, "Job") ? jobCondition(object, "Failed") : undefined,
      troubles: running.length < live.length ? troublesOf(world, live.filter((pod) => !hasStarted(pod))) : [],
      refusals: isShort || isStalled || isRolling(object) ? refusalsOf(uid) : [],
    };
  });
}

export function isHealthy({ object, running, wanted, troubles }: Survey): boolean {
  return running >= wanted && troubles.length === 0 && !isRolling(object);
}

/** Equal for troubles that one explanation serves, even when they belong to different workloads. */
export function troubleKind({ phase, message, isInherited, pods: [pod] }: Trouble): string {
  const { nodeName, nodeSelector, affinity, tolerations, topologySpreadConstraints, schedulingGates } =
    pod.spec;
  return stableJson([
    [phase, message, isInherited, pod.metadata.namespace, pod.spec.schedulerName, [
      ...requestedAmounts(pod.spec),
    ]],
    { nodeName, nodeSelector, affinity, tolerations, topologySpreadConstraints, schedulingGates },
    [hostPortsOf(pod.spec), claimNamesOf(pod)],
  ]);
}

/** A Job's failed pods are history once it has completed, or has replaced them. */
function withoutRetried(job: Job, pods: Pod[]): Pod[] {
  const hasMovedOn = !jobCondition(job, "Failed") && pods.filter(isActive).length >= wantedReplicas(job)!;
  return hasMovedOn ? pods.filter((pod) => pod.status?.phase !== "Failed") : pods;
}

/** A Job wanted the pods that have done their work, as well as those that it wants now. */
function completedFor({ kind }: KubeObject, pods: Pod[]): number {
  return kind === "Job" ? pods.filter((pod) => pod.status?.phase === "Succeeded").length : 0;
}

function hasStarted(pod: Pod): boolean {
  const phase = pod.status?.phase;
  return (phase === "Running" && !isCrashLooping(pod)) || phase === "Succeeded";
}

/** Each pod is listed under its controller, and under the workload above that. */
function podsByOwner(world: World, among: Iterable<Pod>): Map<string, Pod[]> {
  const pods = new Map<string, Pod[]>();
  const owners = new Map<string, Pod[][]>();
  const listsOf = (uid: string, pod: Pod): Pod[][] =>
    withTopOwner(world, uid, pod).map((owner) => entry(pods, owner, () => []));
  let last: { uid?: string; lists: Pod[][] } = { lists: [] };
  for (const pod of among) {
    const uid = controllerOf(pod)?.uid;
    if (uid === undefined || isTerminating(pod)) continue;
    if (uid !== last.uid) last = { uid, lists: entry(owners, uid, () => listsOf(uid, pod)) };
    for (const list of last.lists) list.push(pod);
  }
  return pods;
}

function withTopOwner(world: World, uid: string, object: KubeObject): string[] {
  return [...new Set([uid, topOwnerOf(world, object)?.metadata.uid ?? uid])];
}

/** The latest refusal that each controller met, listed in the same way. */
function refusalsByOwner(world: World): Map<string, Map<string, Refusal>> {
  const byOwner = new Map<string, Map<string, Refusal>>();
  for (const refused of [...refusals.all(world).values()].reverse()) {
    const { owner, reason, message } = refused;
    const explain = (): Cause[] => causesOf(refusedPlight(world, owner, refused.error));
    const refusal = { controller: labelOf(owner), reason, message, cause: causeOf(refused), explain };
    for (const uid of withTopOwner(world, owner.metadata.uid!, owner)) {
      entry(entry(byOwner, uid, () => new Map<string, Refusal>()), refusal.controller, () => refusal);
    }
  }
  return byOwner;
}

/** A StatefulSet's opening names the pod, which the error may not. */
export function causeOf({ owner, message, error }: Refused): string {
  return owner.kind === "StatefulSet" ? message : error.message;
}

export function countByNode(pods: Pod[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { spec: { nodeName = "" } } of pods) addCount(counts, nodeName);
  return counts;
}

/** Replicas share a template, so the phase and the reason tell their troubles apart. */
function troublesOf(world: World, pods: Pod[]): Trouble[] {
  const troubles = new Map<string, Trouble>();
  for (const pod of pods) {
    const phase = pod.status?.phase ?? "Pending";
    const reason = pod.status?.reason ?? conditionOf(pod, "PodScheduled")?.reason;
    const dumped = asDumped(world, pod);
    const isInherited = dumped !== undefined && !hasStarted(dumped);
    entry(troubles, `${phase} ${reason} ${isInherited}`, (): Trouble => ({
      isInherited,
      phase,
      message: troubleMessage(world, pod) ?? `The pod is bound to ${pod.spec.nodeName}, and has not started`,
      pods: [],
    })).pods.push(pod);
  }
  return [...troubles.values()];
}
