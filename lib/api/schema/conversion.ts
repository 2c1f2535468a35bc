/**
 * The two versions of a HorizontalPodAutoscaler. It is stored as autoscaling/v2. Version 1 has fields for CPU
 * utilization alone, and carries the rest in annotations.
 */
import { PodlabError } from "../../base/errors.ts";
import { asFields, type Fields, isRecord, own, without } from "../../base/records.ts";
import { decodeObject } from "../decode/decode.ts";
import type {
  HorizontalPodAutoscaler,
  KubeObject,
  Labels,
  MetricName,
  MetricValue,
  NamedObject,
  ScalingRules,
} from "../types.ts";
import { eventInVersion } from "./event_versions.ts";

const [V1, V2] = ["autoscaling/v1", "autoscaling/v2"];
const KIND = "HorizontalPodAutoscaler";
const PREFIX = "autoscaling.alpha.kubernetes.io/";
const CARRIERS = ["metrics", "current-metrics", "behavior", "conditions"].map((name) => PREFIX + name);

/** A metric has a target in a spec, and a current value in a status. */
type Reading = "target" | "current";

type Source = Partial<Record<Reading, MetricValue>> & {
  name?: string;
  container?: string;
  metric?: MetricName;
  describedObject?: NamedObject;
};

const SOURCES = ["object", "pods", "resource", "containerResource", "external"] as const;
type AnyMetric = { type: string } & Partial<Record<typeof SOURCES[number], Source>>;

/** The object as a client that asks for `apiVersion` sees it. Only an Event has two versions besides. */
export function inVersion(object: KubeObject, apiVersion: string): KubeObject {
  if (object.kind !== KIND) return object.kind === "Event" ? eventInVersion(object, apiVersion) : object;
  if (object.apiVersion === V2 && apiVersion === V1) return toV1(object as HorizontalPodAutoscaler);
  return object.apiVersion === V1 && apiVersion === V2 ? toV2(object) : object;
}

export function asStored(object: KubeObject): KubeObject {
  return inVersion(object, object.kind === "Event" ? "v1" : V2);
}

function toV1({ kind, metadata, spec, status = {} }: HorizontalPodAutoscaler): KubeObject {
  const { metrics = [], behavior, ...common } = spec;
  const { currentMetrics, conditions = [], ...counts } = status;
  const isGiven = (percent?: number): boolean => percent !== undefined;
  const cpuOf = ({ resource }: AnyMetric, reading: Reading): number | undefined =>
    resource?.name === "cpu" ? resource[reading]?.averageUtilization : undefined;
  const carried = [
    metrics.filter((each) => cpuOf(each, "target") === undefined).map((each) => metricToV1(each, "target")),
    (currentMetrics ?? []).map((each) => metricToV1(each, "current")),
    behavior ? { ScaleUp: rulesToV1(behavior.scaleUp), ScaleDown: rulesToV1(behavior.scaleDown) } : [],
    conditions.map(({ type, status, lastTransitionTime, reason, message }) => (
      { type, status, lastTransitionTime, reason, message }
    )),
  ].map((value, i) => [CARRIERS[i], JSON.stringify(value)]).filter(([, text]) => text !== "[]");
  const annotations = { ...metadata.annotations, ...Object.fromEntries(carried) };
  const target = metrics.map((each) => cpuOf(each, "target")).find(isGiven);
  const current = currentMetrics?.map((each) => cpuOf(each, "current")).findLast(isGiven);
  return {
    apiVersion: V1,
    kind,
    metadata: { ...metadata, ...carried.length > 0 && { annotations } },
    spec: { ...common, ...target !== undefined && { targetCPUUtilizationPercentage: target } },
    status: {
      currentReplicas: 0,
      desiredReplicas: 0,
      ...counts,
      ...current !== undefined && { currentCPUUtilizationPercentage: current },
    },
  };
}

