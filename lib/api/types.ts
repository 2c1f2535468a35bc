/** The fields of Kubernetes objects that Podlab reads or writes. Objects may carry any others. */
export type * from "./types/admission.ts";
export type * from "./types/autoscaling.ts";
export type * from "./types/meta.ts";
export type * from "./types/pod.ts";
export type * from "./types/container.ts";
export type * from "./types/security.ts";
export type * from "./types/cluster.ts";
export type * from "./types/devices.ts";
export type * from "./types/workloads.ts";
export type * from "./types/policy.ts";
export type * from "./types/storage.ts";
export type * from "./types/kinds.ts";
