import type {
  Condition,
  IntOrString,
  KubeObject,
  Labels,
  LabelSelector,
  ObjectReference,
  ResourceList,
} from "./meta.ts";
import type { NodeSelector, ResourceRequirements, Toleration } from "./pod.ts";

/** A Node. */
export interface Node extends KubeObject {
  spec?: { taints?: Taint[]; unschedulable?: boolean; podCIDR?: string };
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
  key: string;
  value?: string;
  effect: string;
  timeAdded?: string;
}

/** A Namespace. */
export interface Namespace extends KubeObject {
  spec?: { finalizers?: string[] };
  status?: { phase?: string };
}

/** A Service. */
export interface Service extends KubeObject {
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
  data?: Labels;
  binaryData?: Labels;
}

/** A Secret. The values of `data` are in base 64. */
export interface Secret extends KubeObject {
  type?: string;
  data?: Labels;
  stringData?: Labels;
}

/** A ServiceAccount. */
export interface ServiceAccount extends KubeObject {
  secrets?: ObjectReference[];
}

/** An Event, as `kubectl get events` lists it. */
export interface Event extends KubeObject {
  involvedObject: ObjectReference;
  type: string;
  reason: string;
  message: string;
  count: number;
  firstTimestamp: string;
  lastTimestamp: string;
  source: { component: string };
}

/** A PersistentVolume. */
export interface PersistentVolume extends KubeObject {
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
  status?: { phase?: string; reason?: string; message?: string; lastPhaseTransitionTime?: string };
}

/** A PersistentVolumeClaim. */
export interface PersistentVolumeClaim extends KubeObject {
  spec: {
    accessModes?: string[];
    resources?: ResourceRequirements;
    selector?: LabelSelector;
    storageClassName?: string;
    volumeMode?: string;
    volumeName?: string;
    volumeAttributesClassName?: string;
  };
  status?: { phase?: string; accessModes?: string[]; capacity?: ResourceList };
}

/** A StorageClass. */
export interface StorageClass extends KubeObject {
  provisioner: string;
  parameters?: Labels;
  mountOptions?: string[];
  reclaimPolicy?: string;
  volumeBindingMode?: string;
  allowVolumeExpansion?: boolean;
  allowedTopologies?: { matchLabelExpressions?: { key: string; values: string[] }[] }[];
}

/** A RuntimeClass. */
export interface RuntimeClass extends KubeObject {
  handler: string;
  overhead?: { podFixed?: ResourceList };
  scheduling?: { nodeSelector?: Labels; tolerations?: Toleration[] };
}