/** The fields are in the order in which Kubernetes writes them. JSON leaves out those that are undefined. */
function metricToV1(whole: AnyMetric, reading: Reading): Fields {
  const key = SOURCES.find((source) => whole[source]);
  if (!key) return { type: whole.type };
  const { name, container, metric, describedObject: about, [reading]: values = {} } = whole[key]!;
  const [isObject, isExternal] = [key === "object", key === "external"];
  const zeroIf = (always: boolean): string | undefined => always ? "0" : undefined;
  return {
    type: whole.type,
    [key]: {
      target: about && { kind: about.kind, name: about.name, apiVersion: about.apiVersion },
      name,
      metricName: metric?.name,
      metricSelector: isExternal ? metric?.selector : undefined,
      [`${reading}Value`]: values.value ?? zeroIf(isObject || (isExternal && reading === "current")),
      [`${reading}AverageUtilization`]: values.averageUtilization,
      [`${reading}AverageValue`]: isObject ? undefined : values.averageValue,
      selector: isExternal ? undefined : metric?.selector,
      averageValue: isObject ? values.averageValue : undefined,
      container,
    },
  };
}

/** This annotation has Go's own field names. */
function rulesToV1(rules: ScalingRules | undefined): Fields | null {
  return !rules ? null : {
    StabilizationWindowSeconds: rules.stabilizationWindowSeconds ?? null,
    SelectPolicy: rules.selectPolicy ?? null,
    Policies: rules.policies?.map((each) => ({
      Type: each.type,
      Value: each.value,
      PeriodSeconds: each.periodSeconds,
    })) ?? null,
    Tolerance: null,
  };
}

function toV2({ kind, metadata, spec, status }: KubeObject): KubeObject {
  const { targetCPUUtilizationPercentage: target, ...common } = asFields(spec);
  const { currentCPUUtilizationPercentage: current, currentReplicas, ...counts } = asFields(status);
  const carried = carrierReader(metadata.annotations);
  const metricsAs = (reading: Reading) => (list: unknown): unknown =>
    Array.isArray(list) ? list.map((each) => metricToV2(asFields(each), reading)) : undefined;
  const cpu = (reading: Reading, percent: unknown): Fields[] => {
    const resource = { name: "cpu", [`${reading}AverageUtilization`]: percent };
    return percent === undefined ? [] : [metricToV2({ type: "Resource", resource }, reading)];
  };

  const annotations = without(metadata.annotations ?? {}, ...CARRIERS);
  // Decoding drops what is empty or undefined.
  return decodeObject({
    apiVersion: V2,
    kind,
    metadata: { ...metadata, annotations },
    spec: {
      ...common,
      metrics: [carried("metrics", "spec", "metrics", metricsAs("target")) ?? [], cpu("target", target)]
        .flat(),
      behavior: carried("behavior", "spec", "behavior", withLowerKeys),
    },
    status: {
      ...counts,
      currentReplicas,
      currentMetrics: carried("current-metrics", "status", "currentMetrics", metricsAs("current")) ??
        cpu("current", current),
      conditions: carried("conditions", "status", "conditions"),
    },
  }, "ignore").object;
}

/** Like Kubernetes, this ignores an annotation that cannot be decoded as the field that it stands for. */
function carrierReader(annotations: Labels | undefined) {
  return (
    name: string,
    part: "spec" | "status",
    field: string,
    convert = (value: unknown) => value,
  ): unknown => {
    const text = own(annotations, PREFIX + name);
    if (text === undefined) return undefined;
    try {
      const draft = { apiVersion: V2, kind: KIND, [part]: { [field]: convert(JSON.parse(text)) } };
      return asFields(decodeObject(draft, "ignore").object[part])[field];
    } catch (error) {
      if (![SyntaxError, RangeError, PodlabError].some((type) => error instanceof type)) throw error;
    }
  };
}

function metricToV2(whole: Fields, reading: Reading): Fields {
  const key = SOURCES.find((source) => whole[source]);
  if (!key) return { type: whole.type };
  const old = asFields(whole[key]);
  const [value, averageUtilization] = [old[`${reading}Value`], old[`${reading}AverageUtilization`]];
  const averageValue = old[`${reading}AverageValue`] ?? old.averageValue;
  const type = averageUtilization !== undefined
    ? "Utilization"
    : averageValue === undefined
    ? "Value"
    : "AverageValue";
  return {
    type: whole.type,
    [key]: {
      name: old.name,
      container: old.container,
      describedObject: old.target,
      metric: { name: old.metricName, selector: old.selector ?? old.metricSelector },
      [reading]: { type, value, averageValue, averageUtilization },
    },
  };
}

function withLowerKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withLowerKeys);
  if (!isRecord(value)) return value;
  const lower = (key: string): string => key.charAt(0).toLowerCase() + key.slice(1);
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [lower(key), withLowerKeys(each)]));
}
