/** From the count that the metrics ask for to the count that is set: first the windows, then the limits. */
import type { HorizontalPodAutoscaler, ScalingRules } from "../api/types.ts";

type Spec = HorizontalPodAutoscaler["spec"];
type Policy = NonNullable<ScalingRules["policies"]>[number];

const DEFAULT_DOWN_WINDOW_SECONDS = 300;

/** A number of replicas at a moment. */
interface Timed {
  time: number;
  replicas: number;
}

/** What an HPA remembers, oldest first. */
export interface Past {
  /** The counts that the metrics asked for. Of several equal ones in a row, only the last is kept. */
  recommendations: Timed[];
  /** The steps that the HPA took: positive up, negative down. */
  steps: Timed[];
}

export interface Stabilized {
  replicas: number;
  /** The earlier recommendation that prevails, and the length of its window. */
  heldBy?: Timed & { windowSeconds: number };
}

export interface Limited {
  replicas: number;
  reason: "DesiredWithinRange" | "ScaleUpLimit" | "ScaleDownLimit" | "TooManyReplicas" | "TooFewReplicas";
  /** For a rate limit under `behavior`: how far each policy would go. None when the direction is Disabled. */
  allowances?: Allowance[];
}

export interface Allowance extends Policy {
  /** The count when the period began. */
  from: number;
  to: number;
}

function windowsOf({ behavior }: Spec): { up: number; down: number } {
  return {
    up: behavior?.scaleUp?.stabilizationWindowSeconds ?? 0,
    down: behavior?.scaleDown?.stabilizationWindowSeconds ?? DEFAULT_DOWN_WINDOW_SECONDS,
  };
}

function within(seconds: number, now: number, entries: Timed[]): Timed[] {
  return entries.filter(({ time }) => time > now - seconds);
}

/** Goes up only as far as the whole up window agrees, and down only as far as the whole down window does. */
export function stabilize(spec: Spec, current: number, wanted: number, past: Past, now: number): Stabilized {
  const { up, down } = windowsOf(spec);
  // With no `behavior` the highest recent recommendation wins outright, even if that means scaling up.
  const rising = spec.behavior !== undefined && wanted > current;
  const windowSeconds = rising ? up : down;
  const sign = rising ? -1 : 1;
  const extreme = within(windowSeconds, now, past.recommendations).reduce(
    (best, each) => sign * each.replicas >= sign * best.replicas ? each : best,
    { time: now, replicas: wanted },
  );
  const replicas = !spec.behavior
    ? extreme.replicas
    : (rising ? Math.max : Math.min)(current, extreme.replicas);
  return replicas === wanted ? { replicas } : { replicas, heldBy: { ...extreme, windowSeconds } };
}

/** Keeps a step within the allowed rate, and the count within `minReplicas` and `maxReplicas`. */
export function limit(spec: Spec, current: number, wanted: number, past: Past, now: number): Limited {
  const { minReplicas = 1, maxReplicas, behavior } = spec;
  if (wanted > current) {
    const rate = behavior
      ? furthest(behavior.scaleUp!, 1, current, past, now)
      : { replicas: Math.max(2 * current, 4) };
    if (rate.replicas < Math.min(wanted, maxReplicas)) return { ...rate, reason: "ScaleUpLimit" };
    if (wanted > maxReplicas) return { replicas: maxReplicas, reason: "TooManyReplicas" };
  } else if (wanted < current) {
    const rate = behavior ? furthest(behavior.scaleDown!, -1, current, past, now) : { replicas: 0 };
    if (rate.replicas > Math.max(wanted, minReplicas)) return { ...rate, reason: "ScaleDownLimit" };
    if (wanted < minReplicas) return { replicas: minReplicas, reason: "TooFewReplicas" };
  }
  return { replicas: wanted, reason: "DesiredWithinRange" };
}

/** The furthest count that the policies allow now, going up (1) or down (-1). */
function furthest(
  { selectPolicy, policies = [] }: ScalingRules,
  direction: 1 | -1,
  current: number,
  { steps }: Past,
  now: number,
): Omit<Limited, "reason"> {
  if (selectPolicy === "Disabled") return { replicas: current, allowances: [] };
  const allowances = policies.map((policy) => {
    const from = within(policy.periodSeconds, now, steps).reduce(
      (count, step) => count - step.replicas,
      current,
    );
    return { ...policy, from, to: reach(policy, direction, from) };
  });
  const distances = allowances.map(({ to }) => Math.max(0, direction * (to - current)));
  const distance = distances.reduce((a, b) => selectPolicy === "Min" ? Math.min(a, b) : Math.max(a, b));
  return { replicas: current + direction * distance, allowances };
}

/** A percentage rounds towards the larger step. */
function reach({ type, value }: Policy, direction: 1 | -1, from: number): number {
  if (type === "Pods") return from + direction * value;
  return (direction > 0 ? Math.ceil : Math.trunc)(from * (1 + direction * value / 100));
}

/** Adds what a sync recommended and did, and forgets what no window or period reaches any more. */
export function remember(
  spec: Spec,
  past: Past,
  now: number,
  wanted: number | undefined,
  step: number,
): Past {
  const { up, down } = windowsOf(spec);
  const recommendations = within(Math.max(up, down), now, past.recommendations);
  if (wanted !== undefined) {
    if (recommendations.at(-1)?.replicas === wanted) recommendations.pop();
    recommendations.push({ time: now, replicas: wanted });
  }
  const policies = [...spec.behavior?.scaleUp?.policies ?? [], ...spec.behavior?.scaleDown?.policies ?? []];
  const longest = policies.reduce((most, { periodSeconds }) => Math.max(most, periodSeconds), 0);
  const steps = within(longest, now, past.steps);
  if (step !== 0 && spec.behavior) steps.push({ time: now, replicas: step });
  return { recommendations, steps };
}
