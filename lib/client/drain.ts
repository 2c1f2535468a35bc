/** Emptying a node as `kubectl drain` does: cordon it, then evict its pods until none is left. */
import { type ApiError, attempt } from "../api/errors.ts";
import { matchesSelector } from "../api/matching/selectors.ts";
import { conditionOf, isTerminating, keyOf } from "../api/metadata.ts";
import { kindById } from "../api/schema/kinds.ts";
import type { LabelSelector, Node, Pod } from "../api/types.ts";
import { type Client, type DeleteOptions, MAX_SLEEP_SECONDS } from "../api/request.ts";
import { entry } from "../base/records.ts";
import { timeOf } from "../base/time.ts";
import { addressOf, find, list, patch } from "./calls.ts";
import { type DrainConsent, treatmentOf } from "./drain_filters.ts";

/** The seconds between tries of an eviction that a budget has refused. */
export const RETRY_SECONDS = 5;

/** A drain that would get nowhere for this long is taken to wait forever. */
const PATIENCE = 3600;

/** Longer than a control plane takes to notice a silent node. */
const NOTICE_SECONDS = 300;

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

export function planDrain(client: Client, name: string, options: DrainOptions): DrainPlan {
  const pods: Pod[] = [];
  const hasDaemonSet = (namespace: string, name: string): boolean =>
    Boolean(find(client, "DaemonSet", namespace, name));
  const [warnings, refusals] = [new Map<string, PodGroup>(), new Map<string, PodGroup>()];
  for (const pod of list(client, "Pod", undefined, { fieldSelector: `spec.nodeName=${name}` })) {
    if (!matchesSelector(options.podSelector ?? {}, pod.metadata.labels)) continue;
    if (isOverdue(client, pod, options)) continue;
    const { action, remark: message } = treatmentOf(pod, options, hasDaemonSet);
    if (action === "remove") pods.push(pod);
    if (message === undefined) continue;
    entry(action === "refuse" ? refusals : warnings, message, () => ({ message, pods: [] })).pods.push(pod);
  }
  return { pods, warnings: [...warnings.values()], refusals: [...refusals.values()] };
}

function isOverdue(client: Client, pod: Pod, { skipWaitAfter = 0 }: DrainOptions): boolean {
  return skipWaitAfter > 0 && isTerminating(pod) &&
    client.now() - timeOf(pod.metadata.deletionTimestamp) > skipWaitAfter;
}

/**
 * Moves the clock by as long as the drain takes. The node stays cordoned, whatever the outcome.
 * A plan with refusals evicts nothing, so no pod is blocked.
 */
