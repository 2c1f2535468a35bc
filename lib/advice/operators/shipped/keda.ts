/** It never has a value, so only the range decides. */
const TRIGGERS = `metrics:
        - type: External
          external: { metric: { name: keda-triggers }, target: { type: AverageValue, averageValue: "1" } }`;

export const KEDA = `
apiVersion: podlab/v1
kind: OperatorRule
for: ScaledObject.keda.sh
checkedAgainst: KEDA 2.20.2
assumes:
  - taken to keep its target between minReplicaCount and maxReplicaCount, with no trigger firing
leavesOut:
  - $(int(metadata.annotations["autoscaling.keda.sh/paused-replicas"]) == 0 && "its pause at 0 replicas")
makes:
  - $let:
      paused: $(int(metadata.annotations["autoscaling.keda.sh/paused-replicas"]))
    $if: $(paused != 0 && (paused || metadata.annotations["autoscaling.keda.sh/paused"] != "true"))
    kind: HorizontalPodAutoscaler
    metadata:
      $merge:
        - name: keda-hpa-$(metadata.name)
        - name: $(spec.advanced.horizontalPodAutoscalerConfig.name)
    spec:
      scaleTargetRef:
        $merge: [{ apiVersion: apps/v1, kind: Deployment }, $(spec.scaleTargetRef)]
      minReplicas: $(paused || spec.minReplicaCount || 0)
      maxReplicas: $(paused || spec.maxReplicaCount || 100)
      ${TRIGGERS}
---
apiVersion: podlab/v1
kind: OperatorRule
for: ScaledJob.keda.sh
checkedAgainst: KEDA 2.20.2
assumes:
  - taken to keep minReplicaCount Jobs running, and maxReplicaCount under --hpa-max
makes:
  - kind: ReplicaSet
    spec:
      replicas: $(min(spec.minReplicaCount || 0, spec.maxReplicaCount || 100) * (spec.jobTargetRef.parallelism || 1))
      template:
        $merge:
          - $(spec.jobTargetRef.template)
          - metadata:
              labels:
                scaledjob.keda.sh/name: $(metadata.name)
  - $let:
      most: $((spec.maxReplicaCount || 100) * (spec.jobTargetRef.parallelism || 1))
    $if: $(most > 0)
    kind: HorizontalPodAutoscaler
    metadata:
      name: keda-jobs-$(metadata.name)
    spec:
      scaleTargetRef: { apiVersion: keda.sh/v1alpha1, kind: ScaledJob, name: $(metadata.name) }
      minReplicas: 0
      maxReplicas: $(most)
      ${TRIGGERS}
`;
