/** The objects that set rules for pods: PriorityClass, PodDisruptionBudget, LimitRange, ResourceQuota. */
import { equal, own } from "../../base/records.ts";
import { CRITICAL_PRIORITY } from "../pods.ts";
import type {
  LimitRange,
  LimitRangeItem,
  PodDisruptionBudget,
  PriorityClass,
  ResourceQuota,
} from "../types.ts";
import type { Field } from "./field.ts";
import { BAD_OPERATOR, checkLabelSelector } from "./metadata.ts";
import { qualifiedNameProblems } from "./names.ts";
import { checkPreemptionPolicy } from "./pod.ts";
import {
  canOvercommit,
  checkAmount,
  containerResourceProblems,
  isStandardInQuotas,
  nanosOf,
  resourceNameProblems,
} from "./resources.ts";
import { asStruct } from "./structs.ts";
import { checkAtMostAll, checkCountOrPercent } from "./workloads.ts";

const SYSTEM_PRIORITIES = new Map([
  ["system-node-critical", CRITICAL_PRIORITY + 1000],
  ["system-cluster-critical", CRITICAL_PRIORITY],
]);
const HIGHEST_USER_PRIORITY = 1_000_000_000;

export function checkPriorityClass(priorityClass: PriorityClass, root: Field, old?: PriorityClass): void {
  const { metadata: { name }, value = 0, preemptionPolicy } = priorityClass;
  if (old) {
    if (value !== (old.value ?? 0)) root.at("value").forbidden("may not be changed in an update.");
    return root.at("preemptionPolicy").immutable(preemptionPolicy, old.preemptionPolicy);
  }
  const fixed = SYSTEM_PRIORITIES.get(name);
  if (name.startsWith("system-") && value !== fixed) {
    const why = fixed
      ? `value of ${name} PriorityClass must be ${fixed}`
      : `${name} is not a known system priority class`;
    root.at("metadata.name").forbidden(
      `priority class names with 'system-' prefix are reserved for system use only. error: ${why}`,
    );
  } else if (!fixed && value > HIGHEST_USER_PRIORITY) {
    root.at("value").forbidden(
      `maximum allowed value of a user defined priority is ${HIGHEST_USER_PRIORITY}`,
    );
  }
  checkPreemptionPolicy(preemptionPolicy, root.at("preemptionPolicy"));
}

export function checkBudget({ spec = {} }: PodDisruptionBudget, root: Field): void {
  const field = root.at("spec");
  if (spec.minAvailable !== undefined && spec.maxUnavailable !== undefined) {
    field.invalid(asStruct(spec, "BudgetSpec"), "minAvailable and maxUnavailable cannot be both set");
  }
  for (const name of ["minAvailable", "maxUnavailable"] as const) {
    checkCountOrPercent(spec[name], field.at(name));
    checkAtMostAll(spec[name], field.at(name));
  }
  checkLabelSelector(spec.selector, field.at("selector"));
  const policy = spec.unhealthyPodEvictionPolicy;
  field.at("unhealthyPodEvictionPolicy").optionalOneOf(policy, "AlwaysAllow", "IfHealthyBudget");
}

const BOUNDS = ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"] as const;
type Bound = typeof BOUNDS[number];

/** Each row: a bound and its name, one that it may not exceed and its name, the field blamed, and the one quoted. */
const ORDERINGS: [Bound, string, Bound, string, Bound, Bound][] = [
  ["min", "min", "max", "max", "min", "min"],
  ["min", "min", "defaultRequest", "default request", "defaultRequest", "defaultRequest"],
  ["defaultRequest", "default request", "max", "max", "defaultRequest", "defaultRequest"],
  ["defaultRequest", "default request", "default", "default limit", "defaultRequest", "defaultRequest"],
  ["min", "min", "default", "default", "default", "min"],
  ["default", "default", "max", "max", "default", "max"],
];

function limitTypeProblems(type: string): string[] {
  const problems = qualifiedNameProblems(type);
  const isKnown = type.includes("/") || ["Pod", "Container", "PersistentVolumeClaim"].includes(type);
  return problems.length > 0 || isKnown ? problems : ["must be a standard limit type or fully qualified"];
}

export function checkLimitRange({ spec }: LimitRange, root: Field): void {
  const types = new Set<string>();
  root.at("spec.limits").each(spec?.limits, (limit, item) => {
    item.at("type").obeys(limit.type, limitTypeProblems);
    item.at("type").unique(limit.type ?? "", types);
    const nameRule = limit.type === "Pod" || limit.type === "Container"
      ? containerResourceProblems
      : resourceNameProblems;
    const allowed: LimitRangeItem = { type: limit.type };
    for (const bound of BOUNDS) {
      const names = Object.keys(limit[bound] ?? {});
      if (limit.type === "Pod" && bound.startsWith("default") && names.length > 0) {
        item.at(bound).forbidden("may not be specified when `type` is 'Pod'");
        continue;
      }
      for (const name of names) item.at(bound).key(name).obeys(name, nameRule);
      allowed[bound] = limit[bound];
    }
    if (limit.type === "PersistentVolumeClaim" && !limit.min?.storage && !limit.max?.storage) {
      item.at("limits").required(
        "either minimum or maximum storage value is required, but neither was provided",
      );
    }
    for (const name of new Set(BOUNDS.flatMap((bound) => Object.keys(allowed[bound] ?? {})))) {
      checkBounds(allowed, name, item);
    }
  });
}

