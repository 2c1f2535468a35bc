/** The HPA controller: every 15 seconds it looks, lets lib/autoscaler decide, and writes down the result. */
import { formatSelector, matchesSelector } from "../../api/matching/selectors.ts";
import { keyOf, splitKey } from "../../api/metadata.ts";
import type { HorizontalPodAutoscaler, LabelSelector, Pod } from "../../api/types.ts";
import { type Scalable, selectorOf } from "../../api/workloads.ts";
import { revise, updateStatus } from "../../apiserver/calls.ts";
import { MAX_WANTED_PODS } from "../../apiserver/pod_limit.ts";
import { type Past, remember } from "../../autoscaler/behavior.ts";
import { decideByMetrics, decideByRange, type Decision, recommendationOf } from "../../autoscaler/decide.ts";
import { isInitializing } from "../../autoscaler/pods.ts";
import { type Report, reportDecision, reportNoTarget } from "../../autoscaler/report.ts";
import { recordEvent } from "../../world/events.ts";
import { forgetHistory, recordMoment } from "../../world/metrics/hpa_history.ts";
import { fallAsleep, HPA_CONTROLLER, syncAgain, wakeAutoscalers } from "../../world/metrics/hpa_schedule.ts";
import { type Controller, defineMemory, wakeAt, type World } from "../../world/world.ts";
import { observe, targetOf } from "./target.ts";

/** What an HPA keeps from one sync for the next. */
interface Sync {
  time: number;
  /** Or the reason why the target could not be read. */
  decision: Decision | string;
  /** The latest decision that changed the count. */
  rescale?: { time: number; decision: Decision };
  past?: Past;
  /** Known once the HPA has looked for pods. */
  selector?: LabelSelector;
  statusChanged: number;
}

const syncs = defineMemory<Sync>("autoscaler syncs");

/** A warning is repeated at every sync for this long, and then just often enough to stay listed. */
const WARNING_BURST_SECONDS = 300;

export function lastSync(world: World, hpa: HorizontalPodAutoscaler): Sync | undefined {
  return syncs.get(world, keyOf(hpa));
}

export const hpaController: Controller = {
  name: HPA_CONTROLLER,
  watches: {
    "*": wakeAutoscalers,
    HorizontalPodAutoscaler(world, { before, after }) {
      if (!before) syncAgain(world, keyOf(after!));
      if (after) return;
      syncs.delete(world, keyOf(before!));
      forgetHistory(world, before!);
    },
  },
  reconcile(world, key) {
    const hpa = world.store.get("HorizontalPodAutoscaler", ...splitKey(key));
    if (!hpa) return;
    const last = syncs.get(world, key);
    const target = targetOf(world, hpa);
    const { report, steady, ...kept } = typeof target === "string"
      ? { decision: target, report: reportNoTarget(hpa, target, world.now), steady: true }
      : scale(world, hpa, target, last);
    for (const { type, reason, message } of report.events) {
      recordEvent(world, hpa, "horizontal-pod-autoscaler", type, reason, message);
    }
    const unchanged = updateStatus(world, hpa, report.status) === hpa;
    const statusChanged = last && unchanged ? last.statusChanged : world.now;
    const past = caughtUp(world, last);
    syncs.set(world, key, { ...last, past, ...kept, time: world.now, statusChanged });

    const warns = report.events.length > 0;
    if (!steady || (warns && world.now - statusChanged < WARNING_BURST_SECONDS)) return syncAgain(world, key);
    fallAsleep(world, key);
    if (warns) wakeAt(world, HPA_CONTROLLER, key, world.now + world.config.eventTtl);
  },
};

/** `steady` says that time alone would change nothing about the next decision. */
function scale(
  world: World,
  hpa: HorizontalPodAutoscaler,
  target: Scalable,
  last: Sync | undefined,
): Omit<Sync, "time" | "statusChanged"> & { report: Report; steady: boolean } {
  const { now } = world;
  const seen = observe(world, target);
  // The count that an HPA first finds stands as a recommendation, so it does not start with a scale-down.
  const before = caughtUp(world, last) ??
    { recommendations: [{ time: now, replicas: seen.replicas }], steps: [] };
  const spec = { ...hpa.spec, maxReplicas: Math.min(hpa.spec.maxReplicas, MAX_WANTED_PODS) };
  const byRange = decideByRange(spec, seen.replicas);
  const decision = byRange ?? ambiguity(world, hpa, target, seen.pods) ??
    decideByMetrics(spec, seen, before);
  recordMoment(world, hpa, target, decision);
  const step = decision.desired - decision.current;
  if (step !== 0) {
    const metadata = world.hooks.fields?.scaled(world, target, decision.desired);
    const spec = { ...target.spec, replicas: decision.desired };
    revise(world, target, { spec, ...metadata && { metadata } } as Partial<Scalable>);
  }
  const past = remember(hpa.spec, before, now, recommendationOf(decision), step);
  return {
    decision,
    past,
    rescale: step === 0 ? last?.rescale : { time: now, decision },
    selector: byRange ? last?.selector : selectorOf(target),
    report: reportDecision(hpa, decision, now),
    steady: step === 0 && past.steps.length === 0 && past.recommendations.length <= 1 &&
      !seen.pods.some((pod) => isInitializing(pod, now)),
  };
}

/** An HPA that slept would have made its last recommendation again at every sync that it skipped. */
function caughtUp({ now, config }: World, last: Sync | undefined): Past | undefined {
  const newest = last?.past?.recommendations.at(-1);
  const recommended = typeof last?.decision === "object" && recommendationOf(last.decision) !== undefined;
  if (!newest || !recommended) return last?.past;
  const { recommendations, steps } = last.past!;
  const time = now - config.controllers.hpaSyncPeriod;
  return { recommendations: recommendations.with(-1, { ...newest, time }), steps };
}

/** Two HPAs that select the same pod would fight, so both stop. */
function ambiguity(
  world: World,
  hpa: HorizontalPodAutoscaler,
  target: Scalable,
  pods: Pod[],
): Decision | undefined {
  const claimants = world.store.list("HorizontalPodAutoscaler", hpa.metadata.namespace).filter((other) => {
    const selector = lastSync(world, other)?.selector;
    return other === hpa ||
      (selector && pods.some(({ metadata }) => matchesSelector(selector, metadata.labels)));
  });
  if (claimants.length < 2) return undefined;
  const current = target.spec.replicas!;
  const selector = formatSelector(selectorOf(target));
  const autoscalers = claimants.map(keyOf).sort();
  return { outcome: "ambiguous", current, desired: current, selector, autoscalers };
}
