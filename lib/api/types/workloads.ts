import type { PersistentVolumeClaim } from "./cluster.ts";
import type { Condition, IntOrString, KubeObject, Labels, LabelSelector, ObjectMeta } from "./meta.ts";
import type { PodTemplate } from "./pod.ts";

/** The counts that every replicated workload reports. */
export interface ReplicaStatus {
  /** The pods that it has. */
  replicas?: number;
  /** Those with every label of the template. */
  fullyLabeledReplicas?: number;
  /** Those that are Ready. */
  readyReplicas?: number;
  /** Those that have been Ready for `minReadySeconds`. */
  availableReplicas?: number;
  /** The generation that this status speaks of. */
  observedGeneration?: number;
  /** Such as ReplicaFailure. */
  conditions?: Condition[];
}

/** The part of the spec that replicated workloads share. */
export interface ReplicaSpec {
  /** The pods that it wants; by default, 1. */
  replicas?: number;
  /** How long a pod must be Ready to count as available. */
  minReadySeconds?: number;
  /** Which pods are its own. */
  selector: LabelSelector;
  /** What it makes pods from. */
  template: PodTemplate;
}

/** A ReplicaSet. */
export interface ReplicaSet extends KubeObject {
  /** The pods that it wants. */
  spec: ReplicaSpec;
  /** The pods that it has. */
  status?: ReplicaStatus;
}

/** A ReplicationController. */
export interface ReplicationController extends KubeObject {
  /** The pods that it wants. */
  spec: { replicas?: number; minReadySeconds?: number; selector?: Labels; template: PodTemplate };
  /** The pods that it has. */
  status?: ReplicaStatus;
}

/** How a workload replaces its pods. */
export interface UpdateStrategy {
  /** RollingUpdate, Recreate or OnDelete. */
  type?: string;
  /** The bounds of a rolling update. */
  rollingUpdate?: { maxSurge?: IntOrString; maxUnavailable?: IntOrString; partition?: number };
}

/** A Deployment. */
export interface Deployment extends KubeObject {
  /** The pods that it wants, and how to replace them. */
  spec: ReplicaSpec & {
    strategy?: UpdateStrategy;
    paused?: boolean;
    progressDeadlineSeconds?: number;
    revisionHistoryLimit?: number;
  };
  /** The pods of all its ReplicaSets. */
  status?: ReplicaStatus & {
    updatedReplicas?: number;
    unavailableReplicas?: number;
    collisionCount?: number;
  };
}

/** A DaemonSet. */
export interface DaemonSet extends KubeObject {
  /** The pod for each node, and how to replace it. */
  spec: Omit<ReplicaSpec, "replicas"> & { updateStrategy?: UpdateStrategy; revisionHistoryLimit?: number };
  /** Counts of nodes. */
  status?: {
    currentNumberScheduled?: number;
    desiredNumberScheduled?: number;
    numberMisscheduled?: number;
    numberReady?: number;
    numberAvailable?: number;
    numberUnavailable?: number;
    updatedNumberScheduled?: number;
    observedGeneration?: number;
  };
}

/** A StatefulSet. */
export interface StatefulSet extends KubeObject {
  /** The pods and claims that it wants, and in what order. */
  spec: ReplicaSpec & {
    serviceName?: string;
    podManagementPolicy?: string;
    updateStrategy?: UpdateStrategy;
    revisionHistoryLimit?: number;
    ordinals?: { start?: number };
    volumeClaimTemplates?: PersistentVolumeClaim[];
    persistentVolumeClaimRetentionPolicy?: { whenDeleted?: string; whenScaled?: string };
  };
  /** The pods that it has, and their revisions. */
  status?: ReplicaStatus & {
    currentReplicas?: number;
    updatedReplicas?: number;
    currentRevision?: string;
    updateRevision?: string;
    collisionCount?: number;
  };
}

/** One past template of a DaemonSet or StatefulSet. */
export interface ControllerRevision extends KubeObject {
  /** Higher is newer. */
  revision: number;
  /** The template as it was. */
  data?: { spec?: { template?: PodTemplate } };
}

/** What a Job asks for. */
export interface JobSpec {
  /** What it makes pods from. */
  template: PodTemplate;
  /** Generated, unless `manualSelector` is set. */
  selector?: LabelSelector;
  /** Whether the user gives the selector. */
  manualSelector?: boolean;
  /** The most pods that run at once. */
  parallelism?: number;
  /** How many pods must succeed. */
  completions?: number;
  /** NonIndexed or Indexed. */
  completionMode?: string;
  /** How many failures it retries. */
  backoffLimit?: number;
  /** It fails this long after it starts. */
  activeDeadlineSeconds?: number;
  /** It is deleted this long after it ends. */
  ttlSecondsAfterFinished?: number;
  /** While true, it runs no pods. */
  suspend?: boolean;
  /** Failed waits for a pod to stop before replacing it; TerminatingOrFailed does not. */
  podReplacementPolicy?: string;
  /** What each kind of failure means. */
  podFailurePolicy?: { rules?: PodFailureRule[] };
  /** How many failures each index retries. */
  backoffLimitPerIndex?: number;
  /** Which indexes are enough for success. */
  successPolicy?: object;
  /** The controller that runs it, if not Kubernetes' own. */
  managedBy?: string;
}

/** What a Job does about a pod that failed in a certain way. */
export interface PodFailureRule {
  /** FailJob, FailIndex, Ignore or Count. */
  action: string;
  /** Matches by a container's exit code. */
  onExitCodes?: { containerName?: string; operator: string; values: number[] };
  /** Matches by the pod's conditions. */
  onPodConditions?: { type: string; status?: string }[];
}

/** A Job. */
export interface Job extends KubeObject {
  /** The work to do. */
  spec: JobSpec;
  /** How far it has come. */
  status?: {
    active?: number;
    ready?: number;
    succeeded?: number;
    failed?: number;
    terminating?: number;
    startTime?: string;
    completionTime?: string;
    completedIndexes?: string;
    uncountedTerminatedPods?: object;
    conditions?: Condition[];
  };
}

/** A CronJob. */
export interface CronJob extends KubeObject {
  /** Which Job to make, and when. */
  spec: {
    schedule: string;
    timeZone?: string;
    concurrencyPolicy?: string;
    startingDeadlineSeconds?: number;
    successfulJobsHistoryLimit?: number;
    failedJobsHistoryLimit?: number;
    suspend?: boolean;
    jobTemplate: { metadata?: Partial<ObjectMeta>; spec: JobSpec };
  };
  /** Its running Jobs, and when it last made one. */
  status?: {
    active?: {
      apiVersion?: string;
      kind?: string;
      name?: string;
      namespace?: string;
      resourceVersion?: string;
      uid?: string;
    }[];
    lastScheduleTime?: string;
    lastSuccessfulTime?: string;
  };
}
