/** Weighted scores by plugin name. Zeros are left out, as a plugin with nothing to say may or may not run. */
export type Scores = Record<string, number>;

export interface Placed {
  outcome: "placed";
  node: string;
  /** Every node that the pod fits. A lone one has no scores, as Kubernetes then does not score. */
  feasible: Record<string, Scores>;
}

export interface Refused {
  outcome: "unschedulable" | "preempting" | "invalid";
  message: string;
}

/** What became of the probe at the first attempt. */
export type Answer = Placed | Refused;
