import type { KubeObject } from "./meta.ts";

/** CPU in nanocores, as in `250000000n`, and memory in bytes. */
export type MeasuredUsage = Record<"cpu" | "memory", string>;

/** What a pod's running containers use, in the shape of metrics.k8s.io/v1beta1. */
export interface PodMetrics extends KubeObject {
  containers: { name: string; usage: MeasuredUsage }[];
}

/** What is in use on a node, in the shape of metrics.k8s.io/v1beta1. */
export interface NodeMetrics extends KubeObject {
  usage: MeasuredUsage;
}
