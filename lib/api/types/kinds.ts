import type { HorizontalPodAutoscaler } from "./autoscaling.ts";
import type {
  Namespace,
  Node,
  PersistentVolume,
  PersistentVolumeClaim,
  RuntimeClass,
  Service,
  StorageClass,
} from "./cluster.ts";
import type { KubeObject } from "./meta.ts";
import type { Pod } from "./pod.ts";
import type { LimitRange, PodDisruptionBudget, PriorityClass, ResourceQuota } from "./policy.ts";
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
  ControllerRevision: ControllerRevision;
  CronJob: CronJob;
  DaemonSet: DaemonSet;
  Deployment: Deployment;
  HorizontalPodAutoscaler: HorizontalPodAutoscaler;
  Job: Job;
  LimitRange: LimitRange;
  Namespace: Namespace;
  Node: Node;
  PersistentVolume: PersistentVolume;
  PersistentVolumeClaim: PersistentVolumeClaim;
  Pod: Pod;
  PodDisruptionBudget: PodDisruptionBudget;
  PriorityClass: PriorityClass;
  ReplicaSet: ReplicaSet;
  ReplicationController: ReplicationController;
  ResourceQuota: ResourceQuota;
  RuntimeClass: RuntimeClass;
  Service: Service;
  StatefulSet: StatefulSet;
  StorageClass: StorageClass;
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
  kind: string;
  before?: T;
  after?: T;
}
