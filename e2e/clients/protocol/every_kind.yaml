# An object of each kind, for the cells of its table. NAMESPACE stands for that of the case.
apiVersion: v1
kind: ConfigMap
metadata: { name: x }
data: { a: b }
---
apiVersion: v1
kind: Secret
metadata: { name: x }
stringData: { a: b }
---
apiVersion: v1
kind: Endpoints
metadata: { name: x }
subsets: [
  { addresses: [{ ip: 10.1.1.1 }, { ip: 10.1.1.2 }], ports: [{ name: a, port: 80 }, { name: b, port: 81 }] },
]
---
apiVersion: v1
kind: Endpoints
metadata: { name: x2 }
subsets: [{ addresses: [{ ip: 10.1.1.1 }] }]
---
apiVersion: v1
kind: Endpoints
metadata: { name: x3 }
subsets: []
---
apiVersion: v1
kind: Endpoints
metadata: { name: x4 }
subsets: [{ notReadyAddresses: [{ ip: 10.1.1.1 }], ports: [{ port: 80 }] }]
---
apiVersion: v1
kind: LimitRange
metadata: { name: x }
spec: { limits: [{ type: PersistentVolumeClaim, max: { storage: 9Gi } }] }
---
apiVersion: v1
kind: Namespace
metadata: { name: x }
spec: {}
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: x }
spec: { capacity: { storage: 1Gi }, accessModes: [ReadWriteOnce], hostPath: { path: /a } }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: x }
spec: { storageClassName: none, accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: v1
kind: Pod
metadata: { name: x }
spec: { schedulerName: none, containers: [{ name: c, image: nginx }] }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: x }
template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: c, image: nginx }] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: x }
spec: {
  replicas: 0,
  template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: c, image: nginx }] } },
}
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: x }
spec: { hard: { pods: "99" } }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: x }
secrets: []
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: x }
revision: 1
data: {}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: x }
spec:
  selector: { matchLabels: { d: s } }
  template:
    metadata: { labels: { d: s } }
    spec: { nodeSelector: { q: r }, containers: [{ name: c, image: nginx }] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: x }
spec:
  replicas: 0
  selector: { matchLabels: { a: b } }
  template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: c, image: nginx }] } }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: x }
spec:
  replicas: 0
  selector: { matchLabels: { a: b } }
  template: { metadata: { labels: { a: b } }, spec: { containers: [{ name: c, image: nginx }] } }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: x }
spec: { maxReplicas: 3, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: x } }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: x }
spec:
  schedule: "0 0 1 1 *"
  jobTemplate: {
    spec: { template: { spec: { restartPolicy: Never, containers: [{ name: c, image: nginx }] } } },
  }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: x }
spec:
  ingressClassName: n1
  tls: [{ hosts: [a.io] }]
  rules: [{ host: a.io }, { host: b.io }, { host: c.io }, { host: d.io }, { host: e.io }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: x2 }
spec: { defaultBackend: { service: { name: x, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: x }
spec: { controller: a.io/b, parameters: { apiGroup: a.io, kind: P, name: p } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: x }
spec: { podSelector: {} }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: x2 }
spec: { podSelector: { matchLabels: { a: b } } }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 10.9.9.9 }
spec: { parentRef: { group: a.io, resource: things, namespace: n1, name: t } }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: x }
spec: { cidrs: [10.8.0.0/24] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: x }
spec: { minAvailable: 1, selector: { matchLabels: { a: b } } }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: x }
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: x }
rules: []
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: x }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: x }
subjects: [
  { kind: User, name: u },
  { kind: User, name: v },
  { kind: Group, name: g },
  { kind: ServiceAccount, name: s, namespace: n1 },
]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: x }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: x }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: x }
provisioner: a.io/b
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: x }
spec: {}
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: x2 }
spec:
  attachRequired: false
  tokenRequests: [{ audience: a }]
  volumeLifecycleModes: [Ephemeral, Persistent]
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: x }
spec: { drivers: [{ name: d, nodeID: i }] }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: x }
storageClassName: x
capacity: 1Gi
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: x }
spec: { attacher: a, nodeName: x, source: { persistentVolumeName: x } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: x }
driverName: d
parameters: { a: b }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: x }
webhooks: [
  {
    name: a.example.com,
    admissionReviewVersions: [v1],
    sideEffects: None,
    clientConfig: { url: "https://hook.invalid" },
  },
]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: x }
webhooks: [
  {
    name: a.example.com,
    admissionReviewVersions: [v1],
    sideEffects: None,
    clientConfig: { url: "https://hook.invalid" },
  },
]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: x }
spec:
  matchConstraints:
    resourceRules: [{ apiGroups: [q], apiVersions: [v1], operations: [CREATE], resources: [q] }]
  validations: [{ expression: "true" }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: x }
spec: { policyName: x, validationActions: [Deny] }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: x }
value: 5
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: x }
spec: { holderIdentity: me }
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: x }
handler: h
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: x }
addressType: IPv4
ports: [{ name: a, port: 80 }, { name: b }, { name: c, port: 82 }, { name: d, port: 83 }]
endpoints: [{ addresses: [10.1.1.1, 10.1.1.2] }, { addresses: [10.1.1.3] }, { addresses: [10.1.1.4] }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: x2 }
addressType: IPv4
endpoints: []
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: x }
spec: {}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: x }
spec: { devices: {} }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: x }
spec: { spec: { devices: {} } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: x }
spec: { driver: d.io, nodeName: x, pool: { name: p, generation: 1, resourceSliceCount: 1 } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: x }
spec:
  matchingPrecedence: 900
  priorityLevelConfiguration: { name: x }
  distinguisherMethod: { type: ByUser }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: x }
spec: { type: Limited, limited: { nominalConcurrencyShares: 5, limitResponse: { type: Reject } } }
---
apiVersion: v1
kind: Service
metadata: { name: x }
spec:
  type: LoadBalancer
  clusterIP: 10.96.0.77
  externalIPs: [1.2.3.4]
  ports: [{ port: 80, nodePort: 30080 }]
  selector: { a: b }
---
apiVersion: v1
kind: Service
metadata: { name: x2 }
spec: { type: ExternalName, externalName: example.com }
---
apiVersion: v1
kind: Event
metadata: { name: x }
involvedObject: { kind: Pod, name: x, namespace: NAMESPACE }
reason: Why
message: Hi
type: Normal
source: { component: me, host: here }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.x.test }
spec:
  group: x.test
  version: v1
  groupPriorityMinimum: 100
  versionPriority: 1
  service: { namespace: a, name: b }
---
apiVersion: batch/v1
kind: Job
metadata: { name: x }
spec: {
  completions: 2,
  template: { spec: { restartPolicy: Never, containers: [{ name: c, image: nginx }] } },
}
---
apiVersion: v1
kind: Node
metadata: { name: x }
spec: { unschedulable: true }
