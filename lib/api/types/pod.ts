import type { Container, ContainerStatus, KeySource, ResourceRequirements } from "./container.ts";
import type {
  Condition,
  KubeObject,
  Labels,
  LabelSelector,
  ObjectMeta,
  Requirement,
  ResourceList,
} from "./meta.ts";
import type { PodSecurityContext } from "./security.ts";

/** A Pod. */
export interface Pod extends KubeObject {
  /** What to run, and where it may run. */
  spec: PodSpec;
  /** What the scheduler and the kubelet report. */
  status?: PodStatus;
}

/** What a controller makes its pods from. */
export interface PodTemplate {
  /** The labels and annotations of each pod. */
  metadata?: Partial<ObjectMeta>;
  /** The spec of each pod. */
  spec: PodSpec;
}

/** What a pod asks for. */
export interface PodSpec {
  /** They run side by side. */
  containers: Container[];
  /** They run first, one by one. A sidecar among them keeps running. */
  initContainers?: Container[];
  /** For the pod as a whole. */
  resources?: ResourceRequirements;
  /** What the runtime adds to the requests. */
  overhead?: ResourceList;
  /** Its node. A pod that sets this itself skips the scheduler. */
  nodeName?: string;
  /** Labels that its node must have. */
  nodeSelector?: Labels;
  /** Which nodes and pods it seeks or avoids. */
  affinity?: Affinity;
  /** The taints that it puts up with. */
  tolerations?: Toleration[];
  /** How evenly it and its peers must spread. */
  topologySpreadConstraints?: TopologySpreadConstraint[];
  /** A pod that names another scheduler stays Pending. */
  schedulerName?: string;
  /** It is not scheduled until these are removed. */
  schedulingGates?: { name: string }[];
  /** Admission copies it from the PriorityClass. */
  priority?: number;
  /** Names a PriorityClass. */
  priorityClassName?: string;
  /** PreemptLowerPriority or Never. */
  preemptionPolicy?: string;
  /** Names a RuntimeClass. */
  runtimeClassName?: string;
  /** Devices that it asks for by dynamic resource allocation. */
  resourceClaims?: { name: string; resourceClaimName?: string; resourceClaimTemplateName?: string }[];
  /** Conditions that must be true before it is Ready. */
  readinessGates?: { conditionType: string }[];
  /** If true, each container port is a port of the node. */
  hostNetwork?: boolean;
  /** By default, the pod's name. */
  hostname?: string;
  /** The headless Service under which it has a DNS name. */
  subdomain?: string;
  /** linux or windows. */
  os?: { name: string };
  /** What its containers can mount. */
  volumes?: Volume[];
  /** Always, OnFailure or Never. */
  restartPolicy?: string;
  /** It fails this long after it starts. */
  activeDeadlineSeconds?: number;
  /** How long it may take to stop. */
  terminationGracePeriodSeconds?: number;
  /** The identity that it runs as. */
  serviceAccountName?: string;
  /** The privileges of its containers. */
  securityContext?: PodSecurityContext;
  /** If true, it sees the node's processes. */
  hostPID?: boolean;
  /** If true, it shares the node's shared memory and message queues. */
  hostIPC?: boolean;
  /** If false, it has a user namespace of its own. */
  hostUsers?: boolean;
  /** If true, its containers see each other's processes. */
  shareProcessNamespace?: boolean;
  /** Secrets for pulling its images; by default, those of its ServiceAccount. */
  imagePullSecrets?: { name?: string }[];
  /** How it resolves names. */
  dnsPolicy?: string;
  /** Whether Services appear as environment variables. */
  enableServiceLinks?: boolean;
}

/** A volume of a pod. */
export interface Volume {
  /** For `volumeMounts` to refer to. */
  name: string;
  /** A claim, whose volume may tie the pod to some nodes. */
  persistentVolumeClaim?: { claimName: string; readOnly?: boolean };
  /** A claim that comes and goes with the pod. */
  ephemeral?: { volumeClaimTemplate?: { metadata?: Partial<ObjectMeta>; spec: unknown } };
  /** Scratch space, on the node's disk or in its memory. */
  emptyDir?: { medium?: string; sizeLimit?: string };
  /** A path of the node. */
  hostPath?: { path: string; type?: string };
  /** A ConfigMap, as files. */
  configMap?: KeySource;
  /** A Secret, as files. */
  secret?: Omit<KeySource, "name"> & { secretName?: string };
  /** Several sources, as the files of one folder. */
  projected?: { sources?: { configMap?: KeySource; secret?: KeySource }[] };
  /** An image, as files. */
  image?: { reference?: string };
  /** Pods on one node can share it only to read. */
  gcePersistentDisk?: { pdName: string; readOnly?: boolean };
  /** Pods on one node cannot share it. */
  awsElasticBlockStore?: { volumeID: string };
  /** Pods on one node can share it only to read. */
  iscsi?: { iqn: string; readOnly?: boolean };
  /** Pods on one node can share it only to read. */
  rbd?: { monitors?: string[]; pool?: string; image: string; readOnly?: boolean };
}

