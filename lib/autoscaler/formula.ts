/** The HPA's formula: replicas = ceil(pods × current / target), unless the ratio is close enough to 1. */
import { MAX_INT32, sum } from "../base/numbers.ts";

/** A ratio from 0.9 to 1.1, both included, changes nothing. */
export const TOLERANCE = 0.1;

/** One comparison of a metric with its target. */
interface Ratio {
  /** A whole percent of the requests for a Utilization target, else thousandths of the metric's unit. */
  current: number;
  target: number;
  ratio: number;
  /** The number of pods that the ratio is multiplied by. */
  pods: number;
}

/** The count that one metric asks for, and the arithmetic behind it. */
export interface Calculation {
  replicas: number;
  measured: Ratio;
  /** The comparison made again with cautious guesses for the pods that have no usable sample. */
  cautious?: Ratio;
  /** Why the count stays as it is, whatever the formula gives. */
  heldBy?: "tolerance" | "doubt";
}

/** What one pod uses and requests, in thousandths. */
interface Sample {
  value: number;
  request: number;
}

/** The pods of a target: those that were measured, and the requests of those that were not. */
export interface Samples {
  measured: Sample[];
  /** Running, but with no sample. */
  missing: number[];
  /** Pending, or still starting up. */
  unready: number[];
}

/** How a per-pod metric is averaged, and what a pod without a sample is taken to use before a scale-down. */
interface Goal {
  target: number;
  average(samples: Sample[]): number;
  assumeBusy(request: number): number;
}

/** A percentage of the pods' requests, truncated to a whole number. */
export function utilizationGoal(target: number): Goal {
  return {
    target,
    // Thousandths of a byte, times 100, outgrow the integers that a float holds exactly.
    average: (samples) => Number(BigInt(total(samples, "value")) * 100n / BigInt(total(samples, "request"))),
    assumeBusy: (request) => Math.floor(request * Math.max(100, target) / 100),
  };
}

export function averageValueGoal(target: number): Goal {
  return { target, average: averageValue, assumeBusy: () => target };
}

export function averageValue(samples: Sample[]): number {
  return Math.trunc(total(samples, "value") / samples.length);
}

function total(samples: Sample[], field: keyof Sample): number {
  return sum(samples, (sample) => sample[field]);
}

/** For a metric that each pod reports. */
export function fromSamples(samples: Samples, goal: Goal, replicas: number): Calculation {
  const compare = (all: Sample[]): Ratio => ratioOf(goal.average(all), goal.target, all.length);
  const measured = compare(samples.measured);
  const guesses = guessesFor(samples, goal, measured.ratio);
  if (guesses.length === 0) return fromRatio(measured, replicas);

  const cautious = compare([...samples.measured, ...guesses]);
  if (isTolerated(cautious.ratio)) return { replicas, measured, cautious, heldBy: "tolerance" };
  // Guesses may shrink a step, but never turn it around.
  const wanted = formula(cautious);
  const direction = Math.sign(cautious.ratio - 1);
  const reversed = direction * (measured.ratio - 1) < 0 || direction * (wanted - replicas) < 0;
  return reversed
    ? { replicas, measured, cautious, heldBy: "doubt" }
    : { replicas: wanted, measured, cautious };
}

/** Every guess argues against the change: idle before a scale-up, busy before a scale-down. */
function guessesFor({ missing, unready }: Samples, goal: Goal, ratio: number): Sample[] {
  if (ratio > 1) return [...missing, ...unready].map((request) => ({ value: 0, request }));
  if (ratio < 1) return missing.map((request) => ({ value: goal.assumeBusy(request), request }));
  return [];
}

/** For one figure that should itself be on target, such as a latency. */
export function fromValue(value: number, target: number, readyPods: number, replicas: number): Calculation {
  return fromRatio(ratioOf(value, target, readyPods), replicas);
}

/** For one figure that the pods divide among themselves, such as the length of a queue. */
export function fromTotal(value: number, targetPerPod: number, pods: number): Calculation {
  const ratio = value / (targetPerPod * pods);
  const measured = { current: Math.ceil(value / Math.max(pods, 1)), target: targetPerPod, ratio, pods };
  if (isTolerated(ratio)) return { replicas: pods, measured, heldBy: "tolerance" };
  return { replicas: Math.min(Math.ceil(value / targetPerPod), MAX_INT32), measured };
}

function ratioOf(current: number, target: number, pods: number): Ratio {
  return { current, target, ratio: current / target, pods };
}

function fromRatio(measured: Ratio, replicas: number): Calculation {
  if (isTolerated(measured.ratio)) return { replicas, measured, heldBy: "tolerance" };
  return { replicas: formula(measured), measured };
}

function formula({ ratio, pods }: Ratio): number {
  return Math.min(Math.ceil(ratio * pods), MAX_INT32);
}

function isTolerated(ratio: number): boolean {
  return ratio >= 1 - TOLERANCE && ratio <= 1 + TOLERANCE;
}
