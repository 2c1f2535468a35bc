import { withDefaults } from "../admission/limit_range.ts";
import { type LimitViolation, limitViolations } from "../admission/limit_range_bounds.ts";
import { type QuotaRefusal, quotaRefusal } from "../admission/quota.ts";
import { type Tally, tallyOf, totalsOf, usedIn } from "../admission/quota_tally.ts";
import { aggregate, invalid } from "../api/errors.ts";
import { isKind } from "../api/metadata.ts";
import { quantitiesOf } from "../api/resources.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type {
  KubeObject,
  LimitRange,
  PersistentVolumeClaim,
  Pod,
  ResourceList,
  ResourceQuota,
} from "../api/types.ts";
import { validateObject } from "../api/validation/validate.ts";
import { expect, wrongArgument } from "./arguments.ts";
import { accept, acceptAs, requireValid } from "./input.ts";
import type { Manifest } from "./types.ts";

/** What LimitRanges make of a pod or a claim. */
export interface LimitRangeResult {
  /** A copy, with the API's defaults and those of the ranges. */
  object: Pod | PersistentVolumeClaim;
  /** Why Kubernetes would refuse it, or null. A default can make a pod invalid with no bound broken. */
  message: string | null;
  /** Every bound that it breaks, in any of the ranges. */
  violations: LimitViolation[];
}

/** These functions have no clock, so a Terminating pod always counts. */
const NO_TIME = -Infinity;

/**
 * Gives a pod the defaults of some LimitRanges, in their order, and holds it to their bounds. It takes a
 * PersistentVolumeClaim too. A range that names another namespace than the object does is passed over.
 * An object that is invalid by itself throws an `ApiError`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const range = { spec: { limits: [{ type: "Container", max: { cpu: 1 } }] } };
 * const resources = { limits: { cpu: 2 } };
 * const pod = { spec: { containers: [{ name: "app", image: "nginx", resources }] } };
 * assertEquals(applyLimitRanges(pod, [range]).message, "maximum cpu usage per Container is 1, but limit is 2");
 * ```
 */
export function applyLimitRanges(
  podOrClaim: Manifest<Pod | PersistentVolumeClaim>,
  limitRanges: readonly Manifest<LimitRange>[],
): LimitRangeResult {
  expect({ podOrClaim, limitRanges }, { podOrClaim: "an object", limitRanges: ["an object"] });
  const given = acceptValid(podOrClaim);
  if (!isKind(given, "Pod") && !isKind(given, "PersistentVolumeClaim")) {
    throw wrongArgument("podOrClaim", `Expected a Pod or a PersistentVolumeClaim, but got a ${given.kind}`);
  }
  const ranges = limitRanges.filter((range) => shareNamespace(range, podOrClaim))
    .map((range) => requireValid(acceptAs("LimitRange", range, "limitRanges"), validateObject));
  const object = isKind(given, "Pod") ? ranges.reduce(withDefaults, given) : given;
  const causes = validateObject(object);
  const byRange = ranges.map((range) => limitViolations(object, range));
  const first = byRange.find(({ length }) => length > 0);
  const message = causes.length > 0
    ? invalid(kindOf(object), object.metadata.name, causes).message
    : first && aggregate(first.map(({ message }) => message));
  return { object, message: message ?? null, violations: byRange.flat() };
}

/**
 * Why a ResourceQuota would refuse a new object, or null if it has room. What is in use is counted from
 * `existing`, or without that is read from the quota's `status.used`. An object that names no kind is a pod,
 * and one that names no namespace is in the quota's. An invalid object or quota throws an `ApiError`.
 *
 * @example
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const quota = { metadata: { name: "team" }, spec: { hard: { pods: 1 } } };
 * const pod = { spec: { containers: [{ name: "app", image: "nginx" }] } };
 * assertEquals(checkQuota(pod, quota, []), null);
 * assertEquals(
 *   checkQuota(pod, quota, [pod])?.message,
 *   "exceeded quota: team, requested: pods=1, used: pods=1, limited: pods=1",
 * );
 * ```
 */
export function checkQuota(
  object: Manifest,
  quota: Manifest<ResourceQuota>,
  existing?: readonly Manifest[],
): QuotaRefusal | null {
  expect({ object, quota, existing }, {
    object: "an object",
    quota: "an object",
    "existing?": ["an object"],
  });
  const [candidate, accepted] = [acceptValid(object), acceptQuota(quota)];
  if (!kindOf(candidate).namespaced || !shareNamespace(object, quota)) return null;
  const used = existing ? totalsOf(count(quota, existing)) : quantitiesOf(accepted.status?.used);
  return quotaRefusal({ object: candidate, now: NO_TIME }, [accepted], () => used) ?? null;
}

/**
 * What some objects use of a ResourceQuota, as its `status.used` would show it. An object that names no kind
 * is a pod, and one that names no namespace is in the quota's. A workload counts as itself, not as its pods.
 *
 * @example
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const quota = { spec: { hard: { "requests.cpu": 2, services: 5 } } };
 * const pod = { spec: { containers: [{ name: "app", resources: { limits: { cpu: "250m" } } }] } };
 * assertEquals(quotaUsage(quota, [pod, pod]), { "requests.cpu": "500m", services: "0" });
 * ```
 */
export function quotaUsage(quota: Manifest<ResourceQuota>, objects: readonly Manifest[]): ResourceList {
  expect({ quota, objects }, { quota: "an object", objects: ["an object"] });
  return usedIn(count(quota, objects));
}

function count(quota: object, values: readonly object[]): Tally {
  const objects = values.filter((value) => shareNamespace(value, quota)).map(acceptObject);
  for (const [index, { metadata }] of objects.entries()) metadata.uid = String(index);
  return tallyOf(acceptQuota(quota), objects.filter((object) => kindOf(object).namespaced), NO_TIME);
}

function acceptQuota(quota: object): ResourceQuota {
  return requireValid(acceptAs("ResourceQuota", quota, "quota"), validateObject);
}

function acceptObject(value: object): KubeObject {
  const object = accept({ apiVersion: "v1", kind: "Pod", ...value });
  object.metadata.name ||= "unnamed";
  return object;
}

function acceptValid(value: object): KubeObject {
  return requireValid(acceptObject(value), validateObject);
}

function shareNamespace(...values: Partial<KubeObject>[]): boolean {
  return new Set(values.map((value) => value?.metadata?.namespace).filter(Boolean)).size <= 1;
}
