export const ARGO_ROLLOUTS = `
apiVersion: podlab/v1
kind: OperatorRule
for: Rollout.argoproj.io
checkedAgainst: Argo Rollouts 1.9.1
with:
  source:
    kind: Deployment
    name: $(spec.workloadRef.kind == "Deployment" && spec.workloadRef.name)
    scaledToZero: $(spec.workloadRef.scaleDown == "onsuccess" || spec.workloadRef.scaleDown == "progressively")
  set:
    kind: ReplicaSet
    name: $(spec.workloadRef.kind == "ReplicaSet" && spec.workloadRef.name)
  pod:
    kind: PodTemplate
    name: $(spec.workloadRef.kind == "PodTemplate" && spec.workloadRef.name)
assumes:
  - $((spec.template || source || set || pod) && "taken to run as a Deployment, whose rollout has no pause, analysis or experiment")
leavesOut:
  - $(!(spec.template || source || set || pod) && "its pods, since the input lacks the template that workloadRef names")
makes:
  - $let:
      template: $(source.spec.template || set.spec.template || pod.template || spec.template)
      canary: $(spec.strategy.canary)
      # With a traffic router, the stable pods all stay until the canary is whole.
      doubles: $(spec.strategy.blueGreen || canary.trafficRouting && !canary.dynamicStableScale)
    $if: $(template)
    kind: Deployment
    metadata:
      annotations:
        podlab/rollout: $(doubles && "blue-green")
    spec:
      replicas: $(spec.replicas || 1)
      minReadySeconds: $(spec.minReadySeconds)
      strategy:
        rollingUpdate:
          maxSurge: $(canary.maxSurge)
          maxUnavailable: $(canary.maxUnavailable)
      template: $(template)
`;
