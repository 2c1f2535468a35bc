/** An HPA's last decision, with its arithmetic. */
import type { HorizontalPodAutoscaler } from "../../api/types.ts";
import type { Decision } from "../../autoscaler/decide.ts";
import { timestamp } from "../../base/time.ts";
import { lastSync } from "../../controllers/hpa/hpa.ts";
import { latestBeat } from "../../world/metrics/hpa_schedule.ts";
import type { World } from "../../world/world.ts";

export interface WhyAutoscaler {
  autoscaler: string;
  namespace: string;
  /** As in `Deployment/web`. */
  target: string;
  minReplicas: number;
  maxReplicas: number;
  syncSeconds: number;
  /** Null before the first sync, and when the target cannot be read. */
  last: DatedDecision | null;
  /** The latest decision that changed the count, if that is an earlier one. */
  lastRescale: DatedDecision | null;
  /** Why the target cannot be read. */
  error: string | null;
}

export type DatedDecision = Decision & { time: string; secondsAgo: number };

export function whyAutoscaler(world: World, hpa: HorizontalPodAutoscaler): WhyAutoscaler {
  const { scaleTargetRef: { kind, name }, minReplicas = 1, maxReplicas } = hpa.spec;
  const { time = 0, decision, rescale } = lastSync(world, hpa) ?? {};
  const dated = (decision: Decision, time: number): DatedDecision => ({
    time: timestamp(time),
    secondsAgo: Math.floor(world.now - time),
    ...decision,
  });
  return {
    autoscaler: hpa.metadata.name,
    namespace: hpa.metadata.namespace!,
    target: `${kind}/${name}`,
    minReplicas,
    maxReplicas,
    syncSeconds: world.config.controllers.hpaSyncPeriod,
    // An HPA that sleeps would have decided the same at every beat since.
    last: typeof decision === "object" ? dated(decision, latestBeat(world, time)) : null,
    lastRescale: rescale && rescale.decision !== decision ? dated(rescale.decision, rescale.time) : null,
    error: typeof decision === "string" ? decision : null,
  };
}
