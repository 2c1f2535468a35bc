/** How much a pod asks for, once its containers, init containers, sidecars and overhead are added up. */
import { own, remembering } from "../base/records.ts";
import {
  addQuantities,
  formatQuantity,
  fromMillis,
  fromUnits,
  parseQuantity,
  type Quantity,
  toMillis,
  toUnits,
  ZERO,
} from "./quantity.ts";
import type { Container, PodSpec, ResourceList } from "./types.ts";

/** Exact quantities by resource name. */
export type Quantities = Map<string, Quantity>;

/** Amounts by resource name, as the scheduler counts: millicores for cpu, whole units for the rest. */
export type Amounts = ReadonlyMap<string, number>;

/** The resources that every node has, and any container may ask for. */
export const COMPUTE_RESOURCES = ["cpu", "memory", "ephemeral-storage"];

export const isHugePages = (resource: string): boolean => resource.startsWith("hugepages-");

/** A resource that some vendor defines, such as `nvidia.com/gpu`. */
export const isExtended = (resource: string): boolean =>
  resource.includes("/") && !resource.includes("kubernetes.io/") && !resource.startsWith("requests.");

/** The resources that `spec.resources` may set for the pod as a whole. */
export const isPodLevel = (resource: string): boolean =>
  resource === "cpu" || resource === "memory" || isHugePages(resource);

/** An init container that keeps running beside the others. */
export const isSidecar = (initContainer: Container): boolean => initContainer.restartPolicy === "Always";

export function quantitiesOf(list: ResourceList | undefined): Quantities {
  const quantities: Quantities = new Map();
  for (const resource in list) quantities.set(resource, parseQuantity(list[resource]));
  return quantities;
}

export function toResourceList(quantities: Quantities): ResourceList {
  return Object.fromEntries(
    [...quantities].map(([resource, quantity]) => [resource, formatQuantity(quantity)]),
  );
}

export function addInto(total: Quantities, more: Quantities): Quantities {
  for (const [resource, quantity] of more) {
    const sum = total.get(resource);
    total.set(resource, sum ? addQuantities(sum, quantity) : quantity);
  }
  return total;
}

function raiseTo(total: Quantities, floor: Quantities): void {
  for (const [resource, quantity] of floor) {
    if (!total.has(resource) || quantity.nanos > total.get(resource)!.nanos) total.set(resource, quantity);
  }
}

/**
 * The most that the containers need at one time. Init containers run one by one, each beside the
 * sidecars that started before it; then all the sidecars run beside the main containers.
 * `fallback` stands in for what a container leaves out.
 */
export function containerTotals(
  spec: PodSpec,
  side: "requests" | "limits",
  fallback?: ResourceList,
): Quantities {
  const needs = (container: Container): Quantities =>
    quantitiesOf(fallback ? { ...fallback, ...container.resources?.[side] } : container.resources?.[side]);
  const total: Quantities = new Map();
  for (const container of spec.containers) addInto(total, needs(container));
  const sidecars: Quantities = new Map();
  const startup: Quantities = new Map();
  for (const container of spec.initContainers ?? []) {
    if (isSidecar(container)) {
      addInto(total, needs(container));
      raiseTo(startup, addInto(sidecars, needs(container)));
    } else raiseTo(startup, addInto(needs(container), sidecars));
  }
  raiseTo(total, startup);
  return total;
}

function podTotals(spec: PodSpec, side: "requests" | "limits", fallback?: ResourceList): Quantities {
  const total = containerTotals(spec, side, fallback);
  if (!spec.resources) return total;
  for (const [resource, quantity] of quantitiesOf(spec.resources[side])) {
    if (isPodLevel(resource)) total.set(resource, quantity);
  }
  return total;
}

/** What the pod reserves on a node, overhead included. */
export function podRequests(spec: PodSpec, fallback?: ResourceList): Quantities {
  return addInto(podTotals(spec, "requests", fallback), quantitiesOf(spec.overhead));
}

/** The pod's limits. Overhead counts only where there is a limit to add it to. */
export function podLimits(spec: PodSpec): Quantities {
  const total = podTotals(spec, "limits");
  const limited = [...quantitiesOf(spec.overhead)].filter(([name]) => (total.get(name) ?? ZERO).nanos !== 0n);
  return addInto(total, new Map(limited));
}

export function toAmount(resource: string, quantity: Quantity): number {
  return resource === "cpu" ? toMillis(quantity) : toUnits(quantity);
}

const millisIn = remembering((text) => toMillis(parseQuantity(text)));
const unitsIn = remembering((text) => toUnits(parseQuantity(text)));

/** The amount of one resource in a list; 0 when the list leaves it out. */
export function amountIn(list: ResourceList | undefined, resource: string): number {
  const text = own(list, resource);
  return text === undefined ? 0 : (resource === "cpu" ? millisIn : unitsIn)(String(text));
}

/** The amount of every resource in a list. */
export function amountsIn(list: ResourceList | undefined): Amounts {
  const amounts = new Map<string, number>();
  for (const resource in list) amounts.set(resource, amountIn(list, resource));
  return amounts;
}

export function toAmounts(quantities: Quantities): Amounts {
  const amounts = new Map<string, number>();
  quantities.forEach((quantity, resource) => amounts.set(resource, toAmount(resource, quantity)));
  return amounts;
}

/** An amount as a manifest would give it: `250m`, `64Mi`, `2`. */
export function formatAmount(resource: string, amount: number): string {
  if (resource === "cpu") return formatQuantity(fromMillis(amount));
  const isBytes = resource === "memory" || resource.endsWith("storage") || isHugePages(resource);
  return formatQuantity(fromUnits(amount, isBytes && amount % 1024 === 0 ? "binary" : "decimal"));
}

/** What has been worked out about one list of containers, with the other resources of the spec that it was for. */
interface Dossier extends Pick<PodSpec, "containers" | "initContainers" | "resources" | "overhead"> {
  results: unknown[];
}

const dossiers = new WeakMap<Container[], Dossier>();
let latest: Dossier | undefined;
let slots = 0;

function dossierOf({ containers, initContainers, resources, overhead }: PodSpec): Dossier {
  if (latest?.containers !== containers) latest = dossiers.get(containers);
  if (
    !latest || latest.initContainers !== initContainers || latest.resources !== resources ||
    latest.overhead !== overhead
  ) {
    dossiers.set(
      containers,
      latest = { containers, initContainers, resources, overhead, results: new Array(slots) },
    );
  }
  return latest;
}

/** Remembers a function of a pod's resources. Replicas share their containers, so they share the result. */
export function sharedByReplicas<T>(compute: (spec: PodSpec) => T): (spec: PodSpec) => T {
  const slot = slots++;
  return (spec) => (dossierOf(spec).results[slot] ??= compute(spec)) as T;
}

/** `podRequests`, as amounts. */
export const requestedAmounts: (spec: PodSpec) => Amounts = sharedByReplicas((spec) => {
  const { containers, initContainers, resources, overhead } = spec;
  const hasNothingToAdd = containers.length === 1 && !initContainers && !resources && !overhead;
  return hasNothingToAdd ? amountsIn(containers[0].resources?.requests) : toAmounts(podRequests(spec));
});
