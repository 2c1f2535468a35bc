const HARDENED = `{ allowPrivilegeEscalation: false, privileged: false, runAsNonRoot: true,
                  readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }`;

const claim = (name: string, storage: string): string => `
          metadata: { name: ${name} }
          spec:
            $merge:
              - $(${storage}.pvcTemplate)
              - storageClassName: $(${storage}.storageClass)
                resources: { requests: { storage: $(${storage}.size) } }
              - $if: $(!${storage}.pvcTemplate.accessModes)
                accessModes: [ReadWriteOnce]`;

export const CLOUDNATIVE_PG = `
apiVersion: podlab/v1
kind: OperatorRule
for: Cluster.postgresql.cnpg.io
checkedAgainst: CloudNativePG 1.30.0
assumes:
  - taken to run its instances as a StatefulSet, without bootstrap Jobs or plugins' sidecars
  - $(spec.enablePDB != false && spec.instances > 1 && "taken to switch its primary over in time, so that one instance at a time can be evicted")
leavesOut:
  - $(metadata.annotations["cnpg.io/podPatch"] && "its cnpg.io/podPatch annotation")
makes:
  - $let:
      instance: { cnpg.io/cluster: $(metadata.name), cnpg.io/podRole: instance }
      apart:
        $if: $(spec.affinity.enablePodAntiAffinity != false)
        labelSelector: { matchLabels: $(instance) }
        topologyKey: $(spec.affinity.topologyKey || "kubernetes.io/hostname")
      isRequired: $(spec.affinity.podAntiAffinityType == "required")
      hardened:
        $merge:
          - ${HARDENED}
          - $(spec.securityContext)
    kind: StatefulSet
    spec:
      replicas: '$(metadata.annotations["cnpg.io/hibernation"] == "on" ? 0 : spec.instances || 1)'
      ordinals: { start: 1 }
      podManagementPolicy: Parallel
      volumeClaimTemplates:
        - $if: $(spec.storage)${claim("pgdata", "spec.storage")}
        - $if: $(spec.walStorage)${claim("pg-wal", "spec.walStorage")}
        - $each: $(spec.tablespaces)${claim("tbs-$(index)", "item.storage")}
      template:
        metadata:
          labels:
            $merge:
              - $(spec.inheritedMetadata.labels)
              - $(instance)
            app.kubernetes.io/name: postgresql
            app.kubernetes.io/instance: $(metadata.name)
            app.kubernetes.io/component: database
            app.kubernetes.io/managed-by: cloudnative-pg
        spec:
          nodeSelector: $(spec.affinity.nodeSelector)
          tolerations: $(spec.affinity.tolerations)
          topologySpreadConstraints: $(spec.topologySpreadConstraints)
          priorityClassName: $(spec.priorityClassName)
          schedulerName: $(spec.schedulerName)
          terminationGracePeriodSeconds: $(spec.stopDelay || 1800)
          securityContext:
            $merge:
              - runAsNonRoot: true
                runAsUser: $(spec.postgresUID || 26)
                seccompProfile: { type: RuntimeDefault }
              - seccompProfile: $(spec.seccompProfile)
              - $(spec.podSecurityContext)
          affinity:
            nodeAffinity: $(spec.affinity.nodeAffinity)
            podAffinity: $(spec.affinity.additionalPodAffinity)
            podAntiAffinity:
              $merge:
                - requiredDuringSchedulingIgnoredDuringExecution: [$(isRequired && apart)]
                  preferredDuringSchedulingIgnoredDuringExecution:
                    - { $if: $(!isRequired && apart), weight: 100, podAffinityTerm: $(apart) }
                - $(spec.affinity.additionalPodAntiAffinity)
          initContainers:
            - { name: bootstrap-controller, resources: $(spec.resources), securityContext: $(hardened) }
          containers:
            - name: postgres
              image: $(spec.imageName || "postgresql")
              resources: $(spec.resources)
              securityContext: $(hardened)
  # The operator has one budget for the primary and one for the replicas. With switchovers, they act as this one.
  - $let:
      isInMaintenance: $(spec.nodeMaintenanceWindow.inProgress && spec.nodeMaintenanceWindow.reusePVC != false)
      instances: $(spec.instances || 1)
    $if: $(spec.enablePDB != false && !(isInMaintenance && instances == 1))
    kind: PodDisruptionBudget
    spec:
      minAvailable: "$(isInMaintenance ? 1 : max(instances - 1, 1))"
      selector:
        matchLabels: { cnpg.io/cluster: $(metadata.name), cnpg.io/podRole: instance }
---
apiVersion: podlab/v1
kind: OperatorRule
for: Pooler.postgresql.cnpg.io
checkedAgainst: CloudNativePG 1.30.0
addsVolumes: true
assumes:
  - taken to run PgBouncer as a Deployment
makes:
  - $let:
      hardened: ${HARDENED}
    kind: Deployment
    spec:
      replicas: $(spec.instances || 1)
      strategy: $(spec.deploymentStrategy)
      template:
        $merge:
          - spec:
              securityContext: { runAsNonRoot: true, runAsUser: 998, seccompProfile: { type: RuntimeDefault } }
              initContainers:
                - name: bootstrap-controller
                  resources: $(spec.template.spec.resources)
                  securityContext: $(hardened)
              containers:
                - { name: pgbouncer, securityContext: $(hardened) }
          - $(spec.template)
        metadata:
          labels:
            cnpg.io/poolerName: $(metadata.name)
            cnpg.io/cluster: $(spec.cluster.name)
            cnpg.io/podRole: pooler
            app.kubernetes.io/name: postgresql
            app.kubernetes.io/instance: $(spec.cluster.name)
            app.kubernetes.io/component: pooler
            app.kubernetes.io/managed-by: cloudnative-pg
`;
