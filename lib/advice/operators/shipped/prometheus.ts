/** The operator's four kinds share most of their fields, so their rules are written from one outline. */
const HARDENED =
  "{ allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }";
const SMALL = "{ cpu: 10m, memory: 50Mi }";
const RELOADER = `securityContext: ${HARDENED}, resources: { requests: ${SMALL}, limits: ${SMALL} }`;

interface Outline {
  kind: string;
  /** Of the names of its StatefulSets. */
  prefix: string;
  /** Its `app.kubernetes.io/name`. */
  app: string;
  container: string;
  /** The label that holds the resource's name. */
  label?: string;
  graceSeconds: number;
  /** Prometheus and its agent have shards. The others request 200Mi unless they say otherwise. */
  isSharded?: boolean;
}

function rule({ kind, prefix, app, container, label, graceSeconds, isSharded }: Outline): string {
  const only = (holds: unknown, text: string): string => holds ? text : "";
  const isAgent = kind === "PrometheusAgent";
  const isRuler = kind === "ThanosRuler";
  return `
apiVersion: podlab/v1
kind: OperatorRule
for: ${kind}.monitoring.coreos.com
checkedAgainst: Prometheus Operator 0.93.0
addsVolumes: true
assumes:
  - taken to get Prometheus Operator's pods, with its default config-reloader of 10m CPU and 50Mi
makes:
  - $each: ${isSharded ? "$(max(spec.shards || 1, 1))" : 1}
    $as: shard
    $let:
      isDaemon: ${isAgent ? '$(spec.mode == "DaemonSet")' : false}
      name: ${prefix}-$(metadata.name)
      suffix: -shard-$(shard)
      part: shard $(shard)
      identity:
        app.kubernetes.io/name: ${app}
        app.kubernetes.io/managed-by: prometheus-operator
        app.kubernetes.io/instance: $(metadata.name)
        ${only(label, `${label}: $(metadata.name)`)}
        ${only(isSharded, "operator.prometheus.io/name: $(metadata.name)")}
      shardLabel:
        $if: ${isSharded ? "$(!isDaemon)" : false}
        operator.prometheus.io/shard: $(shard)$("")
      claim: $(!spec.storage.emptyDir && !spec.storage.ephemeral && spec.storage.volumeClaimTemplate)
      volume: $(name)-${isRuler ? "data" : "db"}
    kind: "$(isDaemon ? 'DaemonSet' : 'StatefulSet')"
    metadata:
      name: "$(name)$(shard > 0 ? suffix : '')"
      annotations:
        podlab/part: $(shard > 0 && part)
    spec:
      $merge:
        - $if: $(!isDaemon)
          replicas: $(max(spec.replicas || 1, 0))
          podManagementPolicy: $(spec.podManagementPolicy || "Parallel")
          updateStrategy: $(spec.updateStrategy)
          volumeClaimTemplates:
            - $if: $(claim)
              metadata: { name: $(claim.metadata.name || volume) }
              spec:
                $merge:
                  - $(claim.spec)
                  - $if: $(!claim.spec.accessModes)
                    accessModes: [ReadWriteOnce]
      minReadySeconds: $(spec.minReadySeconds)
      template:
        metadata:
          labels:
            $merge: [$(spec.podMetadata.labels), $(identity), $(shardLabel)]
        spec:
          nodeSelector: $(spec.nodeSelector)
          affinity: $(spec.affinity)
          tolerations: $(spec.tolerations)
          priorityClassName: $(spec.priorityClassName)
          schedulerName: $(spec.schedulerName)
          serviceAccountName: $(spec.serviceAccountName)
          securityContext: $(spec.securityContext)
          imagePullSecrets: $(spec.imagePullSecrets)
          ${only(!isRuler, "hostNetwork: $(spec.hostNetwork)")}
          terminationGracePeriodSeconds: $(spec.terminationGracePeriodSeconds || ${graceSeconds})
          topologySpreadConstraints:
            - $each: $(spec.topologySpreadConstraints)
              $merge:
                - $(item)
                - $if: $(item.additionalLabelSelectors)
                  labelSelector:
                    matchLabels:
                      $merge: [$(identity), '$(item.additionalLabelSelectors == "OnShard" && shardLabel)']
          volumes:
            - $(spec.volumes)
            - $if: $(spec.storage.ephemeral)
              name: $(volume)
              ephemeral: $(spec.storage.ephemeral)
          initContainers:
            $merge:
              - [${only(!isRuler, `{ name: init-config-reloader, ${RELOADER} }`)}]
              - $(spec.initContainers)
          containers:
            $merge:
              - - name: ${container}
                  image: $(spec.image || "${container}")
                  securityContext: ${HARDENED}
                  ports:
                    - $if: $(!spec.listenLocal)
                      containerPort: ${isSharded ? 9090 : isRuler ? 10902 : 9093}
                  resources:
                    $merge: [${only(!isSharded, "{ requests: { memory: 200Mi } }, ")}$(spec.resources)]
                - { name: config-reloader, ${RELOADER} }
                - $if: ${kind === "Prometheus" && "$(spec.thanos)"}
                  name: thanos-sidecar
                  securityContext: ${HARDENED}
                  resources: ${kind === "Prometheus" ? "$(spec.thanos.resources)" : null}
              - $(spec.containers)
`;
}

const SERVER = { container: "prometheus", graceSeconds: 600, isSharded: true };
const named = (name: string) => ({
  prefix: name,
  app: name,
  container: name,
  label: name,
  graceSeconds: 120,
});

export const PROMETHEUS = [
  { kind: "Prometheus", ...named("prometheus"), ...SERVER },
  { kind: "PrometheusAgent", prefix: "prom-agent", app: "prometheus-agent", ...SERVER },
  { kind: "Alertmanager", ...named("alertmanager") },
  { kind: "ThanosRuler", ...named("thanos-ruler") },
].map(rule).join("---");
