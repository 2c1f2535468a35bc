/** `podlab why hpa/NAME` as text. */
import type { DatedDecision, WhyAutoscaler } from "../../advice/why/autoscaler.ts";
import { formatQuantity, fromUnits } from "../../api/quantity.ts";
import type { Allowance } from "../../autoscaler/behavior.ts";
import type { Computed } from "../../autoscaler/decide.ts";
import { TOLERANCE } from "../../autoscaler/formula.ts";
import { failureMessages } from "../../autoscaler/messages.ts";
import {
  type BrokenMetric,
  formatThousandths,
  isBroken,
  type MetricSpec,
  type Proposal,
} from "../../autoscaler/metrics.ts";
import { plural } from "../../base/text.ts";
import { goDuration, timeOf } from "../../base/time.ts";
import { asTyped, listOf, paragraphs, wrap } from "../prose.ts";

export function renderWhyAutoscaler(why: WhyAutoscaler): string {
  const [name, target] = [`hpa/${why.autoscaler}`, asTyped(why.target)];
  if (why.error) return paragraphs([wrap(`${name} cannot scale ${target}: ${why.error}.`)]);
  if (!why.last) {
    return paragraphs([
      wrap(`${name} has not decided yet: its first sync comes ${why.syncSeconds}s after its creation.`),
    ]);
  }
  const { current, desired, secondsAgo } = why.last;
  const action = desired === current
    ? `kept ${target} at ${plural(current, "replica")}`
    : `scaled ${target} from ${current} to ${plural(desired, "replica")}`;
  const earlier = why.lastRescale;
  return paragraphs([
    wrap(`${name} ${action} at its last sync, ${ago(secondsAgo)}.`),
    ...explain(why, why.last),
    ...earlier
      ? [
        [`Its last change, ${ago(earlier.secondsAgo)}, was from ${earlier.current} to ${earlier.desired}:`],
        ...explain(why, earlier),
      ]
      : [],
  ]);
}

function ago(seconds: number): string {
  return seconds === 0 ? "just now" : `${goDuration(seconds)} ago`;
}

function explain(why: WhyAutoscaler, decision: DatedDecision): string[][] {
  const note = (text: string): string[] => wrap(text, "  ");
  switch (decision.outcome) {
    case "disabled":
      return [note("A target with no replicas switches its HPA off. Scale it up to switch it on again.")];
    case "above maximum":
      return [note(`${decision.current} is above maxReplicas, so no metric was read.`)];
    case "below minimum":
      return [note(`${decision.current} is below minReplicas, so no metric was read.`)];
    case "ambiguous": {
      const { autoscalers, selector } = decision;
      return [note(`${listOf(autoscalers)} select the same pods (${selector}), so none of them acts.`)];
    }
  }
  const metrics = decision.metrics.map((each) => metricLines(each, why.namespace));
  if (decision.outcome === "computed") return [...metrics, conclusions(decision).flatMap(note)];
  const verdict = decision.metrics.every(isBroken)
    ? "With no metric to go by, the count stays."
    : "While one metric cannot be read, the others may scale up but not down.";
  return [...metrics, note(verdict)];
}

function metricLabel({ resource, containerResource, pods, object, external }: MetricSpec): string {
  if (resource) return resource.name;
  if (containerResource) return `${containerResource.name} of container ${containerResource.container}`;
  if (object) {
    const { kind, name } = object.describedObject;
    return `${object.metric.name} of ${asTyped(`${kind}/${name}`)}`;
  }
  return pods ? pods.metric.name : `${external!.metric.name} (external)`;
}

