import type { ValidatingAdmissionPolicy, ValidatingAdmissionPolicyBinding } from "./admission.ts";
import type { HorizontalPodAutoscaler } from "./autoscaling.ts";
import type {
  ConfigMap,
  Namespace,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  RuntimeClass,
  Secret,
  Service,
  StorageClass,
} from "./cluster.ts";
import type { DeviceClass, ResourceClaim, ResourceClaimTemplate, ResourceSlice } from "./devices.ts";
import type { KubeObject } from "./meta.ts";
import type { Pod } from "./pod.ts";
import type { LimitRange, PodDisruptionBudget, PriorityClass, ResourceQuota } from "./policy.ts";
import type { CSIDriver, CSINode, CSIStorageCapacity, VolumeAttachment } from "./storage.ts";
import type {
  ControllerRevision,
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "./workloads.ts";

/** The type of each modelled kind. */
export interface Kinds {
  /** In v1. */
  ConfigMap: ConfigMap;
  /** In apps/v1. */
  ControllerRevision: ControllerRevision;
  /** In batch/v1. */
  CronJob: CronJob;
  /** In apps/v1. */
  DaemonSet: DaemonSet;
  /** In apps/v1. */
  Deployment: Deployment;
  /** In resource.k8s.io/v1. */
  DeviceClass: DeviceClass;
  /** In autoscaling/v2. */
  HorizontalPodAutoscaler: HorizontalPodAutoscaler;
  /** In batch/v1. */
  Job: Job;
  /** In v1. */
  LimitRange: LimitRange;
  /** In v1. */
  Namespace: Namespace;
  /** In v1. */
  Node: Node;
  /** In v1. */
  PersistentVolume: PersistentVolume;
  /** In v1. */
  PersistentVolumeClaim: PersistentVolumeClaim;
  /** In v1. */
  Pod: Pod;
  /** In policy/v1. */
  PodDisruptionBudget: PodDisruptionBudget;
  /** In scheduling.k8s.io/v1. */
  PriorityClass: PriorityClass;
  /** In apps/v1. */
  ReplicaSet: ReplicaSet;
  /** In v1. */
  ReplicationController: ReplicationController;
  /** In resource.k8s.io/v1. */
  ResourceClaim: ResourceClaim;
  /** In resource.k8s.io/v1. */
  ResourceClaimTemplate: ResourceClaimTemplate;
  /** In v1. */
  ResourceQuota: ResourceQuota;
  /** In resource.k8s.io/v1. */
  ResourceSlice: ResourceSlice;
  /** In node.k8s.io/v1. */
  RuntimeClass: RuntimeClass;
  /** In v1. */
  Secret: Secret;
  /** In v1. */
  Service: Service;
  /** In apps/v1. */
  StatefulSet: StatefulSet;
  /** In storage.k8s.io/v1. */
  StorageClass: StorageClass;
  /** In admissionregistration.k8s.io/v1. */
  ValidatingAdmissionPolicy: ValidatingAdmissionPolicy;
  /** In admissionregistration.k8s.io/v1. */
  ValidatingAdmissionPolicyBinding: ValidatingAdmissionPolicyBinding;
  /** In storage.k8s.io/v1. */
  CSIDriver: CSIDriver;
  /** In storage.k8s.io/v1. */
  CSINode: CSINode;
  /** In storage.k8s.io/v1. */
  CSIStorageCapacity: CSIStorageCapacity;
  /** In storage.k8s.io/v1. */
  VolumeAttachment: VolumeAttachment;
}

/** The type of the objects of kind `K`. */
export type ObjectOf<K extends string> = K extends keyof Kinds ? Kinds[K] : KubeObject;

/** Read access to a set of objects, which is all that a pure rule needs of a cluster. */
export interface Objects {
  /** `namespace` is "" or undefined for a kind that has none. */
  get<K extends string>(kind: K, namespace: string | undefined, name: string): ObjectOf<K> | undefined;
  /** In no promised order. Without `namespace`, those of every namespace. */
  list<K extends string>(kind: K, namespace?: string): ObjectOf<K>[];
}

/** One write. A creation has no `before`, and a deletion no `after`. */
export interface Change<T = KubeObject> {
  /** The kind of the object. */
  kind: string;
  /** Absent for a creation. */
  before?: T;
  /** Absent for a deletion. */
  after?: T;
}
