import type { HorizontalPodAutoscaler, Pod } from "../api/types.ts";
import { checkAutoscaler } from "../api/validation/autoscaler.ts";
import { validateWith } from "../api/validation/object.ts";
import { remember } from "../autoscaler/behavior.ts";
import { decideByMetrics, decideByRange, recommendationOf } from "../autoscaler/decide.ts";
import { failureMessages } from "../autoscaler/messages.ts";
import { isBroken, type Observation, thousandths } from "../autoscaler/metrics.ts";
import { own } from "../base/records.ts";
import { timestamp } from "../base/time.ts";
import { expect, type Shape, wrongArgument } from "./arguments.ts";
import { acceptAs, requireValid } from "./input.ts";
import type { Manifest } from "./types.ts";

/** A pod of the target, and what was measured of it. Figures are Kubernetes quantities, such as `"250m"`. */
export interface MeasuredPod {
  /** One without a `status` is taken to be Running and Ready. */
  pod: Manifest<Pod>;
  /** By container. Leave it out for a pod that has no sample. */
  usage?: Record<string, { cpu?: string | number; memory?: string | number }>;
  /** Pods metrics, by name. */
  metrics?: Record<string, string | number>;
}

/** What an autoscaler remembers between syncs. Times are in seconds. */
export interface AutoscalerPast {
  /** The counts that the metrics asked for, oldest first. */
  recommendations: { time: number; replicas: number }[];
  /** The changes that it made: positive up, negative down. */
  steps: { time: number; replicas: number }[];
}

/** What one sync of an autoscaler sees. */
export interface AutoscalerInput {
  /** The pods that the target selects. */
  pods: readonly MeasuredPod[];
  /** The target's `spec.replicas`: by default, the number of pods. */
  replicas?: number;
  /** Object and External metrics, by name. */
  metrics?: Record<string, string | number>;
  /** Seconds since 1970, or since any start if no pod has a status. */
  now?: number;
  /** The `past` of the previous result. Without it, no earlier recommendation or step holds the count back. */
  past?: AutoscalerPast;
}

/** What one sync of an autoscaler decides. */
export interface Recommendation {
  /** The count to set. */
  replicas: number;
  /** The count that the metrics ask for, or null if they were not read or could not be. */
  recommended: number | null;
  /** Whether an earlier recommendation prevailed. */
  stabilized: boolean;
  /** The reason of the ScalingLimited condition, if a limit applied. */
  limitedBy: "ScaleUpLimit" | "ScaleDownLimit" | "TooManyReplicas" | "TooFewReplicas" | null;
  /** Kubernetes' message for each metric that could not be read. */
  errors: string[];
  /** To pass to the next sync. */
  past: AutoscalerPast;
}

const FIGURES: Shape = { "*": "a quantity" };
const HISTORY: Shape = [{ time: "a number", replicas: "a whole number" }];
const INPUT: Shape = {
  pods: [{
    pod: "an object",
    "usage?": { "*": { "cpu?": "a quantity", "memory?": "a quantity" } },
    "metrics?": FIGURES,
  }],
  "replicas?": "a whole number",
  "metrics?": FIGURES,
  "now?": "a number",
  "past?": { recommendations: HISTORY, steps: HISTORY },
};

/**
 * One sync of a HorizontalPodAutoscaler, in autoscaling/v2 or v1.
 *
 * @example Three pods use 133% of their requests, against a target of 70%; then the load ends
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
 * const spec = { scaleTargetRef, maxReplicas: 10, targetCPUUtilizationPercentage: 70 };
 * const hpa = { apiVersion: "autoscaling/v1", spec };
 * const pod = { spec: { containers: [{ name: "app", resources: { requests: { cpu: "50m" } } }] } };
 * const using = (...amounts: string[]) => amounts.map((cpu) => ({ pod, usage: { app: { cpu } } }));
 *
 * const { replicas, past } = recommendReplicas(hpa, { pods: using("100m", "100m", "0") });
 * assertEquals(replicas, 6);
 *
 * const pods = using("0", "0", "0", "0", "0", "0");
 * assertEquals(recommendReplicas(hpa, { pods, past, now: 60 }).replicas, 6);
 * assertEquals(recommendReplicas(hpa, { pods, past, now: 300 }).replicas, 1);
 * ```
 */
export function recommendReplicas(
  autoscaler: Manifest<HorizontalPodAutoscaler>,
  input: AutoscalerInput,
): Recommendation {
  expect({ autoscaler, input }, { autoscaler: "an object", input: INPUT });
  const given = acceptAs("HorizontalPodAutoscaler", autoscaler, "autoscaler", "autoscaling/v2");
  const { spec, metadata } = requireValid(given, (hpa) => validateWith(checkAutoscaler, hpa));
  const { past = { recommendations: [], steps: [] } } = input;
  const seen = observationOf(input);
  const decision = decideByRange(spec, seen.replicas) ?? decideByMetrics(spec, seen, past);
  const computed = decision.outcome === "computed" ? decision : undefined;
  const limit = computed?.limited.reason ?? "DesiredWithinRange";
  const broken = "metrics" in decision ? decision.metrics.filter(isBroken) : [];
  const recommended = recommendationOf(decision);
  return {
    replicas: decision.desired,
    recommended: recommended ?? null,
    stabilized: computed?.stabilized.heldBy !== undefined,
    limitedBy: limit === "DesiredWithinRange" ? null : limit,
    errors: broken.map((each) => failureMessages(each, metadata.namespace!).short),
    past: remember(spec, past, seen.now, recommended, decision.desired - decision.current),
  };
}

function observationOf({ pods, replicas = pods.length, metrics, now = 0 }: AutoscalerInput): Observation {
  if (replicas < 0) throw wrongArgument("input.replicas", `${replicas} is negative`);
  const running = {
    phase: "Running",
    startTime: timestamp(0),
    conditions: [{ type: "Ready", status: "True" }],
  };
  const measured = new Map(pods.map((each, index): [Pod, MeasuredPod] => {
    const pod = acceptAs("Pod", each.pod, `input.pods[${index}].pod`);
    return [{ ...pod, status: pod.status?.phase ? pod.status : running }, each];
  }));
  const figure = (figures: MeasuredPod["metrics"], name: string): number | undefined => {
    const value = own(figures, name);
    return value === undefined ? undefined : thousandths(value);
  };
  return {
    now,
    replicas,
    existing: replicas,
    pods: [...measured.keys()],
    usage(pod): ReturnType<Observation["usage"]> {
      const { usage } = measured.get(pod)!;
      return usage && new Map(
        Object.entries(usage).map((
          [name, { cpu = 0, memory = 0 }],
        ) => [name, { cpu: thousandths(cpu), memory: thousandths(memory) / 1000 }]),
      );
    },
    podMetric: (pod, { name }) => figure(measured.get(pod)!.metrics, name),
    objectMetric: (_, { name }) => figure(metrics, name),
    externalMetric: ({ name }) => figure(metrics, name),
  };
}
