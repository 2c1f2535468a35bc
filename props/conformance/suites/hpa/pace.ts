/**
 * Runs the real controller six times as fast as its default.
 *
 * Its own loop drifts, as it waits a whole period after each sync. So it is set to come early, and the
 * stand-in metrics server holds its answer until the next beat. Each window and period is rewritten to span as
 * many syncs as it would at 15 s, and to end halfway between two beats.
 */
import type { HpaSpec } from "./trace.ts";

export const SYNC_SECONDS = 15;
export const BEAT_SECONDS = 2.5;
const DEFAULT_WINDOW_SECONDS = 300;
/** Allows for the time between an answer and the controller's reading of its clock. */
const MARGIN_SECONDS = 0.3;

/** A sync comes a little over 15 s after the last, so what is N syncs old is outside a window of N × 15 s. */
function hastened(seconds: number): number {
  return seconds && Math.round((Math.ceil(seconds / SYNC_SECONDS) - 0.5) * BEAT_SECONDS);
}

export const PACE_FLAGS = [
  "--horizontal-pod-autoscaler-sync-period=1500ms",
  `--horizontal-pod-autoscaler-downscale-stabilization=${hastened(DEFAULT_WINDOW_SECONDS)}s`,
  // A resync of the cache during a hold would start the next sync before the last one's writes are seen.
  "--min-resync-period=0",
  // A sync that is held takes up a worker.
  "--concurrent-horizontal-pod-autoscaler-syncs=100",
];

/** `spec` must have its defaults, which hold periods too. */
export function hasten(spec: HpaSpec): HpaSpec {
  const copy = structuredClone(spec);
  for (const rules of Object.values(copy.behavior ?? {})) {
    rules.stabilizationWindowSeconds &&= hastened(rules.stabilizationWindowSeconds);
    for (const policy of rules.policies ?? []) policy.periodSeconds = hastened(policy.periodSeconds);
  }
  return copy;
}

/** Whether syncs at these times, in seconds, fell on the intended side of every window and period. */
export function keptPace({ behavior }: HpaSpec, times: number[]): boolean {
  const spans = Object.values(behavior ?? {}).flatMap(({ stabilizationWindowSeconds, policies = [] }) => [
    stabilizationWindowSeconds ?? 0,
    ...policies.map(({ periodSeconds }) => periodSeconds),
  ]);
  return [hastened(DEFAULT_WINDOW_SECONDS), ...spans.filter(Boolean)].every((span) =>
    times.every((start, first) =>
      times.slice(first + 1).every((end, between) =>
        (between + 1) * BEAT_SECONDS < span
          ? end - start < span - MARGIN_SECONDS
          : end - start > span + MARGIN_SECONDS
      )
    )
  );
}
