import type { Condition, KubeObject, LabelSelector } from "./meta.ts";

/** A HorizontalPodAutoscaler, in the shape of autoscaling/v2. */
export interface HorizontalPodAutoscaler extends KubeObject {
  /** What it scales, by which metrics, and within what bounds. */
  spec: {
    scaleTargetRef: NamedObject;
    minReplicas?: number;
    maxReplicas: number;
    metrics?: Metric<{ target: MetricTarget }>[];
    behavior?: { scaleUp?: ScalingRules; scaleDown?: ScalingRules };
  };
  /** What it last measured and decided. */
  status?: {
    observedGeneration?: number;
    lastScaleTime?: string;
    currentReplicas?: number;
    desiredReplicas?: number;
    currentMetrics?: Metric<{ current: MetricValue }>[] | null;
    conditions?: Condition[];
  };
}

/** An object in the autoscaler's own namespace. */
export interface NamedObject {
  /** Its group and version. */
  apiVersion?: string;
  /** Its kind. */
  kind: string;
  /** Its name, in the autoscaler's namespace. */
  name: string;
}

/** One metric. `Reading` is its target in a spec, and its current value in a status. */
export interface Metric<Reading> {
  /** Says which of the other fields is set. */
  type: string;
  /** The cpu or memory of whole pods. */
  resource?: Reading & { name: string };
  /** The cpu or memory of one container of each pod. */
  containerResource?: Reading & { name: string; container: string };
  /** A figure that each pod reports. */
  pods?: Reading & { metric: MetricName };
  /** A figure of one object. */
  object?: Reading & { metric: MetricName; describedObject: NamedObject };
  /** A figure from outside the cluster. */
  external?: Reading & { metric: MetricName };
}

/** Names a custom or external metric. */
export interface MetricName {
  /** As the metrics API knows it. */
  name: string;
  /** Narrows it to some series. */
  selector?: LabelSelector;
}

/** A total, an average per pod, or an average percentage of the pods' requests. */
export interface MetricValue {
  /** A total. */
  value?: string;
  /** An amount for each pod. */
  averageValue?: string;
  /** A percentage of the pods' requests. */
  averageUtilization?: number;
}

/** The value that the autoscaler steers towards. */
export interface MetricTarget extends MetricValue {
  /** Value, AverageValue or Utilization. */
  type: string;
}

/** How fast the count may move in one direction. */
export interface ScalingRules {
  /** How long an earlier recommendation holds the count back. */
  stabilizationWindowSeconds?: number;
  /** Max, Min or Disabled: which of the policies applies. */
  selectPolicy?: string;
  /** Each allows so many Pods, or such a Percent, in a period. */
  policies?: { type: string; value: number; periodSeconds: number }[];
  /** How far the ratio to the target may be from 1 with no change. */
  tolerance?: string;
}
