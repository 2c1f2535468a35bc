# One valid object of each kind that Podlab models, for the fuzzer to damage.
apiVersion: v1
kind: Node
metadata: { name: n1, labels: { kubernetes.io/hostname: n1, topology.kubernetes.io/zone: a } }
status:
  capacity: { cpu: "4", memory: 8Gi, pods: "20" }
  images: [{ names: ["nginx:latest"], sizeBytes: 90000000 }]
---
apiVersion: v1
kind: Node
metadata: { name: n2, labels: { kubernetes.io/hostname: n2, topology.kubernetes.io/zone: b } }
spec: { taints: [{ key: spot, value: "yes", effect: PreferNoSchedule }] }
status: { capacity: { cpu: "4", memory: 8Gi, pods: "20" } }
---
apiVersion: v1
kind: Namespace
metadata: { name: other }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 100
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: boxed }
handler: boxed
overhead: { podFixed: { cpu: 10m } }
scheduling: { tolerations: [{ key: spot, operator: Exists }] }
---
apiVersion: v1
kind: LimitRange
metadata: { name: web }
spec:
  limits: [{ type: Container, defaultRequest: { cpu: 100m }, max: { memory: 1Gi } }]
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: web }
spec:
  hard: { pods: "30", requests.cpu: "200" }
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: disk }
provisioner: disk.example.com
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: topology.kubernetes.io/zone, values: [a, b] }] }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  storageClassName: local
  capacity: { storage: 1Gi }
  accessModes: [ReadWriteOnce]
  local: { path: /data }
  nodeAffinity:
    required:
      nodeSelectorTerms: [{ matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [n1] }] }]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: local }
spec: { storageClassName: local, accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: web }
data: { a: b }
---
apiVersion: v1
kind: Secret
metadata: { name: web }
data: { a: Yg== }
---
apiVersion: v1
kind: Service
metadata: { name: web }
spec: { selector: { app: web }, ports: [{ port: 80 }] }
---
apiVersion: v1
kind: Pod
metadata: { name: solo, labels: { app: solo } }
spec:
  priorityClassName: high
  runtimeClassName: boxed
  initContainers: [{ name: side, image: envoy, restartPolicy: Always }]
  containers:
    - name: app
      image: nginx
      ports: [{ containerPort: 80, hostPort: 80 }]
      env: [{ name: A, valueFrom: { configMapKeyRef: { name: web, key: a } } }]
      volumeMounts: [{ name: data, mountPath: /data }]
      readinessProbe: { httpGet: { port: 80 } }
  volumes: [{ name: data, persistentVolumeClaim: { claimName: local } }]
---
apiVersion: v1
kind: Pod
metadata: { name: stuck }
spec:
  containers: [{ name: app, image: nginx, resources: { requests: { cpu: "4" } } }]
  tolerations: [{ key: spot, operator: Exists, effect: NoExecute, tolerationSeconds: 5 }]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{ matchFields: [{ key: metadata.name, operator: In, values: [n1] }] }]
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - { topologyKey: kubernetes.io/hostname, labelSelector: { matchLabels: { app: web } } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: app, image: nginx, resources: { requests: { cpu: 200m, memory: 64Mi } } }]
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          labelSelector: { matchExpressions: [{ key: app, operator: In, values: [web] }] }
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - { weight: 1, preference: { matchExpressions: [{ key: rank, operator: Gt, values: ["1"] }] } }
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 1
              podAffinityTerm: { topologyKey: kubernetes.io/hostname, labelSelector: {} }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  selector: { matchLabels: { app: db } }
  template: { metadata: { labels: { app: db } }, spec: { containers: [{ name: app, image: db }] } }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: {
        storageClassName: disk,
        accessModes: [ReadWriteOnce],
        resources: { requests: { storage: 1Gi } },
      }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: logs }
spec:
  selector: { matchLabels: { app: logs } }
  template: { metadata: { labels: { app: logs } }, spec: { containers: [{ name: app, image: logs }] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: old }
spec:
  template: { metadata: { labels: { app: old } }, spec: { containers: [{ name: app, image: old }] } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: once }
spec:
  completions: 1
  completionMode: Indexed
  template: {
    spec: { restartPolicy: Never, containers: [{ name: app, image: job, command: [sleep, "20"] }] },
  }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: nightly }
spec:
  schedule: 0 3 * * *
  jobTemplate:
    spec: { template: { spec: { restartPolicy: Never, containers: [{ name: app, image: job }] } } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec: { minAvailable: 50%, selector: { matchLabels: { app: web } } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  maxReplicas: 3
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - { type: External, external: { metric: { name: queue }, target: { type: Value, value: "5" } } }
  behavior: { scaleUp: { policies: [{ type: Pods, value: 1, periodSeconds: 15 }] } }
