/** What kube-scheduler checks in each plugin's arguments. */
import { isInt64 } from "../../api/matching/selectors.ts";
import type { NodeSelectorTerm } from "../../api/types.ts";
import type { Field } from "../../api/validation/field.ts";
import { labelValueProblems, qualifiedNameProblems } from "../../api/validation/names.ts";
import { type Args, secondsIn, showDuration } from "./format.ts";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

const CHECKS = new Map<string, (args: Args, field: Field) => void>([
  ["DefaultPreemption", checkPreemption],
  ["DynamicResources", checkDynamicResources],
  [
    "InterPodAffinity",
    (args, field) => upTo(100, args.hardPodAffinityWeight, field.at("hardPodAffinityWeight")),
  ],
  ["NodeAffinity", checkAddedAffinity],
  ["NodeResourcesBalancedAllocation", checkBalance],
  ["PodTopologySpread", checkSpread],
  ["VolumeBinding", checkVolumeBinding],
]);

/** Those of NodeResourcesFit are checked later, and only if it is enabled. */
export function checkArgs(plugin: string, args: Args, field: Field): void {
  CHECKS.get(plugin)?.(args, field);
}

function upTo(most: number, value: number | undefined, field: Field): void {
  if (value && (value < 0 || value > most)) field.invalid(value, `not in valid range [0, ${most}]`);
}

function checkPreemption(args: Args, field: Field): void {
  const { minCandidateNodesPercentage: percentage = 10, minCandidateNodesAbsolute: absolute = 100 } = args;
  const names = ["minCandidateNodesPercentage", "minCandidateNodesAbsolute"];
  upTo(100, percentage, field.at(names[0]));
  if (absolute < 0) field.at(names[1]).invalid(absolute, "not in valid range [0, inf)");
  if (percentage !== 0 || absolute !== 0) return;
  names.forEach((name, i) => field.at(name).invalid(0, `cannot be zero at the same time as ${names[1 - i]}`));
}

function checkDynamicResources({ filterTimeout = "0" }: Args, field: Field): void {
  const seconds = secondsIn(filterTimeout)!;
  if (seconds < 0) field.at("filterTimeout").invalid(showDuration(seconds), "must be zero or positive");
}

function checkBalance({ resources }: Args, field: Field): void {
  const seen = new Set<string>();
  field.at("resources").each(resources, ({ name = "", weight }, item) => {
    item.at("name").unique(name, seen);
    if (weight && weight !== 1) item.at("weight").invalid(weight, "must be 1");
  });
}

function checkVolumeBinding({ bindTimeoutSeconds: timeout = 0, shape }: Args, field: Field): void {
  if (timeout < 0) {
    field.at("bindTimeoutSeconds").invalid(
      timeout,
      "invalid BindTimeoutSeconds, should not be a negative value",
    );
  }
  if (!shape) return;
  field.at("shape").invalid(
    shape.map(({ utilization = 0, score = 0 }) => ({ Utilization: utilization, Score: score })),
    "unexpected field `shape`, remove it or turn on the feature gate StorageCapacityScoring",
  );
}

function checkSpread({ defaultingType, defaultConstraints = [] }: Args, field: Field): void {
  const type = defaultingType || "System";
  field.at("defaultingType").oneOf(type, ["System", "List"]);
  if (type === "System" && defaultConstraints.length > 0) {
    field.at("defaultingType").invalid(type, "when .defaultConstraints are not empty");
  }
  const seen = new Set<string>();
  field.at("defaultConstraints").each(defaultConstraints, (constraint, item) => {
    const { maxSkew = 0, topologyKey = "", whenUnsatisfiable = "", labelSelector } = constraint;
    if (maxSkew <= 0) item.at("maxSkew").invalid(maxSkew, "not in valid range (0, inf)");
    if (topologyKey) item.at("topologyKey").obeys(topologyKey, qualifiedNameProblems);
    else item.at("topologyKey").required("can not be empty");
    if (whenUnsatisfiable) {
      item.at("whenUnsatisfiable").oneOf(whenUnsatisfiable, ["DoNotSchedule", "ScheduleAnyway"]);
    } else item.at("whenUnsatisfiable").required("can not be empty");
    if (labelSelector) {
      item.at("labelSelector").forbidden(
        "constraint must not define a selector, as they deduced for each pod",
      );
    }
    item.unique(`{${topologyKey}, ${whenUnsatisfiable}}`, seen);
  });
}

