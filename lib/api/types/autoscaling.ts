import type { Condition, KubeObject, LabelSelector } from "./meta.ts";

/** A HorizontalPodAutoscaler, in the shape of autoscaling/v2. */
export interface HorizontalPodAutoscaler extends KubeObject {
  spec: {
    scaleTargetRef: NamedObject;
    minReplicas?: number;
    maxReplicas: number;
    metrics?: Metric<{ target: MetricTarget }>[];
    behavior?: { scaleUp?: ScalingRules; scaleDown?: ScalingRules };
  };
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
  apiVersion?: string;
  kind: string;
  name: string;
}

/** One metric. `Reading` is its target in a spec, and its current value in a status. */
export interface Metric<Reading> {
  type: string;
  resource?: Reading & { name: string };
  containerResource?: Reading & { name: string; container: string };
  pods?: Reading & { metric: MetricName };
  object?: Reading & { metric: MetricName; describedObject: NamedObject };
  external?: Reading & { metric: MetricName };
}

/** Names a custom or external metric. */
export interface MetricName {
  name: string;
  selector?: LabelSelector;
}

/** A total, an average per pod, or an average percentage of the pods' requests. */
export interface MetricValue {
  value?: string;
  averageValue?: string;
  averageUtilization?: number;
}

/** The value that the autoscaler steers towards. */
export interface MetricTarget extends MetricValue {
  type: string;
}

/** How fast the count may move in one direction. */
export interface ScalingRules {
  stabilizationWindowSeconds?: number;
  selectPolicy?: string;
  policies?: { type: string; value: number; periodSeconds: number }[];
  tolerance?: string;
}
