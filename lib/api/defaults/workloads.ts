/** The defaults of the kinds that make pods, and of their autoscaler. */
import { MAX_INT32 } from "../../base/numbers.ts";
import { clone, type Fields } from "../../base/records.ts";
import type { DaemonSet, Deployment, Job, ReplicationController, StatefulSet } from "../types.ts";
import { type Defaulters, fill } from "./defaulter.ts";

function defaultDeployment({ spec }: Deployment): void {
  fill(spec, { replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600 });
  const strategy = spec.strategy ??= {};
  strategy.type ??= "RollingUpdate";
  if (strategy.type === "RollingUpdate") {
    fill(strategy.rollingUpdate ??= {}, { maxUnavailable: "25%", maxSurge: "25%" });
  }
}

function defaultDaemonSet({ spec }: DaemonSet): void {
  spec.revisionHistoryLimit ??= 10;
  const strategy = spec.updateStrategy ??= {};
  strategy.type ??= "RollingUpdate";
  if (strategy.type === "RollingUpdate") {
    fill(strategy.rollingUpdate ??= {}, { maxUnavailable: 1, maxSurge: 0 });
  } else if (strategy.rollingUpdate) fill(strategy.rollingUpdate, { maxUnavailable: 0, maxSurge: 0 });
}

function defaultStatefulSet({ spec }: StatefulSet): void {
  fill(spec, { replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: "OrderedReady" });
  fill(spec.persistentVolumeClaimRetentionPolicy ??= {}, { whenDeleted: "Retain", whenScaled: "Retain" });
  const strategy = spec.updateStrategy ??= {};
  // A strategy that names its type gets no `rollingUpdate` of its own accord.
  if (strategy.type === undefined) fill(strategy, { type: "RollingUpdate", rollingUpdate: {} });
  if (strategy.type === "RollingUpdate" && strategy.rollingUpdate) strategy.rollingUpdate.partition ??= 0;
  for (const claim of spec.volumeClaimTemplates ?? []) {
    Object.assign(claim, { apiVersion: "v1", kind: "PersistentVolumeClaim" });
  }
}

function defaultReplicationController({ metadata, spec }: ReplicationController): void {
  const labels = spec.template?.metadata?.labels;
  if (!labels) return;
  spec.selector ??= clone(labels);
  metadata.labels ??= clone(labels);
}

function defaultJob({ metadata, spec }: Job): void {
  if (spec.parallelism === undefined) spec.completions ??= 1;
  fill(spec, {
    parallelism: 1,
    backoffLimit: spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32,
    completionMode: "NonIndexed",
    suspend: false,
    manualSelector: false,
    podReplacementPolicy: spec.podFailurePolicy ? "Failed" : "TerminatingOrFailed",
  });
  const labels = spec.template.metadata?.labels;
  // One map serves both, as in Kubernetes, so the labels generated for the pods reach the Job too.
  if (labels) metadata.labels ??= labels;
}

function defaultAutoscaler(spec: Fields & { behavior?: { scaleUp?: Fields; scaleDown?: Fields } }): void {
  spec.minReplicas ??= 1;
  spec.metrics ??= [
    { type: "Resource", resource: { name: "cpu", target: { type: "Utilization", averageUtilization: 80 } } },
  ];
  if (!spec.behavior) return;
  const { scaleUp, scaleDown } = defaultBehavior();
  fill(spec.behavior.scaleUp ??= {}, scaleUp);
  fill(spec.behavior.scaleDown ??= {}, scaleDown);
}

/** What an HPA's `behavior: {}` becomes. */
export function defaultBehavior(): Record<"scaleUp" | "scaleDown", Fields> {
  const policy = (type: string, value: number): Fields => ({ type, value, periodSeconds: 15 });
  const [pods, percent] = [policy("Pods", 4), policy("Percent", 100)];
  return {
    scaleUp: { stabilizationWindowSeconds: 0, selectPolicy: "Max", policies: [pods, percent] },
    scaleDown: { selectPolicy: "Max", policies: [{ ...percent }] },
  };
}

export const WORKLOAD_DEFAULTS: Defaulters = {
  "apps.v1.Deployment": defaultDeployment,
  "apps.v1.DaemonSet": defaultDaemonSet,
  "apps.v1.StatefulSet": defaultStatefulSet,
  "apps.v1.ReplicaSetSpec": { replicas: 1 },
  "core.v1.ReplicationController": defaultReplicationController,
  "batch.v1.Job": defaultJob,
  "batch.v1.PodFailurePolicyOnPodConditionsPattern": (pattern: Fields) => void (pattern.status ||= "True"),
  "batch.v1.CronJobSpec": {
    concurrencyPolicy: "Allow",
    suspend: false,
    successfulJobsHistoryLimit: 3,
    failedJobsHistoryLimit: 1,
  },
  "autoscaling.v2.HorizontalPodAutoscalerSpec": defaultAutoscaler,
};
