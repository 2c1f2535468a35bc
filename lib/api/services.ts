/** Questions about a Service that its defaults, its checks and the API server all ask. */
import type { Service } from "./types.ts";

export type ServiceSpec = NonNullable<Service["spec"]> & { healthCheckNodePort?: number };

export const hasNodePorts = ({ type }: ServiceSpec): boolean =>
  type === "NodePort" || type === "LoadBalancer";

/** Whether traffic from outside the cluster can reach it. */
export const isExternal = (spec: ServiceSpec): boolean =>
  hasNodePorts(spec) || (spec.type === "ClusterIP" && spec.externalIPs !== undefined);
