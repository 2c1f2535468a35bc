/** Strimzi's components share their labels, pod templates, storage and budgets, so each is written once. */
const VERSIONS = "Strimzi 1.2.0, and 0.45.0 for ZooKeeper and brokers without pools";

/** Takes `cluster`, `owner`, `component` and `pod` from the `$let` around it. */
const template = (containers: string, rack?: string, labels = "{}"): string => `
      template:
        metadata:
          labels:
            $merge:
              - $(pod.metadata.labels)
              - ${labels}
            strimzi.io/cluster: $(cluster)
            strimzi.io/kind: $(owner)
            strimzi.io/name: $(cluster)-$(component)
            strimzi.io/component-type: &app '$(component == "connect" ? "kafka-connect" : component)'
            app.kubernetes.io/name: *app
            app.kubernetes.io/instance: $(cluster)
            app.kubernetes.io/part-of: strimzi-$(cluster)
            app.kubernetes.io/managed-by: strimzi-cluster-operator
        spec:
          tolerations: $(pod.tolerations)
          topologySpreadConstraints: $(pod.topologySpreadConstraints)
          priorityClassName: $(pod.priorityClassName)
          schedulerName: $(pod.schedulerName)
          securityContext: $(pod.securityContext)
          terminationGracePeriodSeconds: $(pod.terminationGracePeriodSeconds)
          containers: ${containers}
          affinity:${rack ? inRacks(rack) : " $(pod.affinity)"}`;

/** Each term of the node affinity also asks for the rack's label. */
const inRacks = (rack: string): string => `
            $let:
              terms: $(pod.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms)
            $merge:
              - $(pod.affinity)
              # A list would be added to the terms, and false makes way for a new one.
              - $if: $(${rack}.topologyKey)
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: false }
              - $if: $(${rack}.topologyKey)
                nodeAffinity:
                  requiredDuringSchedulingIgnoredDuringExecution:
                    nodeSelectorTerms:
                      - $each: $(terms || 1)
                        matchFields: $(item.matchFields)
                        matchExpressions:
                          - $(item.matchExpressions)
                          - { key: $(${rack}.topologyKey), operator: Exists }`;

const claims = (disks: string): string => `
      podManagementPolicy: Parallel
      volumeClaimTemplates:
        - $each: [$(${disks})]
          $if: $(item.type == "persistent-claim")
          metadata:
            $merge: [{ name: data }, { name: data-$(item.id) }]
          spec:
            accessModes: [ReadWriteOnce]
            storageClassName: $(item.class)
            selector: { $if: $(item.selector), matchLabels: $(item.selector) }
            resources: { requests: { storage: $(item.size) } }`;

const budget = (component: string, spec: string, replicas: string): string => `
  - $if: $(${replicas} > 0)
    kind: PodDisruptionBudget
    metadata: { name: $(metadata.name)-${component} }
    spec:
      minAvailable: $(max(${replicas} - (${spec}.template.podDisruptionBudget.maxUnavailable || 1), 0))
      selector:
        matchLabels:
          strimzi.io/cluster: $(metadata.name)
          strimzi.io/kind: $(kind)
          strimzi.io/name: $(metadata.name)-${component}`;

const opening = (component: string, spec: string, condition: string, kind: string): string => `
  - $let: { cluster: $(metadata.name), owner: $(kind), component: ${component}, pod: $(${spec}.template.pod) }
    $if: $(${condition})
    kind: ${kind}
    metadata:
      name: $(cluster)-$(component)
      annotations: { podlab/part: $(kind == "Kafka" && component) }
    spec:`;

const alone = (name: string, spec: string): string => `[{ name: ${name}, resources: $(${spec}.resources) }]`;

const helper = (component: string, spec: string): string =>
  opening(component, spec, spec, "Deployment") + template(alone(component, spec));

const ENTITY_OPERATORS = ["topic", "user"].map((name) => `
            - $if: $(spec.entityOperator.${name}Operator)
              name: ${name}-operator
              resources: $(spec.entityOperator.${name}Operator.resources)`).join("");

