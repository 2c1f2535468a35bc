/** HorizontalPodAutoscalers. */
import { equal } from "../../base/records.ts";
import type { HorizontalPodAutoscaler, Metric, MetricTarget, NamedObject, ScalingRules } from "../types.ts";
import type { Field } from "./field.ts";
import { dnsLabelProblems, pathSegmentProblems } from "./names.ts";
import { containerResourceProblems, nanosOf } from "./resources.ts";

type MetricSpec = Metric<{ target: MetricTarget }>;

const SOURCES = ["object", "external", "pods", "resource", "containerResource"] as const;
const TYPES = ["ContainerResource", "External", "Object", "Pods", "Resource"];

export function checkAutoscaler(
  { spec }: HorizontalPodAutoscaler,
  root: Field,
  old?: HorizontalPodAutoscaler,
): void {
  const field = root.at("spec");
  const { minReplicas = 1, maxReplicas = 0, metrics = [] } = spec;
  if (minReplicas < 1) field.at("minReplicas").invalid(minReplicas, "must be greater than or equal to 1");
  field.at("maxReplicas").positive(maxReplicas);
  if (maxReplicas < minReplicas) {
    field.at("maxReplicas").invalid(maxReplicas, "must be greater than or equal to `minReplicas`");
  }
  checkReference(spec.scaleTargetRef, field.at("scaleTargetRef"));
  checkTargetVersion(field.at("scaleTargetRef.apiVersion"), spec.scaleTargetRef, old?.spec.scaleTargetRef);
  field.at("metrics").each(metrics, checkMetric);
  if (minReplicas === 0 && !metrics.some(({ type }) => type === "Object" || type === "External")) {
    field.at("metrics").forbidden(
      "must specify at least one Object or External metric to support scaling to zero replicas",
    );
  }
  for (const direction of ["scaleUp", "scaleDown"] as const) {
    const rules = spec.behavior?.[direction];
    if (rules) checkRules(rules, field.at("behavior").at(direction));
  }
}

function checkReference(reference: NamedObject | undefined, field: Field): void {
  for (const part of ["kind", "name"] as const) {
    field.at(part).requiredAndObeys(reference?.[part], pathSegmentProblems);
  }
}

/** ReplicationController is the one kind that can be scaled and has no group. */
function checkTargetVersion(field: Field, target?: NamedObject, old?: NamedObject): void {
  const { apiVersion = "", kind } = target ?? {};
  if (old && equal(target, old)) return;
  const parts = apiVersion.split("/");
  if (parts.length > 2) field.invalid(apiVersion, `unexpected GroupVersion string: ${apiVersion}`);
  else if (kind !== "ReplicationController" && !(parts.length === 2 && parts[0])) {
    field.invalid(apiVersion, "apiVersion must specify API group");
  }
}

function checkMetric(metric: MetricSpec, field: Field): void {
  if (!metric.type) field.at("type").required("must specify a metric source type");
  field.at("type").oneOf(metric.type, TYPES);
  const given = SOURCES.filter((source) => metric[source]);
  if (given.length > 0) checkSource(metric, given[0], field.at(given[0]));
  const expected = SOURCES.find((source) => source[0].toUpperCase() + source.slice(1) === metric.type);
  if (expected && !metric[expected]) {
    field.at(expected).required("must populate information for the given metric source");
  }
  if (given.length < 2) return;
  for (const source of given) {
    if (source !== expected) field.at(source).forbidden("must populate the given metric source only");
  }
}

function checkSource(metric: MetricSpec, kind: typeof SOURCES[number], field: Field): void {
  const target = metric[kind]?.target ?? { type: "" };
  const { value, averageValue, averageUtilization } = target;
  const ofTarget = field.at("target");
  if (kind === "resource" || kind === "containerResource") {
    const name = metric[kind]?.name;
    if (!name) field.at("name").required("must specify a resource name");
    if (kind === "containerResource") {
      if (name) field.at("name").obeys(name, containerResourceProblems);
      if (metric[kind]?.container) field.at("container").obeys(metric[kind].container, dnsLabelProblems);
      else field.at("container").required("must specify a container");
    }
    checkTarget(target, ofTarget);
    if (averageUtilization === undefined && !averageValue) {
      ofTarget.at("averageUtilization").required(
        "must set either a target raw value or a target utilization",
      );
    } else if (averageUtilization !== undefined && averageValue) {
      ofTarget.at("averageValue").forbidden("may not set both a target raw value and a target utilization");
    }
    return;
  }
  if (kind === "object") checkReference(metric.object?.describedObject, field.at("describedObject"));
  if (!metric[kind]?.metric?.name) field.at("metric.name").required("must specify a metric name");
  checkTarget(target, ofTarget);
  if (kind === "external" && value && averageValue) {
    ofTarget.at("value").forbidden("may not set both a target value for metric and a per-pod target");
  }
  if (!averageValue && (kind === "pods" || !value)) {
    ofTarget.at("averageValue").required(MISSING_TARGET[kind]);
  }
}

const MISSING_TARGET = {
  pods: "must specify a positive target averageValue",
  object: "must set either a target value or averageValue",
  external: "must set either a target value for metric or a per-pod target",
};

function checkTarget(target: MetricTarget, field: Field): void {
  if (!target.type) field.at("type").required("must specify a metric target type");
  if (!["Utilization", "Value", "AverageValue"].includes(target.type)) {
    field.at("type").invalid(target.type ?? "", "must be either Utilization, Value, or AverageValue");
  }
  for (const name of ["value", "averageValue"] as const) {
    if (target[name] && nanosOf(target[name]) <= 0n) field.at(name).invalid(target[name], "must be positive");
  }
  field.at("averageUtilization").positive(target.averageUtilization);
}

function checkRules(rules: ScalingRules, field: Field): void {
  const { stabilizationWindowSeconds: window = 0, selectPolicy, policies } = rules;
  const ofWindow = field.at("stabilizationWindowSeconds");
  if (window < 0) ofWindow.invalid(window, "must be greater than or equal to zero");
  ofWindow.atMost(window, 3600);
  field.at("selectPolicy").optionalOneOf(selectPolicy, "Disabled", "Max", "Min");
  if (policies?.length === 0) field.at("policies").required("must specify at least one Policy");
  field.at("policies").each(policies, ({ type, value = 0, periodSeconds = 0 }, item) => {
    item.at("type").oneOf(type, ["Percent", "Pods"]);
    item.at("value").positive(value, "zero");
    item.at("periodSeconds").positive(periodSeconds, "zero");
    item.at("periodSeconds").atMost(periodSeconds, 1800);
  });
}
