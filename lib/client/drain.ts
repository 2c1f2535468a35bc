/** Emptying a node as `kubectl drain` does: cordon it, then evict its pods until none is left. */
import { matchesSelector } from "../api/matching/selectors.ts";
import { byKey, isTerminating, keyOf } from "../api/metadata.ts";
import type { LabelSelector, Pod } from "../api/types.ts";
import { evict, remove, revise } from "../apiserver/calls.ts";
import { judgeEviction } from "../apiserver/budget_rules.ts";
import { budgetsOf } from "../apiserver/budgets.ts";
import { type DeleteOptions, MAX_SLEEP_SECONDS } from "../api/request.ts";
import { getObject } from "../apiserver/reading.ts";
import { entry } from "../base/records.ts";
import { timeOf } from "../base/time.ts";
import { attempt } from "../controllers/shared/retries.ts";
import { podsOnNode } from "../world/lookups.ts";
import { settle, sleepUntil } from "../world/loop.ts";
import { isNodeUp } from "../world/metrics/usage.ts";
import { forkWorld, type World } from "../world/world.ts";
import { type DrainConsent, treatmentOf } from "./drain_filters.ts";

/** The seconds between tries of an eviction that a budget has refused. */
export const RETRY_SECONDS = 5;

/** A drain that would get nowhere for this long is taken to wait forever. */
const PATIENCE = 3600;

/** Ends a drain with no timeout whose budget keeps opening, but never at the moment of a try. */
const LONGEST_DRAIN = 86_400;

export interface DrainOptions extends DrainConsent, DeleteOptions {
  /** Seconds. Without it, the drain stops as soon as it is bound to wait forever. */
  timeout?: number;
  /** Delete the pods, and so ask no budget. */
  disableEviction?: boolean;
  podSelector?: LabelSelector;
  /** Leave out the pods whose deletion is overdue by more than these seconds. */
  skipWaitAfter?: number;
}

/** One of kubectl's remarks, and the pods that it is about. */
export interface PodGroup {
  message: string;
  pods: Pod[];
}

interface DrainPlan {
  /** Those to remove. */
  pods: Pod[];
  warnings: PodGroup[];
  /** Any of these stops the drain before it starts. */
  refusals: PodGroup[];
}

export interface BlockedPod {
  pod: Pod;
  /** The names of the budgets that keep it. */
  budgets: string[];
  /** The API server's refusal, or why the pod does not finish terminating. */
  message: string;
  cause: "over budget" | "several budgets" | "terminating";
}

/** "refused" will be tried again. */
export type DrainStep =
  | { type: "evicting" | "gone"; pod: Pod }
  | { type: "refused"; pod: Pod; message: string };

export function planDrain(world: World, name: string, options: DrainOptions): DrainPlan {
  const pods: Pod[] = [];
  const [warnings, refusals] = [new Map<string, PodGroup>(), new Map<string, PodGroup>()];
  for (const pod of podsOnNode(world, name).sort(byKey)) {
    if (!matchesSelector(options.podSelector ?? {}, pod.metadata.labels)) continue;
    if (isOverdue(world, pod, options)) continue;
    const { action, remark: message } = treatmentOf(pod, options, world.store);
    if (action === "remove") pods.push(pod);
    if (message === undefined) continue;
    entry(action === "refuse" ? refusals : warnings, message, () => ({ message, pods: [] })).pods.push(pod);
  }
  return { pods, warnings: [...warnings.values()], refusals: [...refusals.values()] };
}

function isOverdue(world: World, pod: Pod, { skipWaitAfter = 0 }: DrainOptions): boolean {
  return skipWaitAfter > 0 && isTerminating(pod) &&
    world.now - timeOf(pod.metadata.deletionTimestamp) > skipWaitAfter;
}

/**
 * Moves the clock by as long as the drain takes. The node stays cordoned, whatever the outcome.
 * A plan with refusals evicts nothing, so no pod is blocked.
 */
