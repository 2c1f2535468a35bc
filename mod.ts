/**
 * A model of how Kubernetes 1.34 schedules, admits, evicts and autoscales pods. It needs no permissions.
 *
 * @example
 * ```ts
 * import { Cluster } from "./mod.ts";
 * import { assertEquals } from "./lib/dev_deps.ts";
 *
 * const cluster = new Cluster({ nodes: "1x2cpu/4Gi" });
 * cluster.run("kubectl run web --image=nginx");
 * assertEquals(cluster.get("Pod", "web")?.spec.nodeName, "node-1");
 * ```
 *
 * @module
 */
export { type ApiDetails, ApiError, type ApiReason, type FieldError } from "./lib/api/errors.ts";
export { InputError, PodlabError, type Position } from "./lib/base/errors.ts";
export type * from "./lib/api/types/meta.ts";
export type * from "./lib/api/types/pod.ts";
export type * from "./lib/api/types/container.ts";
export type * from "./lib/api/types/cluster.ts";
export type * from "./lib/api/types/workloads.ts";
export type * from "./lib/api/types/policy.ts";
export type * from "./lib/api/types/autoscaling.ts";
export type { Change, Kinds, ObjectOf } from "./lib/api/types/kinds.ts";
export { parseManifests } from "./lib/manifest/documents.ts";
export { applyLimitRanges, checkQuota, type LimitRangeResult, quotaUsage } from "./lib/public/admission.ts";
export type { LimitViolation } from "./lib/admission/limit_range_bounds.ts";
export type { QuotaRefusal } from "./lib/admission/quota.ts";
export {
  type AutoscalerInput,
  type AutoscalerPast,
  type MeasuredPod,
  type Recommendation,
  recommendReplicas,
} from "./lib/public/autoscale.ts";
export { Cluster, type ClusterOptions, type ScriptResult } from "./lib/public/cluster.ts";
export { evictionOrder, oomScoreAdj, type PodUsage, shareCpu } from "./lib/public/kubelet.ts";
export type { EvictionCandidate } from "./lib/kubelet/eviction.ts";
export { qosClass } from "./lib/public/qos.ts";
export { schedule } from "./lib/public/schedule.ts";
export type { Decision, Facts, NodeVerdict, PodName, Rejection } from "./lib/scheduler/decision.ts";
