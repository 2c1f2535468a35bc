/** Resource names and amounts: of containers, and of the pod as a whole. */
import { InputError, orFault } from "../../base/errors.ts";
import { own } from "../../base/records.ts";
import { formatQuantity, parseQuantity, toMillis, toUnits } from "../quantity.ts";
import { COMPUTE_RESOURCES, containerTotals, isExtended, isHugePages, isPodLevel } from "../resources.ts";
import type { PodSpec, ResourceRequirements } from "../types.ts";
import type { Field } from "./field.ts";
import { qualifiedNameProblems } from "./names.ts";

const COUNTED = [
  "pods",
  "resourcequotas",
  "services",
  "replicationcontrollers",
  "secrets",
  "configmaps",
  "persistentvolumeclaims",
  "services.nodeports",
  "services.loadbalancers",
];
const IN_QUOTAS = [
  ...COMPUTE_RESOURCES.flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
  "requests.storage",
  ...COUNTED,
];

export const nanosOf = (text: string): bigint => parseQuantity(text).nanos;

export const isStandardInQuotas = (name: string): boolean =>
  IN_QUOTAS.includes(name) || isHugePages(name) || name.startsWith("requests.hugepages-");

/** Whether a request may be lower than its limit. */
export const canOvercommit = (name: string): boolean => !isHugePages(name) && isNative(name);

const isNative = (name: string): boolean => !name.includes("/") || name.includes("kubernetes.io/");

const isValidExtended = (name: string): boolean =>
  isExtended(name) && qualifiedNameProblems(`requests.${name}`).length === 0;

export function resourceNameProblems(name: string): string[] {
  const problems = qualifiedNameProblems(name);
  if (problems.length > 0 || name.includes("/") || name === "storage" || isStandardInQuotas(name)) {
    return problems;
  }
  return ["must be a standard resource type or fully qualified"];
}

export function containerResourceProblems(name: string): string[] {
  if (COMPUTE_RESOURCES.includes(name)) return [];
  const problems = resourceNameProblems(name);
  if (!name.includes("/") && !isHugePages(name)) problems.push("must be a standard resource for containers");
  if (!isNative(name) && !isValidExtended(name)) {
    problems.push("doesn't follow extended resource name standard");
  }
  return problems;
}

export function checkAmount(name: string, amount: string, field: Field): void {
  if (nanosOf(amount) < 0n) field.invalid(amount, "must be greater than or equal to 0");
  if ((COUNTED.includes(name) || isValidExtended(name)) && isFractional(amount)) {
    field.invalid(amount, "must be an integer");
  }
}

export function isFractional(amount: string): boolean {
  const quantity = parseQuantity(amount);
  return quantity.nanos % 1_000_000_000n !== 0n && toMillis(quantity) % 1000 !== 0;
}

function checkPages(name: string, amount: string, field: Field): void {
  if (!isHugePages(name)) return;
  const size = name.slice("hugepages-".length);
  const page = orFault(() => parseQuantity(size));
  const isSound = !(page instanceof InputError) && page.nanos > 0n && !isFractional(size);
  if (isSound && toUnits(parseQuantity(amount)) % toUnits(page) === 0) return;
  field.invalid(amount, `${amount} is not positive integer multiple of ${name}`);
}

export function checkRequirements(
  { requests = {}, limits = {} }: ResourceRequirements,
  field: Field,
  checkName = (name: string, place: Field): void => place.obeys(name, containerResourceProblems),
): void {
  const names: string[] = [];
  for (const side of ["limits", "requests"]) {
    const list = side === "limits" ? limits : requests;
    for (const name of Object.keys(list)) {
      const place = field.at(side).key(name);
      checkName(name, place);
      checkAmount(name, list[name], place);
      if (side === "requests") checkAgainstLimit(name, list[name], own(limits, name), field);
      checkPages(name, list[name], place);
      names.push(name);
    }
  }
  if (names.some(isHugePages) && !names.includes("cpu") && !names.includes("memory")) {
    field.forbidden("HugePages require cpu or memory");
  }
}

function checkAgainstLimit(name: string, request: string, limit: string | undefined, field: Field): void {
  if (limit === undefined) {
    if (!canOvercommit(name)) {
      field.at("limits").required("Limit must be set for non overcommitable resources");
    }
  } else if (!canOvercommit(name) && nanosOf(request) !== nanosOf(limit)) {
    field.at("requests").invalid(request, `must be equal to ${name} limit of ${limit}`);
  } else if (nanosOf(request) > nanosOf(limit)) {
    field.at("requests").invalid(request, `must be less than or equal to ${name} limit of ${limit}`);
  }
}

/** `spec.resources` must be able to hold what the containers ask for. */
export function checkPodResources(spec: PodSpec, field: Field): void {
  const { resources } = spec;
  if (resources === undefined) return;
  if (spec.os?.name === "windows") return field.forbidden("may not be set for a windows pod");
  if ("claims" in resources) field.at("claims").forbidden("claims may not be set for Resources at pod-level");
  checkRequirements(resources, field, (name, place) => {
    if (resourceNameProblems(name).length > 0) place.obeys(name, resourceNameProblems);
    else if (!isPodLevel(name)) place.oneOf(name, ["cpu", "hugepages-", "memory"]);
  });
  if (!spec.containers) return;
  for (const side of ["requests", "limits"] as const) {
    for (const [name, total] of containerTotals(spec, side)) {
      const whole = own(resources[side], name);
      // Containers' limits may add up to more than the pod's, except for huge pages.
      if (whole === undefined || total.nanos <= nanosOf(whole) || side === "limits" && !isHugePages(name)) {
        continue;
      }
      field.at(side).key(name).invalid(
        whole,
        `must be greater than or equal to aggregate container ${side} of ${formatQuantity(total)}`,
      );
    }
  }
  field.at("containers").each(spec.containers, (container, item) => {
    for (const [name, limit] of Object.entries(container.resources?.limits ?? {})) {
      const whole = own(resources.limits, name);
      if (whole === undefined || nanosOf(limit) <= nanosOf(whole)) continue;
      item.key(name).at("limits").invalid(limit, `must be less than or equal to pod limits of ${whole}`);
    }
  });
}
