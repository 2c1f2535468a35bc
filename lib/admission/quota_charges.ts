/** What each object costs, under the names that a ResourceQuota can limit. */
import { MAX_DEVICES_PER_CLAIM, optionsOf, requestsOf } from "../api/devices.ts";
import { inGroup } from "../api/errors.ts";
import { isKind } from "../api/metadata.ts";
import { isFinished } from "../api/pods.ts";
import { fromUnits, parseQuantity, toUnits } from "../api/quantity.ts";
import { reservedSpec } from "../api/resize.ts";
import {
  COMPUTE_RESOURCES,
  isExtended,
  isHugePages,
  podLimits,
  podRequests,
  type Quantities,
  sharedByReplicas,
} from "../api/resources.ts";
import { type KindInfo, kindOf, servedKinds } from "../api/schema/kinds.ts";
import { namedClass } from "../api/storage.ts";
import type {
  KubeObject,
  PersistentVolumeClaim,
  Pod,
  PodSpec,
  ResourceClaim,
  Service,
} from "../api/types.ts";
import { entry, remembering } from "../base/records.ts";
import { timeOf } from "../base/time.ts";

const ONE = fromUnits(1);
const OF_CLASS = ".storageclass.storage.k8s.io/";
const DEVICES_OF_CLASS = ".deviceclass.resource.k8s.io/devices";
const CLAIM_RESOURCES = ["persistentvolumeclaims", "requests.storage"];

/** The kinds whose count is also known by their bare plural. */
const COUNTED_BY_PLURAL = [
  "ConfigMap",
  "PersistentVolumeClaim",
  "ReplicationController",
  "ResourceQuota",
  "Secret",
  "Service",
];

export function countName({ plural, group }: Pick<KindInfo, "plural" | "group">): string {
  return `count/${inGroup(plural, group)}`;
}

/** What the object costs at time `now`. The result may be shared, and must not be changed. */
export function chargesOf(object: KubeObject, now: number): Quantities {
  if (isKind(object, "Pod") && !isFinished(object) && now <= chargedUntil(object)) {
    return podCharges(reservedSpec(object));
  }
  const charges = countCharges(kindOf(object));
  if (isKind(object, "Service")) return new Map([...charges, ...serviceCharges(object)]);
  if (isKind(object, "PersistentVolumeClaim")) return new Map([...charges, ...claimCharges(object)]);
  if (isKind(object, "ResourceClaim")) return new Map([...charges, ...deviceCharges(object)]);
  return charges;
}

const countsByKind = new WeakMap<KindInfo, Quantities>();

/** One map serves a kind, so a tally sees at a glance that an update changes nothing. */
function countCharges(kind: KindInfo): Quantities {
  return entry(countsByKind, kind, () => {
    const names = [countName(kind), ...COUNTED_BY_PLURAL.includes(kind.id) ? [kind.plural] : []];
    return new Map(names.map((name) => [name, ONE]));
  });
}

/** A pod that is stuck Terminating, as on a lost node, is let off one more grace period after it was due to go. */
export function chargedUntil({ metadata }: Pod): number {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = metadata;
  return deletionTimestamp ? timeOf(deletionTimestamp) + deletionGracePeriodSeconds : Infinity;
}

const podCharges: (spec: PodSpec) => Quantities = sharedByReplicas((spec) => {
  const charges: Quantities = new Map([["count/pods", ONE], ["pods", ONE]]);
  for (const [resource, request] of podRequests(spec)) {
    const isStandard = COMPUTE_RESOURCES.includes(resource) || isHugePages(resource);
    if (isStandard) charges.set(resource, request);
    if (isStandard || isExtended(resource)) charges.set(`requests.${resource}`, request);
  }
  for (const [resource, limit] of podLimits(spec)) {
    if (COMPUTE_RESOURCES.includes(resource)) charges.set(`limits.${resource}`, limit);
  }
  return charges;
});

function serviceCharges({ spec = {} }: Service): Quantities {
  const { type, ports = [], allocateLoadBalancerNodePorts } = spec;
  const isBalanced = type === "LoadBalancer";
  const opensAll = type === "NodePort" || (isBalanced && allocateLoadBalancerNodePorts !== false);
  const opened = ports.filter(({ nodePort }) => opensAll || (isBalanced && nodePort));
  return new Map([
    ["services.loadbalancers", fromUnits(Number(isBalanced))],
    ["services.nodeports", fromUnits(opened.length)],
  ]);
}

function claimCharges(claim: PersistentVolumeClaim): Quantities {
  const asked = parseQuantity(claim.spec?.resources?.requests?.storage ?? 0);
  const storage = asked.nanos % ONE.nanos === 0n ? asked : fromUnits(toUnits(asked), asked.format);
  const charges: Quantities = new Map([["requests.storage", storage]]);
  const name = namedClass(claim);
  if (name) {
    charges.set(`${name}${OF_CLASS}persistentvolumeclaims`, ONE);
    charges.set(`${name}${OF_CLASS}requests.storage`, storage);
  }
  return charges;
}

/** A claim is charged the most that it could get, whether or not it has any device yet. */
function deviceCharges({ spec }: ResourceClaim): Quantities {
  const totals = new Map<string, number>();
  for (const request of requestsOf(spec)) {
    const most = new Map<string, number>();
    for (const { deviceClassName: name, allocationMode, count = 0 } of optionsOf(request)) {
      most.set(name, Math.max(most.get(name) ?? 0, allocationMode === "All" ? MAX_DEVICES_PER_CLAIM : count));
    }
    for (const [name, count] of most) totals.set(name, (totals.get(name) ?? 0) + count);
  }
  return new Map([...totals].map(([name, count]) => [name + DEVICES_OF_CLASS, fromUnits(count)]));
}

/** Whether Kubernetes itself keeps count under this name. It accepts others, and never enforces them. */
export const isTracked: (name: string) => boolean = remembering((name) => {
  const request = name.replace(/^requests\./, "");
  return COMPUTE_RESOURCES.includes(name.replace(/^(requests|limits)\./, "")) || isHugePages(request) ||
    (request !== name && isExtended(request)) ||
    CLAIM_RESOURCES.some((resource) => name === resource || name.endsWith(OF_CLASS + resource)) ||
    name.endsWith(DEVICES_OF_CLASS) ||
    ["pods", "services.loadbalancers", "services.nodeports"].includes(name) ||
    servedKinds().some((kind) => isCountedAs(name, kind));
});

function isCountedAs(name: string, kind: KindInfo): boolean {
  if (!kind.namespaced || ["Binding", "Event"].includes(kind.kind)) return false;
  return name === countName(kind) || (name === kind.plural && COUNTED_BY_PLURAL.includes(kind.id));
}
