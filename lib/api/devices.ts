/** ResourceClaims: what they ask for, and which of them a pod uses. */
import { controllerOf, isKind, keyOf } from "./metadata.ts";
import type {
  DeviceRequest,
  DeviceSelector,
  DeviceWish,
  KubeObject,
  Objects,
  Pod,
  ResourceClaim,
  ResourceClaimSpec,
} from "./types.ts";

/** The most devices that one claim can hold. */
export const MAX_DEVICES_PER_CLAIM = 32;

/** Keeps an allocated claim until its devices have been taken back. */
export const ALLOCATION_FINALIZER = "resource.kubernetes.io/delete-protection";

/** On a claim that was made from a template: its name in the pod's `resourceClaims`. */
export const POD_CLAIM_NAME = "resource.kubernetes.io/pod-claim-name";

/** One way to meet a request. An alternative is named `request/alternative`. */
export interface Option extends DeviceWish {
  name: string;
}

export function optionsOf({ name, exactly, firstAvailable = [] }: DeviceRequest): Option[] {
  return exactly
    ? [{ ...exactly, name }]
    : firstAvailable.map((each) => ({ ...each, name: `${name}/${each.name}` }));
}

export const requestsOf = (spec: ResourceClaimSpec | undefined): DeviceRequest[] =>
  spec?.devices?.requests ?? [];

/** What a claim, or a template's claims, ask for, and where that stands in the object. */
export function claimSpecIn(object: KubeObject): { spec?: ResourceClaimSpec; path?: string } {
  if (isKind(object, "ResourceClaim")) return { spec: object.spec, path: "spec" };
  return isKind(object, "ResourceClaimTemplate") ? { spec: object.spec?.spec, path: "spec.spec" } : {};
}

/** Every CEL expression of a class, a claim or a template. */
export function selectorsIn(object: KubeObject): { expression: string; path: string }[] {
  const within = (path: string, owner?: { selectors?: DeviceSelector[] }) =>
    (owner?.selectors ?? []).flatMap(({ cel }, i) =>
      cel ? [{ expression: cel.expression ?? "", path: `${path}.selectors[${i}].cel.expression` }] : []
    );
  if (isKind(object, "DeviceClass")) return within("spec", object.spec);
  const { spec, path } = claimSpecIn(object);
  return requestsOf(spec).flatMap(({ exactly, firstAvailable = [] }, i) => [
    ...firstAvailable.flatMap((each, j) =>
      within(`${path}.devices.requests[${i}].firstAvailable[${j}]`, each)
    ),
    ...within(`${path}.devices.requests[${i}].exactly`, exactly),
  ]);
}

/** Whether a constraint's or a setting's list of requests takes in an option. An empty list takes in all. */
export function covers(requests: string[] | undefined, option: string): boolean {
  return !requests?.length || requests.includes(option) || requests.includes(option.split("/")[0]);
}

/** One entry of a pod's `resourceClaims`. */
export interface ClaimUse {
  /** The pod's name for it. */
  entry: string;
  template?: string;
  /** Absent until the claim of a template has been made. */
  name?: string;
}

/** An entry whose status names no claim needs none, and is left out. */
export function claimUsesOf({ spec, status }: Pod): ClaimUse[] {
  return (spec.resourceClaims ?? []).flatMap((use): ClaimUse[] => {
    const { name: entry, resourceClaimName: name, resourceClaimTemplateName: template } = use;
    if (name !== undefined) return [{ entry, name }];
    const made = status?.resourceClaimStatuses?.find((each) => each.name === entry);
    return made && !made.resourceClaimName ? [] : [{ entry, template, name: made?.resourceClaimName }];
  });
}

export function claimFor(pod: Pod, { name }: ClaimUse, objects: Objects): ResourceClaim | undefined {
  return name === undefined ? undefined : objects.get("ResourceClaim", pod.metadata.namespace, name);
}

/** Those that exist, each once. */
export function resourceClaimsOf(pod: Pod, objects: Objects): ResourceClaim[] {
  return [...new Set(claimUsesOf(pod).flatMap((use) => claimFor(pod, use, objects) ?? []))];
}

/** In Kubernetes' words: a claim from a template serves only the pod that it was made for. */
export function whyNotOwn(pod: Pod, { template }: ClaimUse, claim: ResourceClaim): string | undefined {
  if (template === undefined || controllerOf(claim)?.uid === pod.metadata.uid) return undefined;
  return `ResourceClaim ${keyOf(claim)} was not created for pod ${keyOf(pod)} (pod is not owner)`;
}

export function isReservedFor({ status }: ResourceClaim, { metadata }: Pod): boolean {
  return status?.reservedFor?.some(({ uid }) => uid === metadata.uid) ?? false;
}

export const deviceId = (driver: string, pool: string, device: string): string =>
  `${driver}/${pool}/${device}`;

/** The devices that a claim keeps from others. */
export function devicesHeldBy(claim: ResourceClaim | undefined): string[] {
  return (claim?.status?.allocation?.devices?.results ?? []).filter(({ adminAccess }) => !adminAccess)
    .map(({ driver, pool, device }) => deviceId(driver, pool, device));
}
