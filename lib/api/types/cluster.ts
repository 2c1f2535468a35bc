import type { ResourceRequirements } from "./container.ts";
import type {
  Condition,
  IntOrString,
  KubeObject,
  Labels,
  LabelSelector,
  ObjectReference,
  ResourceList,
} from "./meta.ts";
import type { NodeSelector, Toleration } from "./pod.ts";

/** A Node. */
export interface Node extends KubeObject {
  /** What keeps pods away. */
  spec?: { taints?: Taint[]; unschedulable?: boolean; podCIDR?: string };
  /** What it has, and how it is. */
  status?: {
    capacity?: ResourceList;
    allocatable?: ResourceList;
    conditions?: Condition[];
    addresses?: { type: string; address: string }[];
    images?: { names?: string[]; sizeBytes?: number }[];
    nodeInfo?: Record<string, string>;
  };
}

/** Repels the pods that do not tolerate it. */
export interface Taint {
  /** What a toleration must name. */
  key: string;
  /** What a toleration with Equal must give. */
  value?: string;
  /** NoSchedule, PreferNoSchedule or NoExecute. */
  effect: string;
  /** When a NoExecute taint was set. */
  timeAdded?: string;
}

/** A Namespace. */
export interface Namespace extends KubeObject {
  /** What its deletion waits for. */
  spec?: { finalizers?: string[] };
  /** Its phase is Active or Terminating. */
  status?: { phase?: string };
}

/** A Service. */
export interface Service extends KubeObject {
  /** Which pods it leads to, and on which ports. */
  spec?: {
    type?: string;
    selector?: Labels;
    clusterIP?: string;
    clusterIPs?: string[];
    ipFamilies?: string[];
    ipFamilyPolicy?: string;
    sessionAffinity?: string;
    externalTrafficPolicy?: string;
    internalTrafficPolicy?: string;
    externalName?: string;
    externalIPs?: string[];
    allocateLoadBalancerNodePorts?: boolean;
    ports?: { name?: string; port: number; targetPort?: IntOrString; nodePort?: number; protocol?: string }[];
  };
}

/** A ConfigMap. */
export interface ConfigMap extends KubeObject {
  /** Text, by key. */
  data?: Labels;
  /** Bytes in base64, by key. */
  binaryData?: Labels;
}

/** A Secret. The values of `data` are in base 64. */
export interface Secret extends KubeObject {
  /** Such as Opaque. */
  type?: string;
  /** Bytes in base64, by key. */
  data?: Labels;
  /** Text to write into `data`. */
  stringData?: Labels;
}

/** A ServiceAccount. */
export interface ServiceAccount extends KubeObject {
  /** The Secrets that its pods may use. */
  secrets?: ObjectReference[];
  /** For pods that name none of their own. */
  imagePullSecrets?: { name?: string }[];
}

/** An Event, as `kubectl get events` lists it. */
export interface Event extends KubeObject {
  /** What it is about. */
  involvedObject: ObjectReference;
  /** Normal or Warning. */
  type: string;
  /** One word, such as FailedScheduling. */
  reason: string;
  /** What happened, as a sentence. */
  message: string;
  /** How often it happened. */
  count: number;
  /** When it first happened. */
  firstTimestamp: string;
  /** When it last happened. */
  lastTimestamp: string;
  /** Who reported it. */
  source: { component: string };
}

/** A PersistentVolume. */
export interface PersistentVolume extends KubeObject {
  /** Its size, its class, and the nodes that can reach it. */
  spec: {
    capacity?: ResourceList;
    accessModes?: string[];
    storageClassName?: string;
    volumeMode?: string;
    volumeAttributesClassName?: string;
    persistentVolumeReclaimPolicy?: string;
    claimRef?: ObjectReference;
    nodeAffinity?: { required?: NodeSelector };
    csi?: { driver: string; volumeHandle: string };
  };
  /** Whether it is bound. */
  status?: { phase?: string; reason?: string; message?: string; lastPhaseTransitionTime?: string };
}

/** A PersistentVolumeClaim. */
export interface PersistentVolumeClaim extends KubeObject {
  /** The volume that it asks for. */
  spec: {
    accessModes?: string[];
    resources?: ResourceRequirements;
    selector?: LabelSelector;
    storageClassName?: string;
    volumeMode?: string;
    volumeName?: string;
    volumeAttributesClassName?: string;
  };
  /** Whether it is bound, and what it got. */
  status?: { phase?: string; accessModes?: string[]; capacity?: ResourceList };
}

/** A StorageClass. */
export interface StorageClass extends KubeObject {
  /** Who makes its volumes. */
  provisioner: string;
  /** Settings for the provisioner. */
  parameters?: Labels;
  /** Passed on to its volumes. */
  mountOptions?: string[];
  /** Delete or Retain: what becomes of a volume after its claim. */
  reclaimPolicy?: string;
  /** Immediate or WaitForFirstConsumer. */
  volumeBindingMode?: string;
  /** Whether its claims may grow. */
  allowVolumeExpansion?: boolean;
  /** Where its volumes can be made. */
  allowedTopologies?: { matchLabelExpressions?: { key: string; values: string[] }[] }[];
}

/** A RuntimeClass. */
export interface RuntimeClass extends KubeObject {
  /** The runtime's name on the nodes. */
  handler: string;
  /** Becomes each pod's `spec.overhead`. */
  overhead?: { podFixed?: ResourceList };
  /** Is merged into each pod's spec. */
  scheduling?: { nodeSelector?: Labels; tolerations?: Toleration[] };
}