function checkAddedAffinity({ addedAffinity = {} }: Args, field: Field): void {
  field.at(`addedAffinity.${REQUIRED}.nodeSelectorTerms`).each(
    addedAffinity[REQUIRED]?.nodeSelectorTerms,
    checkTerm,
  );
  field.at(`addedAffinity.${PREFERRED}`).each(
    addedAffinity[PREFERRED],
    ({ weight, preference = {} }, item) => {
      if (weight) checkTerm(preference, item);
    },
  );
}

/** The scheduler reads a term as a label selector, so its words are not the API server's. */
function checkTerm({ matchExpressions, matchFields }: NodeSelectorTerm, field: Field): void {
  field.at("matchExpressions").each(matchExpressions, ({ key = "", operator = "", values }, item) => {
    const operators = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
    if (!operators.includes(operator)) return item.at("operator").oneOf(operator, operators);
    item.at("key").obeys(key, (text) => joined(qualifiedNameProblems(text)));
    const [list, count] = [item.at("values"), values?.length ?? 0];
    if (operator.endsWith("In")) {
      if (count === 0) list.invalid(values, "for 'in', 'notin' operators, values set can't be empty");
    } else if (operator === "Gt" || operator === "Lt") {
      if (count !== 1) list.invalid(values, "for 'Gt', 'Lt' operators, exactly one value is required");
      list.eachObeys(
        values,
        (text) => isInt64(text) ? [] : ["for 'Gt', 'Lt' operators, the value must be an integer"],
      );
    } else if (count > 0) list.invalid(values, "values set must be empty for exists and does not exist");
    list.each(values, (value, at) => at.key(key).obeys(value, (text) => joined(labelValueProblems(text))));
  });
  field.at("matchFields").each(matchFields, ({ operator, values }, item) => {
    if (operator !== "In" && operator !== "NotIn") item.at("operator").oneOf(operator, ["In", "NotIn"]);
    else if (values?.length !== 1) item.at("values").invalid(values, "must have one element");
  });
}

const joined = (problems: string[]): string[] => problems.length > 0 ? [problems.join("; ")] : [];

export function checkFit(
  { ignoredResources, ignoredResourceGroups, scoringStrategy }: Args,
  field: Field,
): void {
  field.at("ignoredResources").eachObeys(ignoredResources, qualifiedNameProblems);
  field.at("ignoredResourceGroups").each(ignoredResourceGroups, (group, item) => {
    if (group.includes("/")) item.invalid(group, "resource group name can't contain '/'");
    item.obeys(group, qualifiedNameProblems);
  });
  if (!scoringStrategy) return;
  const { type, resources = [], requestedToCapacityRatio: curve } = scoringStrategy;
  const strategy = field.at("scoringStrategy");
  strategy.at("type").oneOf(type, ["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"]);
  strategy.at("resources").each([...resources], ({ name = "", weight = 1 }, item) => {
    if (weight < 0 || weight > 100) {
      item.at("weight").invalid(weight, `resource weight of ${name} not in valid range (0, 100]`);
    }
  });
  if (curve) checkShape([...curve.shape ?? []], strategy.at("shape"));
}

function checkShape(shape: NonNullable<Args["shape"]>, field: Field): void {
  if (shape.length === 0) field.required("at least one point must be specified");
  const steps = shape.map(({ utilization = 0 }) => utilization);
  const unsorted = steps.findIndex((step, i) => i > 0 && step <= steps[i - 1]);
  if (unsorted > 0) {
    field.at(unsorted).at("utilization").invalid(
      steps[unsorted],
      "values must be sorted in increasing order",
    );
  }
  field.each(shape, ({ utilization, score }, point) => {
    upTo(100, utilization, point.at("utilization"));
    upTo(10, score, point.at("score"));
  });
}
