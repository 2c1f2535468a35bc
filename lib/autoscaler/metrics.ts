/** The five types of metric: where each one's figures come from, and the count that it proposes. */
import { isReady } from "../api/pods.ts";
import { formatQuantity, fromMillis, parseQuantity, toMillis } from "../api/quantity.ts";
import type { Metric, MetricName, MetricTarget, MetricValue, NamedObject, Pod } from "../api/types.ts";
import {
  averageValue,
  averageValueGoal,
  type Calculation,
  fromSamples,
  fromTotal,
  fromValue,
  type Samples,
  utilizationGoal,
} from "./formula.ts";
import { type PodUsage, requestOf, sampleOf, standingOf } from "./pods.ts";

export type MetricSpec = Metric<{ target: MetricTarget }>;

/** The target as one sync finds it. Custom and external metrics are in thousandths. */
export interface Observation {
  now: number;
  /** The target's `spec.replicas`. */
  replicas: number;
  /** The target's `status.replicas`. */
  existing: number;
  /** Every pod that the target's selector matches, whoever owns it. */
  pods: Pod[];
  /** Set when the cluster has no metrics-server to ask for `usage`. */
  lacksMetricsApi?: boolean;
  usage(pod: Pod): PodUsage | undefined;
  podMetric(pod: Pod, metric: MetricName): number | undefined;
  objectMetric(object: NamedObject, metric: MetricName): number | undefined;
  externalMetric(metric: MetricName): number | undefined;
}

/** A metric that could be read. */
export interface Proposal extends Calculation {
  metric: MetricSpec;
  /** The reading, as the HPA's status shows it. */
  current: MetricValue;
  /** The pods that have no usable sample. */
  missing?: number;
  unready?: number;
}

/** A metric that could not. */
export interface BrokenMetric {
  metric: MetricSpec;
  cause: "no metrics API" | "no metrics" | "no pods" | "no samples" | "no request";
  /** For a missing request: whose. */
  detail?: string;
}

type Outcome = Omit<Proposal, "metric"> | Omit<BrokenMetric, "metric">;

export function isBroken(result: Proposal | BrokenMetric): result is BrokenMetric {
  return "cause" in result;
}

export function propose(metric: MetricSpec, seen: Observation): Proposal | BrokenMetric {
  return { metric, ...outcomeOf(metric, seen) };
}

function outcomeOf(metric: MetricSpec, seen: Observation): Outcome {
  const { resource, containerResource, pods, object, external } = metric;
  if (resource) return fromResource(resource, seen);
  if (containerResource) return fromResource(containerResource, seen);
  if (pods) return fromPods(pods.target, seen.pods.map((pod) => seen.podMetric(pod, pods.metric)), seen);
  if (object) {
    return fromFigure(object.target, seen.objectMetric(object.describedObject, object.metric), seen);
  }
  return fromFigure(external!.target, seen.externalMetric(external!.metric), seen);
}

interface ResourceSource {
  name: string;
  container?: string;
  target: MetricTarget;
}

function fromResource(source: ResourceSource, seen: Observation): Outcome {
  if (seen.lacksMetricsApi) return { cause: "no metrics API" };
  const usages = seen.pods.map((pod) => seen.usage(pod));
  if (!usages.some(Boolean)) return { cause: "no metrics" };
  const values = usages.map((usage) => sampleOf(usage, source.name, source.container));
  const percent = source.target.averageUtilization;
  const requests = seen.pods.map((pod) => percent ? requestOf(pod, source.name, source.container) : 0);
  const amounts = requests.map((each) => Number(each) || 0);
  const samples = groupSamples(seen, values, source.name === "cpu", amounts);
  if (samples.measured.length === 0) return { cause: "no samples" };
  const detail = requests.find((request) => typeof request === "string");
  if (detail) return { cause: "no request", detail };
  if (percent && samples.measured.every(({ request }) => request === 0)) {
    return { cause: "no request", detail: "no metrics returned matched known pods" };
  }
  const goal = percent
    ? utilizationGoal(percent)
    : averageValueGoal(thousandths(source.target.averageValue!));
  const calculation = fromSamples(samples, goal, seen.replicas);
  const average = fromMillis(averageValue(samples.measured), source.name === "memory" ? "binary" : "decimal");
  const current: MetricValue = { averageValue: formatQuantity(average) };
  if (percent) current.averageUtilization = calculation.measured.current;
  return { ...calculation, current, missing: samples.missing.length, unready: samples.unready.length };
}

function fromPods(target: MetricTarget, values: (number | undefined)[], seen: Observation): Outcome {
  if (values.every((value) => value === undefined)) return { cause: "no metrics" };
  const samples = groupSamples(seen, values, false);
  if (samples.measured.length === 0) return { cause: "no samples" };
  const goal = averageValueGoal(thousandths(target.averageValue!));
  const calculation = fromSamples(samples, goal, seen.replicas);
  const current = { averageValue: formatThousandths(calculation.measured.current) };
  return { ...calculation, current, missing: samples.missing.length, unready: samples.unready.length };
}

/** An Object or External metric is one figure for the whole target. */
function fromFigure(target: MetricTarget, value: number | undefined, seen: Observation): Outcome {
  if (value === undefined) return { cause: "no metrics" };
  if (target.averageValue && (target.type !== "Value" || !target.value)) {
    const calculation = fromTotal(value, thousandths(target.averageValue), seen.existing);
    return { ...calculation, current: { averageValue: formatThousandths(calculation.measured.current) } };
  }
  const ready = seen.pods.filter((pod) => pod.status?.phase === "Running" && isReady(pod)).length;
  const calculation = fromValue(value, thousandths(target.value!), ready, seen.replicas);
  if (seen.pods.length === 0 && !calculation.heldBy) return { cause: "no pods" };
  return { ...calculation, current: { value: formatThousandths(value) } };
}

/** `values` and `requests` are in the order of the pods. */
function groupSamples(
  { pods, now }: Observation,
  values: (number | undefined)[],
  isCpu: boolean,
  requests: number[] = [],
): Samples {
  const samples: Samples = { measured: [], missing: [], unready: [] };
  pods.forEach((pod, i) => {
    const [value, request = 0] = [values[i], requests[i]];
    const standing = standingOf(pod, value !== undefined, isCpu, now);
    if (standing === "measured") samples.measured.push({ value: value!, request });
    else if (standing !== "ignored") samples[standing].push(request);
  });
  return samples;
}

export function thousandths(quantity: string | number): number {
  return toMillis(parseQuantity(quantity));
}

export function formatThousandths(amount: number): string {
  return formatQuantity(fromMillis(amount));
}
