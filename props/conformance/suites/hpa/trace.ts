/** What a trace is, the objects that it runs on, and what is seen of it. */
import type { HorizontalPodAutoscaler, KubeObject } from "../../../../lib/api/types.ts";

export type HpaSpec = HorizontalPodAutoscaler["spec"];

/** The load at one sync. What a step leaves out stays as it was, and null removes a metric. */
export interface Load {
  /** Millicores and MiB in the first container, shared by the Deployment's Ready pods. */
  cpu?: number;
  memory?: number;
  /** Millicores in the second container, shared likewise. */
  sidecarCpu?: number;
  /** Millicores in the stray pod. */
  strayCpu?: number;
  /** The Pods metric, shared likewise. The stray pod never has it. */
  sessions?: number | null;
  /** The Object metric. */
  hits?: number | null;
  /** The External metric. */
  queue?: number | null;
}

/** A Deployment whose containers each request 100m and 100Mi, its autoscaler, and a load for each sync. */
export interface Trace {
  name: string;
  replicas: number;
  /** From 1 to 20 replicas, unless it says otherwise. */
  hpa: Partial<HpaSpec>;
  steps: Load[];
  /** How many pods the node holds. The others stay Pending. */
  room?: number;
  /** The CPU limit of the first container, in millicores. */
  cpuLimit?: number;
  sidecar?: "with requests" | "without requests";
  /** A pod with no owner that matches the Deployment's selector. */
  stray?: "ready" | "unready";
}

export interface Observations {
  /** One line for each sync. */
  syncs: string[];
  /** The distinct messages of the SuccessfulRescale events, sorted. */
  rescales: string[];
}

export const NAME = "web";
export const STRAY = "stray";
export const DEFAULT_ROOM = 110;

/** A node of the trace's own, named as its namespace is, and the pods to scale. */
export function fixturesOf(trace: Trace, namespace: string): object[] {
  const { replicas, room = DEFAULT_ROOM, cpuLimit, sidecar, stray } = trace;
  const requests = { cpu: "100m", memory: "100Mi" };
  const limits = cpuLimit === undefined ? undefined : { cpu: `${cpuLimit}m` };
  const app = { name: "app", image: "nginx", resources: { requests, limits } };
  const second = {
    name: "sidecar",
    image: "envoy",
    resources: sidecar === "with requests" ? { requests } : {},
  };
  const readinessProbe = stray === "unready"
    ? { tcpSocket: { port: 80 }, initialDelaySeconds: 3600 }
    : undefined;
  const [labels, nodeSelector] = [{ app: NAME }, { trace: namespace }];
  const strayPod = {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: STRAY, namespace, labels },
    spec: { nodeSelector, containers: [{ ...app, readinessProbe }] },
  };
  return [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } },
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: namespace, labels: nodeSelector },
      status: { capacity: { cpu: "64", memory: "64Gi", pods: `${room}` } },
    },
    ...stray ? [strayPod] : [],
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: { name: NAME, namespace },
      spec: {
        replicas,
        selector: { matchLabels: labels },
        template: {
          metadata: { labels },
          spec: { nodeSelector, containers: sidecar ? [app, second] : [app] },
        },
      },
    },
  ];
}

export function autoscalerOf({ hpa }: Trace, namespace: string): HorizontalPodAutoscaler {
  return {
    apiVersion: "autoscaling/v2",
    kind: "HorizontalPodAutoscaler",
    metadata: { name: NAME, namespace },
    spec: {
      scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: NAME },
      maxReplicas: 20,
      ...hpa,
    },
  };
}

/** The target's size after a sync, and the autoscaler's counts, readings and conditions. */
export function describeSync(replicas: number | undefined, { status = {} }: HorizontalPodAutoscaler): string {
  const readings = (status.currentMetrics ?? []).map((metric) => {
    const source = metric.resource ?? metric.containerResource ?? metric.pods ?? metric.object ??
      metric.external;
    const { averageUtilization, averageValue, value } = source?.current ?? {};
    const percent = averageUtilization === undefined ? undefined : `${averageUtilization}%`;
    return [percent, averageValue, value].filter(Boolean).join("=") || "unknown";
  });
  const conditions = (status.conditions ?? []).map(({ type, status, reason }) =>
    `${type}=${status}/${reason}`
  );
  const counts = `current ${status.currentReplicas ?? 0}, desired ${status.desiredReplicas ?? 0}`;
  return [`${replicas} replicas`, counts, readings.join(" "), conditions.join(" ")].join("; ");
}

export function rescalesAmong(events: (KubeObject & { reason?: string; message?: string })[]): string[] {
  const rescales = events.filter(({ reason }) => reason === "SuccessfulRescale");
  return [...new Set(rescales.map(({ message }) => message ?? ""))].sort();
}