export function drainNode(
  world: World,
  name: string,
  options: DrainOptions,
  onStep: (step: DrainStep) => void = () => {},
): { blocked: BlockedPod[] } {
  const node = getObject(world, "Node", "", name);
  if (!options.dryRun) revise(world, node, { spec: { ...node.spec, unschedulable: true } });
  settle(world);
  const { pods, refusals } = planDrain(world, name, options);
  if (refusals.length > 0) return { blocked: [] };

  const drain: Drain = { options, onStep, waiting: pods, leaving: [], refused: new Map() };
  const deadline = world.now + Math.min(options.timeout || LONGEST_DRAIN, MAX_SLEEP_SECONDS);
  for (let hopeUntil = world.now; world.now < deadline && !isOver(drain);) {
    tryWaiting(world, drain);
    collectGone(world, drain);
    if (isOver(drain)) break;
    if (!options.timeout && world.now >= hopeUntil) {
      hopeUntil = nextProgress(world, drain);
      if (hopeUntil === Infinity) break;
    }
    awaitRetry(
      world,
      drain,
      Math.min(RETRY_SECONDS, drain.waiting.length > 0 ? Infinity : deadline - world.now),
    );
  }
  // kubectl looks at its timeout only after the pause, and after it has announced the next try.
  if (options.timeout) { for (const pod of drain.waiting) onStep({ type: "evicting", pod }); }
  return { blocked: [...drain.refused.values(), ...drain.leaving.map((pod) => stuck(world, pod))] };
}

interface Drain {
  options: DrainOptions;
  onStep(step: DrainStep): void;
  /** Yet to be evicted. */
  waiting: Pod[];
  /** Evicted, and not yet gone. */
  leaving: Pod[];
  /** The latest refusal of each pod that is still there, by its key. */
  refused: Map<string, BlockedPod>;
}

const isOver = ({ waiting, leaving }: Drain): boolean => waiting.length + leaving.length === 0;

/** A StatefulSet's new pod has the old one's name. */
function current(world: World, { metadata: { namespace, name, uid } }: Pod): Pod | undefined {
  const pod = world.store.get("Pod", namespace, name);
  return pod?.metadata.uid === uid ? pod : undefined;
}

/** kubectl asks for all pods at once, so no replacement is Ready in time to help another pod of the round. */
function tryWaiting(world: World, drain: Drain): void {
  const { options, onStep } = drain;
  if (!options.disableEviction) { for (const pod of drain.waiting) onStep({ type: "evicting", pod }); }
  for (const pod of drain.waiting.splice(0)) {
    drain.refused.delete(keyOf(pod));
    const live = current(world, pod);
    const error = live && attempt(() => (options.disableEviction ? remove : evict)(world, live, options));
    if (error === undefined) {
      if (!options.dryRun) drain.leaving.push(pod);
      continue;
    }
    const { message, reason } = error;
    const cause = reason === "TooManyRequests" ? "over budget" : "several budgets";
    const budgets = budgetsOf(world, live!).map(({ metadata }) => metadata.name);
    drain.refused.set(keyOf(pod), { pod, budgets, message, cause });
    if (cause !== "over budget") continue;
    drain.waiting.push(pod);
    onStep({ type: "refused", pod, message });
  }
  settle(world);
}

function hasLeft(world: World, pod: Pod, options: DrainOptions): boolean {
  const live = current(world, pod);
  return live === undefined || isOverdue(world, live, options);
}

function collectGone(world: World, drain: Drain): void {
  for (const pod of drain.leaving.splice(0)) {
    if (!hasLeft(world, pod, drain.options)) drain.leaving.push(pod);
    else if (!current(world, pod)) drain.onStep({ type: "gone", pod });
  }
}

function awaitRetry(world: World, drain: Drain, seconds: number): void {
  sleepUntil(world, seconds, () => {
    collectGone(world, drain);
    return isOver(drain);
  });
  collectGone(world, drain);
}

/** When the drain can next get further, found by letting time pass on a fork; Infinity for never. */
function nextProgress(world: World, { waiting, leaving, options }: Drain): number {
  const canProgress = (future: World): boolean =>
    leaving.some((pod) => hasLeft(future, pod, options)) || waiting.some((pod) => {
      const live = current(future, pod);
      return live === undefined || judgeEviction(live, budgetsOf(future, live)) !== "over budget";
    });
  if (canProgress(world)) return world.now;
  const longestGrace = Math.max(
    0,
    ...leaving.map((pod) => current(world, pod)!.metadata.deletionGracePeriodSeconds ?? 0),
  );
  const future = forkWorld(world);
  const horizon = Math.min(PATIENCE + longestGrace, MAX_SLEEP_SECONDS);
  return sleepUntil(future, horizon, () => canProgress(future)) || canProgress(future)
    ? future.now
    : Infinity;
}

function stuck(world: World, pod: Pod): BlockedPod {
  const { finalizers, deletionGracePeriodSeconds } = current(world, pod)!.metadata;
  const message = !deletionGracePeriodSeconds
    ? `it waits for the finalizer ${finalizers?.join(", ")}`
    : isNodeUp(world, pod.spec.nodeName)
    ? "it is still within its grace period"
    : "its node is down, so no kubelet confirms that it has stopped";
  return { pod, budgets: [], message, cause: "terminating" };
}
