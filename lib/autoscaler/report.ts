/** What an HPA tells of a decision: its status, with the three conditions, and its events. */
import { withCondition } from "../api/metadata.ts";
import type { Condition, HorizontalPodAutoscaler, Metric, MetricValue } from "../api/types.ts";
import { without } from "../base/records.ts";
import { timestamp } from "../base/time.ts";
import type { Computed, Decision } from "./decide.ts";
import { failureMessages, metricTitle } from "./messages.ts";
import { type BrokenMetric, isBroken, type Proposal } from "./metrics.ts";

export interface Report {
  status: HorizontalPodAutoscaler["status"];
  events: { type: "Normal" | "Warning"; reason: string; message: string }[];
}

const MESSAGES = {
  SucceededGetScale: "the HPA controller was able to get the target's current scale",
  ScalingDisabled: "scaling is disabled since the replica count of the target is zero",
  ReadyForNewScale: "recommended size matches current size",
  ScaleUpStabilized:
    "recent recommendations were lower than current one, applying the lowest recent recommendation",
  ScaleDownStabilized:
    "recent recommendations were higher than current one, applying the highest recent recommendation",
  DesiredWithinRange: "the desired count is within the acceptable range",
  ScaleUpLimit: "the desired replica count is increasing faster than the maximum scale rate",
  ScaleDownLimit: "the desired replica count is decreasing faster than the maximum scale rate",
  TooManyReplicas: "the desired replica count is more than the maximum replica count",
  TooFewReplicas: "the desired replica count is less than the minimum replica count",
};

function condition(type: string, holds: boolean, reason: string, message: string): Condition {
  return { type, status: holds ? "True" : "False", reason, message };
}

const warning = (reason: string, message: string): Report["events"][0] => ({
  type: "Warning",
  reason,
  message,
});

function standard(type: string, holds: boolean, reason: keyof typeof MESSAGES): Condition {
  return condition(type, holds, reason, MESSAGES[reason]);
}

/** For a target that cannot be found or scaled. The rest of the status stays as it was. */
export function reportNoTarget({ status }: HorizontalPodAutoscaler, error: string, now: number): Report {
  const message = `the HPA controller was unable to get the target's current scale: ${error}`;
  const unable = condition("AbleToScale", false, "FailedGetScale", message);
  return {
    status: { ...status, conditions: withCondition(status?.conditions, unable, now) },
    events: [warning("FailedGetScale", error)],
  };
}

export function reportDecision(hpa: HorizontalPodAutoscaler, decision: Decision, now: number): Report {
  const { current, desired, outcome } = decision;
  const metrics = "metrics" in decision ? decision.metrics : undefined;
  const broken = (metrics ?? []).filter(isBroken).map((each) => ({
    reason: `FailedGet${each.metric.type}Metric`,
    ...failureMessages(each, hpa.metadata.namespace!),
  }));
  const events = broken.map(({ reason, short }) => warning(reason, short));
  const changes = [ableToScale(decision)];
  const fail = (reason: string, message: string, summary: string): void => {
    changes.push(condition("ScalingActive", false, reason, message));
    events.push(warning("FailedComputeMetricsReplicas", summary));
  };

  if (outcome === "disabled") changes.push(standard("ScalingActive", false, "ScalingDisabled"));
  else if (outcome === "computed") changes.push(...computedConditions(decision));
  else if (outcome === "ambiguous") {
    const message = `pods by selector ${decision.selector} are controlled by multiple HPAs: ` +
      `[${decision.autoscalers.join(" ")}]`;
    events.push(warning("AmbiguousSelector", message));
    fail("AmbiguousSelector", message, message);
  } else if (outcome === "metrics failed") {
    const [{ reason, short, long }] = broken;
    const count = `${broken.length} invalid out of ${decision.metrics.length}`;
    const summary = `invalid metrics (${count}), first error is: ${long}`;
    fail(reason, `the HPA was unable to compute the replica count: ${short}`, summary);
  }
  if (desired !== current) {
    const message = `New size: ${desired}; reason: ${rescaleReason(decision)}`;
    events.push({ type: "Normal", reason: "SuccessfulRescale", message });
  }

  const failed = outcome === "ambiguous" || outcome === "metrics failed";
  const lastScaleTime = desired === current ? hpa.status?.lastScaleTime : timestamp(now);
  const status = {
    conditions: changes.reduce((all, each) => withCondition(all, each, now), hpa.status?.conditions ?? []),
    currentMetrics: metrics?.map(metricStatus) ?? null,
    ...current > 0 && { currentReplicas: current },
    desiredReplicas: failed ? hpa.status?.desiredReplicas ?? 0 : desired,
    ...lastScaleTime && { lastScaleTime },
  };
  return { status, events };
}

function ableToScale(decision: Decision): Condition {
  if (decision.desired !== decision.current) {
    const message = `the HPA controller was able to update the target scale to ${decision.desired}`;
    return condition("AbleToScale", true, "SucceededRescale", message);
  }
  if (decision.outcome !== "computed") return standard("AbleToScale", true, "SucceededGetScale");
  const { stabilized, winner } = decision;
  if (!stabilized.heldBy) return standard("AbleToScale", true, "ReadyForNewScale");
  const heldDown = stabilized.replicas < winner.replicas;
  return standard("AbleToScale", true, heldDown ? "ScaleUpStabilized" : "ScaleDownStabilized");
}

function computedConditions({ winner, limited: { reason } }: Computed): Condition[] {
  const title = metricTitle(winner.metric);
  const message = `the HPA was able to successfully calculate a replica count from ${title}`;
  return [
    condition("ScalingActive", true, "ValidMetricFound", message),
    standard("ScalingLimited", reason !== "DesiredWithinRange", reason),
  ];
}

/** The reason follows the metrics, not the step: a step that an earlier recommendation causes may have none. */
function rescaleReason(decision: Decision): string {
  if (decision.outcome === "above maximum") return "Current number of replicas above Spec.MaxReplicas";
  if (decision.outcome !== "computed") return "Current number of replicas below Spec.MinReplicas";
  const { winner, current } = decision;
  if (winner.replicas > current) return `${metricTitle(winner.metric)} above target`;
  return winner.replicas < current ? "All metrics below target" : "";
}

/** A broken metric keeps its place in the list, as an empty entry. */
function metricStatus(result: Proposal | BrokenMetric): Metric<{ current: MetricValue }> {
  if (isBroken(result)) return { type: "" };
  const { type, ...sources } = result.metric;
  const [[field, source]] = Object.entries(sources);
  return { type, [field]: { ...without(source, "target"), current: result.current } };
}