function metricLines(result: Proposal | BrokenMetric, namespace: string): string[] {
  const label = metricLabel(result.metric);
  if (isBroken(result)) {
    return wrap(`${label} cannot be read: ${failureMessages(result, namespace).short}`, "  ", "    ");
  }
  const { measured, cautious, heldBy, replicas, current } = result;
  const show = (amount: number): string => formatReading(result, amount);
  const over = plural(measured.pods, current.value ? "Ready pod" : "pod");
  const reading = current.averageUtilization !== undefined
    ? `${show(measured.current)} of the requests of ${over}`
    : `${show(measured.current)}${current.value ? ", with" : " on average over"} ${over}`;
  const final = cautious ?? measured;
  const division = `${show(final.current)} / ${show(final.target)}`;
  const isTotal = current.averageValue && (result.metric.object ?? result.metric.external);
  const exact = final.pods * final.ratio;
  const formula = isTotal
    ? `ceil(total / ${show(final.target)}) = ${replicas}`
    : `ceil(${final.pods} x ${division}) = ceil(${decimal(exact)}) = ${Math.ceil(exact)}`;
  const tolerated = `within the tolerance of ${TOLERANCE} around 1, so it asks for no change`;
  const steps = [
    ...unmeasured(result, cautious && show(cautious.current)),
    heldBy === "tolerance" ? `${division} = ${decimal(final.ratio)}, ${tolerated}` : formula,
    ...heldBy === "doubt" ? ["That would turn the step around, so it asks for no change"] : [],
  ];
  return [
    ...wrap(`${label}: ${reading}, against a target of ${show(measured.target)}`, "  ", "    "),
    ...steps.flatMap((step) => wrap(step, "    ", "      ")),
  ];
}

function unmeasured({ missing = 0, unready = 0, measured, metric }: Proposal, recomputed?: string): string[] {
  const rising = measured.ratio > 1;
  const guessed = [
    missing > 0 && `${plural(missing, "pod")} with no sample`,
    unready > 0 && rising && plural(unready, "unready pod"),
  ].filter((part) => part !== false);
  const target = (metric.resource ?? metric.containerResource)?.target.averageUtilization;
  const guess = rising ? "idle" : target ? `at ${Math.max(100, target)}%` : "on target";
  return [
    ...unready > 0 && !rising ? [`Left out: ${plural(unready, "unready pod")}`] : [],
    ...recomputed ? [`Counting ${listOf(guessed)} as ${guess} makes it ${recomputed}`] : [],
  ];
}

function formatReading({ metric, current }: Proposal, amount: number): string {
  if (current.averageUtilization !== undefined) return `${amount}%`;
  const isMemory = (metric.resource ?? metric.containerResource)?.name === "memory";
  return isMemory ? formatQuantity(fromUnits(amount / 1000, "binary")) : formatThousandths(amount);
}

/** Three decimals, or as many as it takes to show that a number is not whole. */
function decimal(value: number): string {
  const rounded = Number(value.toFixed(3));
  return String(Number.isInteger(rounded) ? value : rounded);
}

function conclusions(decision: DatedDecision & Computed): string[] {
  const { metrics, winner, stabilized: { heldBy, replicas }, time } = decision;
  const lines = metrics.length > 1
    ? [`The highest wins: ${metricLabel(winner.metric)} asks for ${winner.replicas}.`]
    : [];
  if (heldBy) {
    const age = Math.round(timeOf(time) - Math.floor(heldBy.time));
    const extreme = heldBy.replicas > winner.replicas ? "highest" : "lowest";
    lines.push(
      `Stabilization makes that ${replicas}: the ${extreme} ` +
        `recommendation of the last ${goDuration(heldBy.windowSeconds)} is ${heldBy.replicas}, from ` +
        `${goDuration(age)} earlier. It lapses ${goDuration(heldBy.windowSeconds - age)} after this sync.`,
    );
  }
  return [...lines, ...limitLines(decision)];
}

function limitLines(
  { limited: { reason, replicas, allowances }, current }: DatedDecision & Computed,
): string[] {
  if (reason === "DesiredWithinRange") return [];
  if (reason === "TooManyReplicas") return [`maxReplicas makes that ${replicas}.`];
  if (reason === "TooFewReplicas") return [`minReplicas makes that ${replicas}.`];
  if (!allowances) {
    return [`With no behavior set, a step up reaches at most max(2 x ${current}, 4) = ${replicas}.`];
  }
  const rules = reason === "ScaleUpLimit" ? "scaleUp" : "scaleDown";
  if (allowances.length === 0) return [`${rules} is Disabled, so the count stays at ${replicas}.`];
  return [`The ${rules} policies make that ${replicas}: ${allowances.map(describeAllowance).join("; ")}.`];
}

function describeAllowance({ type, value, periodSeconds, from, to }: Allowance): string {
  const amount = type === "Pods" ? plural(value, "pod") : `${value}%`;
  return `${amount} per ${goDuration(periodSeconds)} allows ${from} to ${Math.max(to, 0)}`;
}
