import type { Condition, IntOrString, KubeObject, Labels, LabelSelector, ResourceList } from "./meta.ts";

/** A PriorityClass. */
export interface PriorityClass extends KubeObject {
  /** Higher is scheduled first, and may preempt lower. */
  value: number;
  /** Whether pods that name no class get this one. */
  globalDefault?: boolean;
  /** PreemptLowerPriority or Never. */
  preemptionPolicy?: string;
  /** For people to read. */
  description?: string;
}

/** A LimitRange. */
export interface LimitRange extends KubeObject {
  /** Its defaults and bounds. */
  spec?: { limits?: LimitRangeItem[] };
}

/** The bounds and defaults for one of Container, Pod and PersistentVolumeClaim. */
export interface LimitRangeItem {
  /** Container, Pod or PersistentVolumeClaim. */
  type: string;
  /** The least that may be requested. */
  min?: ResourceList;
  /** The highest that a limit may be. */
  max?: ResourceList;
  /** The limits of a container that sets none. */
  default?: ResourceList;
  /** The requests of a container that sets none. */
  defaultRequest?: ResourceList;
  /** How many times its request a limit may be. */
  maxLimitRequestRatio?: ResourceList;
}

/** A ResourceQuota. */
export interface ResourceQuota extends KubeObject {
  /** The totals that it allows, and which pods count. */
  spec?: {
    hard?: ResourceList;
    scopes?: string[];
    scopeSelector?: { matchExpressions?: { scopeName: string; operator: string; values?: string[] }[] };
  };
  /** The totals in force, and how much of each is used. */
  status?: { hard?: ResourceList; used?: ResourceList };
}

/** A PodDisruptionBudget. */
export interface PodDisruptionBudget extends KubeObject {
  /** Which pods it guards, and how many must stay. */
  spec?: {
    selector?: LabelSelector;
    minAvailable?: IntOrString;
    maxUnavailable?: IntOrString;
    unhealthyPodEvictionPolicy?: string;
  };
  /** How many are healthy, and how many may go now. */
  status?: {
    observedGeneration?: number;
    disruptionsAllowed?: number;
    currentHealthy?: number;
    desiredHealthy?: number;
    expectedPods?: number;
    disruptedPods?: Labels;
    conditions?: Condition[];
  };
}