function checkBounds(limit: LimitRangeItem, name: string, field: Field): void {
  const valueOf = (bound: Bound): string | undefined => own(limit[bound], name);
  for (const [lower, lowerName, upper, upperName, blamed, quoted] of ORDERINGS) {
    const [low, high] = [valueOf(lower), valueOf(upper)];
    if (!low || !high || nanosOf(low) <= nanosOf(high)) continue;
    field.at(blamed).key(name).invalid(
      valueOf(quoted),
      `${lowerName} value ${low} is greater than ${upperName} value ${high}`,
    );
  }
  const [max, min, byDefault, request, ratio] = BOUNDS.map(valueOf);
  const ofRatio = field.at("maxLimitRequestRatio").key(name);
  if (ratio && nanosOf(ratio) < nanosOf("1")) ofRatio.invalid(ratio, `ratio ${ratio} is less than 1`);
  if (ratio && min && max) {
    const widest = Number(nanosOf(max)) / Number(nanosOf(min));
    if (Number(nanosOf(ratio)) / 1e9 > widest) {
      ofRatio.invalid(ratio, `ratio ${ratio} is greater than max/min = ${widest.toFixed(6)}`);
    }
  }
  if (!canOvercommit(name) && byDefault && request && nanosOf(byDefault) !== nanosOf(request)) {
    field.at("defaultRequest").key(name).invalid(
      request,
      `default value ${byDefault} must equal to defaultRequest value ${request} in ${name}`,
    );
  }
}

const POD_RESOURCES = [
  "pods",
  ...["cpu", "memory"].flatMap((name) => [name, `requests.${name}`, `limits.${name}`]),
];

/** The standard resources that a quota of each scope may limit. */
const SCOPES = new Map([
  ["Terminating", POD_RESOURCES],
  ["NotTerminating", POD_RESOURCES],
  ["BestEffort", ["pods"]],
  ["NotBestEffort", POD_RESOURCES],
  ["CrossNamespacePodAffinity", POD_RESOURCES],
  ["PriorityClass", POD_RESOURCES],
  ["VolumeAttributesClass", ["persistentvolumeclaims", "requests.storage"]],
]);
const VALUELESS_SCOPES = [...SCOPES.keys()].filter((scope) => !scope.endsWith("Class"));
const MISAPPLIED = "unsupported scope applied to resource";

const conflict = (scopes: string[]): boolean =>
  scopes.some((scope) => SCOPES.has(`Not${scope}`) && scopes.includes(`Not${scope}`));

export function checkQuota({ spec = {} }: ResourceQuota, root: Field, old?: ResourceQuota): void {
  const { hard = {}, scopes = [], scopeSelector } = spec;
  for (const [name, amount] of Object.entries(hard)) {
    const place = root.at("spec.hard").key(name);
    place.obeys(name, resourceNameProblems);
    if (!name.includes("/") && !isStandardInQuotas(name)) {
      place.invalid(name, "must be a standard resource for quota");
    }
    checkAmount(name, amount, place);
  }
  const isMisapplied = (scope: string): boolean =>
    Object.keys(hard).some((name) => isStandardInQuotas(name) && SCOPES.get(scope)?.includes(name) === false);
  const ofScopes = root.at("spec.scopes");
  for (const scope of scopes) {
    if (!SCOPES.has(scope)) ofScopes.invalid(scopes, "unsupported scope");
    if (isMisapplied(scope)) ofScopes.invalid(scopes, MISAPPLIED);
  }
  if (conflict(scopes)) ofScopes.invalid(scopes, "conflicting scopes");

  const field = root.at("spec.scopeSelector.matchExpressions");
  const expressions = scopeSelector?.matchExpressions ?? [];
  for (const { scopeName = "", operator = "", values } of expressions) {
    if (!SCOPES.has(scopeName)) field.at("scopeName").invalid(scopeName, "unsupported scope");
    if (isMisapplied(scopeName)) field.invalid(asStruct(scopeSelector, "ScopeSelector"), MISAPPLIED);
    checkScopeOperator(scopeName, operator, values, field);
  }
  if (conflict(expressions.map(({ scopeName }) => scopeName))) {
    field.invalid(spec.scopes, "conflicting scopes");
  }
  if (old && !equal([...new Set(scopes)].sort(), [...new Set(old.spec?.scopes)].sort())) {
    ofScopes.invalid(spec.scopes, "field is immutable");
  }
}

function checkScopeOperator(scope: string, operator: string, values: string[] = [], field: Field): void {
  if (VALUELESS_SCOPES.includes(scope) && operator !== "Exists") {
    const names = VALUELESS_SCOPES.map((name) => `ResourceQuotaScope${name}`);
    field.at("operator").invalid(
      operator,
      `must be 'Exists' when scope is any of ${names.slice(0, -1).join(", ")} or ${names.at(-1)}`,
    );
  }
  if (operator === "In" || operator === "NotIn") {
    if (values.length === 0) {
      field.at("values").required(
        "must be at least one value when `operator` is 'In' or 'NotIn' for scope selector",
      );
    }
  } else if (operator !== "Exists" && operator !== "DoesNotExist") {
    field.at("operator").invalid(operator, BAD_OPERATOR);
  } else if (values.length > 0) {
    field.at("values").invalid(
      values,
      "must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector",
    );
  }
}
