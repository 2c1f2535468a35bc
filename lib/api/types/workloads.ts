import type { PersistentVolumeClaim } from "./cluster.ts";
import type { Condition, IntOrString, KubeObject, Labels, LabelSelector, ObjectMeta } from "./meta.ts";
import type { PodTemplate } from "./pod.ts";

/** The counts that every replicated workload reports. */
export interface ReplicaStatus {
  replicas?: number;
  fullyLabeledReplicas?: number;
  readyReplicas?: number;
  availableReplicas?: number;
  observedGeneration?: number;
  conditions?: Condition[];
}

/** The part of the spec that replicated workloads share. */
export interface ReplicaSpec {
  replicas?: number;
  minReadySeconds?: number;
  selector: LabelSelector;
  template: PodTemplate;
}

/** A ReplicaSet. */
export interface ReplicaSet extends KubeObject {
  spec: ReplicaSpec;
  status?: ReplicaStatus;
}

/** A ReplicationController. */
export interface ReplicationController extends KubeObject {
  spec: { replicas?: number; minReadySeconds?: number; selector?: Labels; template: PodTemplate };
  status?: ReplicaStatus;
}

/** How a workload replaces its pods. */
export interface UpdateStrategy {
  type?: string;
  rollingUpdate?: { maxSurge?: IntOrString; maxUnavailable?: IntOrString; partition?: number };
}

/** A Deployment. */
export interface Deployment extends KubeObject {
  spec: ReplicaSpec & {
    strategy?: UpdateStrategy;
    paused?: boolean;
    progressDeadlineSeconds?: number;
    revisionHistoryLimit?: number;
  };
  status?: ReplicaStatus & {
    updatedReplicas?: number;
    unavailableReplicas?: number;
    collisionCount?: number;
  };
}

/** A DaemonSet. */
export interface DaemonSet extends KubeObject {
  spec: Omit<ReplicaSpec, "replicas"> & { updateStrategy?: UpdateStrategy; revisionHistoryLimit?: number };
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
  spec: ReplicaSpec & {
    serviceName?: string;
    podManagementPolicy?: string;
    updateStrategy?: UpdateStrategy;
    revisionHistoryLimit?: number;
    ordinals?: { start?: number };
    volumeClaimTemplates?: PersistentVolumeClaim[];
    persistentVolumeClaimRetentionPolicy?: { whenDeleted?: string; whenScaled?: string };
  };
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
  revision: number;
  data?: { spec?: { template?: PodTemplate } };
}

/** What a Job asks for. */
export interface JobSpec {
  template: PodTemplate;
  selector?: LabelSelector;
  manualSelector?: boolean;
  parallelism?: number;
  completions?: number;
  completionMode?: string;
  backoffLimit?: number;
  activeDeadlineSeconds?: number;
  ttlSecondsAfterFinished?: number;
  suspend?: boolean;
  podReplacementPolicy?: string;
  podFailurePolicy?: { rules?: PodFailureRule[] };
  backoffLimitPerIndex?: number;
  successPolicy?: object;
  managedBy?: string;
}

/** What a Job does about a pod that failed in a certain way. */
export interface PodFailureRule {
  action: string;
  onExitCodes?: { containerName?: string; operator: string; values: number[] };
  onPodConditions?: { type: string; status?: string }[];
}

/** A Job. */
export interface Job extends KubeObject {
  spec: JobSpec;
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
  spec: {
    schedule: string;
    timeZone?: string;
    suspend?: boolean;
    jobTemplate: { metadata?: Partial<ObjectMeta>; spec: JobSpec };
  };
  status?: { active?: unknown[]; lastScheduleTime?: string };
}
