/** The workload that an HPA scales, and what the HPA sees of it. */
import { notFound } from "../../api/errors.ts";
import { byKey } from "../../api/metadata.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { HorizontalPodAutoscaler } from "../../api/types.ts";
import { isScalable, type Scalable, SCALABLE_KINDS, selectorOf } from "../../api/workloads.ts";
import type { Observation } from "../../autoscaler/metrics.ts";
import { podsMatching } from "../../world/lookups.ts";
import { metricReaders } from "../../world/metrics/custom_metrics.ts";
import { podUsage } from "../../world/metrics/usage.ts";
import type { World } from "../../world/world.ts";

/** The target, or the API server's reason for not giving its scale. */
export function targetOf(world: World, { metadata, spec }: HorizontalPodAutoscaler): Scalable | string {
  const { apiVersion, name } = spec.scaleTargetRef;
  const kind = kindOf({ apiVersion: apiVersion || "v1", kind: spec.scaleTargetRef.kind });
  if (!kind.builtIn) return `no matches for kind "${kind.kind}" in group "${kind.group}"`;
  const target = world.store.get(kind.id, metadata.namespace, name);
  if (target && isScalable(target)) return target;
  return SCALABLE_KINDS.includes(kind.id)
    ? notFound(kind, name).message
    : "the server could not find the requested resource";
}

export function observe(world: World, target: Scalable): Observation {
  const namespace = target.metadata.namespace!;
  return {
    now: world.now,
    replicas: target.spec.replicas!,
    existing: target.status?.replicas ?? 0,
    pods: podsMatching(world, namespace, selectorOf(target)).sort(byKey),
    lacksMetricsApi: !world.config.metricsServer,
    usage: (pod) => podUsage(world, pod),
    ...metricReaders(world, namespace),
  };
}