export function drainNode(
  client: Client,
  name: string,
  options: DrainOptions,
  onStep: (step: DrainStep) => void = () => {},
): { blocked: BlockedPod[] } {
  const node = client.request({ verb: "get", resource: kindById("Node"), name }) as Node;
  if (!options.dryRun && !node.spec?.unschedulable) patch(client, node, { spec: { unschedulable: true } });
  client.wait();
  const { pods, refusals } = planDrain(client, name, options);
  if (refusals.length > 0) return { blocked: [] };

  const drain: Drain = { options, onStep, waiting: pods, leaving: [], refused: new Map() };
  const deadline = client.now() + Math.min(options.timeout || LONGEST_DRAIN, MAX_SLEEP_SECONDS);
  for (let hopeUntil = client.now(); client.now() < deadline && !isOver(drain);) {
    tryWaiting(client, drain);
    collectGone(client, drain);
    if (isOver(drain)) break;
    if (!options.timeout && client.now() >= hopeUntil) {
      hopeUntil = nextProgress(client, drain);
      if (hopeUntil === Infinity) break;
    }
    awaitRetry(
      client,
      drain,
      Math.min(RETRY_SECONDS, drain.waiting.length > 0 ? Infinity : deadline - client.now()),
    );
  }
  // kubectl looks at its timeout only after the pause, and after it has announced the next try.
  if (options.timeout) { for (const pod of drain.waiting) onStep({ type: "evicting", pod }); }
  const isUp = drain.leaving.length > 0 && staysReady(client, name);
  return { blocked: [...drain.refused.values(), ...drain.leaving.map((pod) => stuck(client, pod, isUp))] };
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
function current(client: Client, { metadata: { namespace, name, uid } }: Pod): Pod | undefined {
  const pod = find(client, "Pod", namespace, name);
  return pod?.metadata.uid === uid ? pod : undefined;
}

/** kubectl asks for all pods at once, so no replacement is Ready in time to help another pod of the round. */
function tryWaiting(client: Client, drain: Drain): void {
  const { options, onStep } = drain;
  if (!options.disableEviction) { for (const pod of drain.waiting) onStep({ type: "evicting", pod }); }
  for (const pod of drain.waiting.splice(0)) {
    drain.refused.delete(keyOf(pod));
    const live = current(client, pod);
    const error = live && refusalOf(client, live, options);
    if (error === undefined) {
      if (!options.dryRun) drain.leaving.push(pod);
      continue;
    }
    const { message, reason } = error;
    const cause = reason === "TooManyRequests" ? "over budget" : "several budgets";
    const budgets = list(client, "PodDisruptionBudget", pod.metadata.namespace).filter(({ spec }) =>
      matchesSelector(spec?.selector, live!.metadata.labels)
    ).map(({ metadata }) => metadata.name);
    drain.refused.set(keyOf(pod), { pod, budgets, message, cause });
    if (cause !== "over budget") continue;
    drain.waiting.push(pod);
    onStep({ type: "refused", pod, message });
  }
  client.wait();
}

const EVICTION = { verb: "create", subresource: "eviction" } as const;

/** Evicts or deletes a pod, and gives the API server's refusal, if any. */
function refusalOf(client: Client, pod: Pod, options: DrainOptions): ApiError | undefined {
  const how = options.disableEviction ? { verb: "delete" } as const : EVICTION;
  return attempt(() => client.request({ ...how, ...addressOf(pod), options }));
}

function hasLeft(client: Client, pod: Pod, options: DrainOptions): boolean {
  const live = current(client, pod);
  return live === undefined || isOverdue(client, live, options);
}

function collectGone(client: Client, drain: Drain): void {
  for (const pod of drain.leaving.splice(0)) {
    if (!hasLeft(client, pod, drain.options)) drain.leaving.push(pod);
    else if (!current(client, pod)) drain.onStep({ type: "gone", pod });
  }
}

function awaitRetry(client: Client, drain: Drain, seconds: number): void {
  client.wait(seconds, () => {
    collectGone(client, drain);
    return isOver(drain);
  });
  collectGone(client, drain);
}

/** When the drain can next get further, found by letting time pass on a fork; Infinity for never. */
function nextProgress(client: Client, { waiting, leaving, options }: Drain): number {
  const canProgress = (future: Client): boolean =>
    leaving.some((pod) => hasLeft(future, pod, options)) || waiting.some((pod) => {
      const live = current(future, pod);
      return live === undefined || refusalOf(future, live, { dryRun: true })?.reason !== "TooManyRequests";
    });
  if (canProgress(client)) return client.now();
  const longestGrace = Math.max(
    0,
    ...leaving.map((pod) => current(client, pod)!.metadata.deletionGracePeriodSeconds ?? 0),
  );
  const future = client.fork();
  const horizon = Math.min(PATIENCE + longestGrace, MAX_SLEEP_SECONDS);
  return future.wait(horizon, () => canProgress(future)) || canProgress(future) ? future.now() : Infinity;
}

/** A node that has just fallen silent is still Ready, so this looks ahead. */
function staysReady(client: Client, name: string): boolean {
  const future = client.fork();
  return !future.wait(NOTICE_SECONDS, () => {
    const node = find(future, "Node", "", name);
    return !node || conditionOf(node, "Ready")?.status !== "True";
  });
}

function stuck(client: Client, pod: Pod, isNodeUp: boolean): BlockedPod {
  const { finalizers, deletionGracePeriodSeconds } = current(client, pod)!.metadata;
  const message = !deletionGracePeriodSeconds
    ? `it waits for the finalizer ${finalizers?.join(", ")}`
    : isNodeUp
    ? "it is still within its grace period"
    : "its node is down, so no kubelet confirms that it has stopped";
  return { pod, budgets: [], message, cause: "terminating" };
}
