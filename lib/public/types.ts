/** What every export offers besides its functions: the errors, and the types of Kubernetes' objects. */
import type { Kinds } from "../api/types.ts";

export {
  type ApiDetails,
  ApiError,
  type ApiReason,
  type FieldError,
  type FieldReason,
} from "../api/errors.ts";
export type { Citation, Rule } from "../api/rules.ts";
export type * from "../api/types/admission.ts";
export type * from "../api/types/autoscaling.ts";
export type * from "../api/types/cluster.ts";
export type * from "../api/types/container.ts";
export type * from "../api/types/devices.ts";
export type { Change, Kinds, ObjectOf } from "../api/types/kinds.ts";
export type * from "../api/types/meta.ts";
export type * from "../api/types/pod.ts";
export type * from "../api/types/policy.ts";
export type * from "../api/types/security.ts";
export type * from "../api/types/storage.ts";
export type * from "../api/types/workloads.ts";
export { InputError, PodlabError, type Position } from "../base/errors.ts";

/**
 * An object as you would write it in YAML. An editor completes the fields of `T`, but any object compiles,
 * since a manifest leaves out what has a default and may hold more than `T` names. It is checked when it is used.
 */
export type Manifest<T = { [K in keyof Kinds]: Kinds[K] & { kind: K } }[keyof Kinds]> = T | object;