/** Lets a pod ignore matching taints. */
export interface Toleration {
  /** Empty, with Exists, matches every key. */
  key?: string;
  /** Equal (the default) or Exists. */
  operator?: string;
  /** The taint's value, for Equal. */
  value?: string;
  /** Empty matches every effect. */
  effect?: string;
  /** How long the pod stays under a NoExecute taint; by default, for good. */
  tolerationSeconds?: number;
}

/** The nodes and pods that a pod seeks or avoids. */
export interface Affinity {
  /** Rules about the node's labels. */
  nodeAffinity?: {
    requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector;
    preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; preference: NodeSelectorTerm }[];
  };
  /** Pods to be near. */
  podAffinity?: PodAffinity;
  /** Pods to keep away from. */
  podAntiAffinity?: PodAffinity;
}

/** Picks the nodes that match any one term. */
export interface NodeSelector {
  /** One that matches is enough. */
  nodeSelectorTerms: NodeSelectorTerm[];
}

/** Picks the nodes that meet all of its requirements. */
export interface NodeSelectorTerm {
  /** Tests of the node's labels. */
  matchExpressions?: Requirement[];
  /** Tests of the node's `metadata.name`. */
  matchFields?: Requirement[];
}

/** Required and preferred terms about other pods. */
export interface PodAffinity {
  /** All must hold. */
  requiredDuringSchedulingIgnoredDuringExecution?: PodAffinityTerm[];
  /** Each counts in a node's score, by its weight. */
  preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; podAffinityTerm: PodAffinityTerm }[];
}

/** Which pods count, and which node label makes two nodes one place. */
export interface PodAffinityTerm {
  /** Nodes with the same value of this label are near each other. */
  topologyKey: string;
  /** Which pods are meant. */
  labelSelector?: LabelSelector;
  /** Where to look; by default, in the pod's own namespace. */
  namespaces?: string[];
  /** More namespaces, by their labels. */
  namespaceSelector?: LabelSelector;
  /** Labels in which those pods must equal this one. */
  matchLabelKeys?: string[];
  /** Labels in which those pods must differ from this one. */
  mismatchLabelKeys?: string[];
}

/** Bounds how unevenly matching pods may be spread. */
export interface TopologySpreadConstraint {
  /** By how many pods a domain may exceed the emptiest. */
  maxSkew: number;
  /** Nodes with the same value of this label are one domain. */
  topologyKey: string;
  /** DoNotSchedule or ScheduleAnyway. */
  whenUnsatisfiable: string;
  /** Which pods count. */
  labelSelector?: LabelSelector;
  /** With fewer domains than this, the emptiest counts as 0. */
  minDomains?: number;
  /** Honor (the default) leaves out nodes that the pod does not select. */
  nodeAffinityPolicy?: string;
  /** Honor leaves out nodes whose taints the pod does not tolerate. The default is Ignore. */
  nodeTaintsPolicy?: string;
  /** Labels in which the pods that count must equal this one. */
  matchLabelKeys?: string[];
}

/** A pod's quality-of-service class. */
export type QosClass = "Guaranteed" | "Burstable" | "BestEffort";

/** What became of a pod. */
export interface PodStatus {
  /** The claim that was made for each of its `resourceClaims` that names a template. */
  resourceClaimStatuses?: { name: string; resourceClaimName?: string }[];
  /** Pending, Running, Succeeded or Failed. */
  phase?: string;
  /** The cause of the phase as one word, such as Evicted. */
  reason?: string;
  /** The cause of the phase as a sentence. */
  message?: string;
  /** Fixed when the pod is created. */
  qosClass?: QosClass;
  /** Such as PodScheduled and Ready. */
  conditions?: Condition[];
  /** The node that preemption is clearing for it. */
  nominatedNodeName?: string;
  /** The generation that this status speaks of. */
  observedGeneration?: number;
  /** Its node's address. */
  hostIP?: string;
  /** All its node's addresses. */
  hostIPs?: { ip: string }[];
  /** The first of `podIPs`. */
  podIP?: string;
  /** Its addresses. */
  podIPs?: { ip: string }[];
  /** When the kubelet took it on. */
  startTime?: string;
  /** One for each container. */
  containerStatuses?: ContainerStatus[];
  /** One for each init container. */
  initContainerStatuses?: ContainerStatus[];
}
