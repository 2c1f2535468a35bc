/** For a kind with no rule of its own: a pod template and a number of replicas say enough. */
export const ANY_TEMPLATE = `
apiVersion: podlab/v1
kind: OperatorRule
for: "*"
with:
  autoscalers: { kind: HorizontalPodAutoscaler, labels: {} }
assumes:
  - an operator is taken to run the replicas of the pod template as it is written
makes:
  - $let:
      template: "$(spec.template.spec.containers ? spec.template : spec.podTemplate)"
      autoscaled:
        - $each: $(autoscalers.spec.scaleTargetRef)
          $if: $(item.kind == kind && item.name == metadata.name)
      # What has a selector is modelled on a Deployment, which has one replica unless it says otherwise.
      replicas: $(spec.replicas || (spec.selector || autoscaled) && 1)
    $if: $(template.spec.containers && replicas)
    kind: "$(endsWith(kind, 'DaemonSet') ? 'DaemonSet' : spec.volumeClaimTemplates ? 'StatefulSet' : 'ReplicaSet')"
    spec:
      $merge:
        - template: $(template)
        - $if: $(!endsWith(kind, 'DaemonSet'))
          replicas: $(replicas)
        # Only its operator knows how it is rolled out.
        - $if: $(endsWith(kind, 'DaemonSet') || spec.volumeClaimTemplates)
          updateStrategy: { type: OnDelete }
        - $if: $(!endsWith(kind, 'DaemonSet') && spec.volumeClaimTemplates)
          volumeClaimTemplates: $(spec.volumeClaimTemplates)
          podManagementPolicy: Parallel
`;
