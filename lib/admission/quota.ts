/** Does an object fit in what its namespace's ResourceQuotas have left? */
import { isKind } from "../api/metadata.ts";
import { allContainers } from "../api/pods.ts";
import { hasPodLevelResources } from "../api/qos.ts";
import { formatQuantity, parseQuantity, subtractQuantities, ZERO } from "../api/quantity.ts";
import type { Quantities } from "../api/resources.ts";
import type { KubeObject, PodSpec, ResourceList, ResourceQuota } from "../api/types.ts";
import { own } from "../base/records.ts";
import { compareText } from "../base/text.ts";
import { chargesOf } from "./quota_charges.ts";
import { hasDeadline, isInScope } from "./quota_scopes.ts";

/** Why a ResourceQuota refuses an object. One of `unspecified` and `exceeded` is empty. */
export interface QuotaRefusal {
  /** The ResourceQuota's name. */
  quota: string;
  /** In Kubernetes' words. */
  message: string;
  /** What the quota limits, and these containers do not state. */
  unspecified: { resource: string; containers: string[] }[];
  /** What there is too little left of. */
  exceeded: { resource: string; requested: string; used: string; limited: string }[];
}

/** A creation, or with `old` an update, at time `now`. */
interface Write {
  object: KubeObject;
  old?: KubeObject;
  isResize?: boolean;
  now: number;
}

/** The first refusal, if any. Every quota is asked what must be stated before any is asked for room. */
export function quotaRefusal(
  write: Write,
  quotas: ResourceQuota[],
  usedOf: (quota: ResourceQuota) => Quantities,
): QuotaRefusal | undefined {
  const { object } = write;
  if (!isJudged(write)) return;
  const concerned = quotas.filter((quota) => isInScope(object, quota));
  for (const { metadata, spec } of concerned) {
    const unspecified = isKind(object, "Pod") ? unspecifiedIn(object.spec, spec?.hard) : [];
    if (unspecified.length === 0) continue;
    const list = unspecified.map(({ resource, containers }) => `${resource} for: ${containers.join(",")}`);
    const message = `failed quota: ${metadata.name}: must specify ${list.join("; ")}`;
    return { quota: metadata.name, message, unspecified, exceeded: [] };
  }
  for (const quota of concerned) {
    const exceeded = excess(growth(write, quota), usedOf(quota), quota.spec?.hard);
    if (exceeded.length === 0) continue;
    const columns = (["requested", "used", "limited"] as const).map((column) =>
      `${column}: ${exceeded.map((row) => `${row.resource}=${row[column]}`).join(",")}`
    );
    const message = `exceeded quota: ${quota.metadata.name}, ${columns.join(", ")}`;
    return { quota: quota.metadata.name, message, unspecified: [], exceeded };
  }
}

/** A pod that was there before the quota can still be edited, unless the edit resizes it or changes its scope. */
function isJudged({ object, old, isResize }: Write): boolean {
  if (!old || isResize || !isKind(old, "Pod") || !isKind(object, "Pod")) return true;
  return hasDeadline(old.spec) !== hasDeadline(object.spec);
}

/** To limit one of these is to demand that every container state it. */
const MUST_BE_STATED = ["cpu", "limits.cpu", "limits.memory", "memory", "requests.cpu", "requests.memory"];

function unspecifiedIn(spec: PodSpec, hard: ResourceList = {}): QuotaRefusal["unspecified"] {
  if (hasPodLevelResources(spec)) return [];
  return MUST_BE_STATED.filter((resource) => resource in hard).flatMap((resource) => {
    const side = resource.startsWith("limits.") ? "limits" : "requests";
    const name = resource.replace(`${side}.`, "");
    const silent = allContainers(spec).filter(({ resources }) => resources?.[side]?.[name] === undefined);
    return silent.length > 0 ? [{ resource, containers: silent.map(({ name }) => name).sort() }] : [];
  });
}

/** An update pays only the difference, unless it brings the object into the quota's scope. */
function growth({ object, old, now }: Write, quota: ResourceQuota): Quantities {
  const charges = chargesOf(object, now);
  if (!old || !isInScope(old, quota)) return charges;
  const paid = chargesOf(old, now);
  return new Map(
    [...charges].map(([name, cost]) => [name, subtractQuantities(cost, paid.get(name) ?? ZERO)]),
  );
}

/** Only what is asked for counts: a quota that is overdrawn on memory still admits a Service. */
function excess(asked: Quantities, usage: Quantities, hard?: ResourceList): QuotaRefusal["exceeded"] {
  const rows: QuotaRefusal["exceeded"] = [];
  for (const [resource, requested] of asked) {
    const limited = own(hard, resource);
    const used = usage.get(resource) ?? ZERO;
    if (limited === undefined || requested.nanos <= 0n) continue;
    if (used.nanos + requested.nanos > parseQuantity(limited).nanos) {
      rows.push({ resource, requested: formatQuantity(requested), used: formatQuantity(used), limited });
    }
  }
  return rows.sort((a, b) => compareText(a.resource, b.resource));
}
