/** The columns of HorizontalPodAutoscalers. */
import { asStored } from "../../../api/schema/conversion.ts";
import type { HorizontalPodAutoscaler, Metric, MetricTarget, MetricValue } from "../../../api/types.ts";
import { AGE, type Column, column, NAME, NONE, UNSET } from "./column.ts";

export const UNKNOWN = "<unknown>";
const MOST_TARGETS = 2;

function sourceOf<Reading>(metric: Metric<Reading> | undefined): Reading | undefined {
  return metric?.resource ?? metric?.containerResource ?? metric?.pods ?? metric?.object ?? metric?.external;
}

/** One metric of an HPA, with its target and its latest value in the target's terms. */
export interface Gauge {
  metric: Metric<{ target: MetricTarget }>;
  measure: keyof MetricValue;
  current: string;
  target: string;
  values?: MetricValue;
}

export function gaugesOf({ spec, status }: HorizontalPodAutoscaler): Gauge[] {
  return (spec.metrics ?? []).map((metric, i) => {
    const { target } = sourceOf(metric)!;
    const latest = status?.currentMetrics?.[i];
    const values = latest?.type === metric.type ? sourceOf(latest)?.current : undefined;
    const measure = target.averageValue
      ? "averageValue"
      : target.averageUtilization
      ? "averageUtilization"
      : "value";
    const show = (amount?: string | number): string =>
      amount === undefined ? UNKNOWN : typeof amount === "number" ? `${amount}%` : amount;
    return { metric, measure, current: show(values?.[measure]), target: show(target[measure]), values };
  });
}

function targets(hpa: HorizontalPodAutoscaler): string {
  const cells = gaugesOf(hpa).map(({ metric, measure, current, target }) => {
    const resource = metric.resource ?? metric.containerResource;
    if (resource) return `${resource.name}: ${current}/${target}`;
    return `${current}/${target}${measure === "averageValue" && !metric.pods ? " (avg)" : ""}`;
  });
  const more = cells.length > MOST_TARGETS ? ` + ${cells.length - MOST_TARGETS} more...` : "";
  return cells.slice(0, MOST_TARGETS).join(", ") + more || NONE;
}

export const AUTOSCALER_COLUMNS: Column<HorizontalPodAutoscaler>[] = [
  NAME,
  column("Reference", ({ spec: { scaleTargetRef } }) => `${scaleTargetRef.kind}/${scaleTargetRef.name}`),
  column("Targets", (hpa) => targets(asStored(hpa) as HorizontalPodAutoscaler)),
  column("MinPods", ({ spec }) => String(spec.minReplicas ?? UNSET)),
  column("MaxPods", ({ spec }) => spec.maxReplicas),
  column("Replicas", ({ status }) => status?.currentReplicas ?? 0),
  AGE,
];