const POOL_LABELS = `strimzi.io/pool-name: $(metadata.name)
                strimzi.io/broker-role: "$(brokers ? 'true' : 'false')"
                strimzi.io/controller-role: "$(controllers ? 'true' : 'false')"`;

const connector = (kind: string, component: string, replicas: number): string => `
apiVersion: podlab/v1
kind: OperatorRule
for: ${kind}.kafka.strimzi.io
checkedAgainst: Strimzi 1.2.0
assumes:
  - taken to run its workers as a StatefulSet, without a pod that builds their image
makes:${opening(component, "spec", "true", "StatefulSet")}
      replicas: $(spec.replicas || ${replicas})
      podManagementPolicy: Parallel${template(alone(component, "spec"), "spec.rack")}${
  budget(component, "spec", `(spec.replicas || ${replicas})`)
}
`;

export const STRIMZI = `
apiVersion: podlab/v1
kind: OperatorRule
for: Kafka.kafka.strimzi.io
checkedAgainst: ${VERSIONS}
with:
  pools:
    kind: KafkaNodePool.kafka.strimzi.io
    labels: { strimzi.io/cluster: $(metadata.name) }
assumes:
  - taken to get Strimzi's pods and budgets, with StatefulSets for its pod sets
leavesOut:
  - $(!pools && !spec.kafka.replicas && "its brokers, since the input has no KafkaNodePool for it")
makes:${opening("kafka", "spec.kafka", "!pools && spec.kafka.replicas", "StatefulSet")}
      replicas: $(spec.kafka.replicas)${claims("spec.kafka.storage.volumes || spec.kafka.storage")}${
  template(alone("kafka", "spec.kafka"), "spec.kafka.rack")
}${budget("kafka", "spec.kafka", "(pools && sum(pools.spec.replicas) || spec.kafka.replicas)")}${
  opening("zookeeper", "spec.zookeeper", "spec.zookeeper", "StatefulSet")
}
      replicas: $(spec.zookeeper.replicas)${claims("spec.zookeeper.storage")}${
  template(alone("zookeeper", "spec.zookeeper"))
}${budget("zookeeper", "spec.zookeeper", "spec.zookeeper.replicas")}${
  opening(
    "entity-operator",
    "spec.entityOperator",
    "spec.entityOperator.topicOperator || spec.entityOperator.userOperator",
    "Deployment",
  )
}
      strategy: { type: Recreate }${template(ENTITY_OPERATORS)}${
  helper("cruise-control", "spec.cruiseControl")
}${helper("kafka-exporter", "spec.kafkaExporter")}
---
apiVersion: podlab/v1
kind: OperatorRule
for: KafkaNodePool.kafka.strimzi.io
checkedAgainst: ${VERSIONS}
with:
  kafka:
    kind: Kafka.kafka.strimzi.io
    name: $(metadata.labels["strimzi.io/cluster"])
assumes:
  - taken to run as a StatefulSet, so its pods are numbered from 0 and not across the cluster
leavesOut:
  - $(!metadata.labels["strimzi.io/cluster"] && "its pods, since it has no strimzi.io/cluster label")
  - $(!kafka && "the pod template and the budget of its Kafka, which the input lacks")
makes:
  - $let:
      cluster: $(metadata.labels["strimzi.io/cluster"])
      owner: Kafka
      component: kafka
      pod: $(spec.template.pod || kafka.spec.kafka.template.pod)
      brokers: [{ $each: $(spec.roles), $if: $(item == "broker") }]
      controllers: [{ $each: $(spec.roles), $if: $(item == "controller") }]
      rack: $(brokers && kafka.spec.kafka.rack)
    $if: $(cluster)
    kind: StatefulSet
    metadata: { name: $(cluster)-$(metadata.name) }
    spec:
      replicas: $(spec.replicas)${claims("spec.storage.volumes || spec.storage")}${
  template(
    "[{ name: kafka, resources: $(spec.resources || kafka.spec.kafka.resources) }]",
    "rack",
    POOL_LABELS,
  )
}
---${connector("KafkaConnect", "connect", 3)}`;
