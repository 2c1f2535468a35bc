/** An autoscaler's history as series to draw, in no particular medium. */
import type { HorizontalPodAutoscaler } from "../api/types.ts";
import { MEBIBYTE } from "../base/numbers.ts";
import { timeOf } from "../base/time.ts";
import { hpaHistory, type HpaMoment } from "../world/metrics/hpa_history.ts";
import type { World } from "../world/world.ts";

/** A value that holds until the next point. With none, nothing is known for that time. */
export interface Point {
  /** Seconds since the chart's start. */
  time: number;
  value?: number;
}

export interface Panel {
  title: string;
  /** Follows each number, as in "%" or "Mi". */
  unit: string;
  points: Point[];
  /** What the values are steered towards. */
  targets?: Point[];
}

export interface Chart {
  title: string;
  /** How long it lasts. */
  seconds: number;
  panels: Panel[];
}

/** How the figures of a history are shown: divided by `size`, and followed by `name`. */
interface Unit {
  name: string;
  size: number;
}

const PLAIN: Unit = { name: "", size: 1 };
const PERCENT: Unit = { name: "%", size: 1 };
const MILLICORES: Unit = { name: "m", size: 1 };
const MEBIBYTES: Unit = { name: "Mi", size: MEBIBYTE };
const UNITS_IN_THOUSANDTHS: Unit = { name: "m", size: 0.001 };

/** From its creation until now, by its first metric. A panel of which nothing is known is left out. */
export function hpaChart(world: World, hpa: HorizontalPodAutoscaler): Chart {
  const history = withIdleDemand(hpaHistory(world, hpa));
  const start = timeOf(hpa.metadata.creationTimestamp);
  const series = (key: keyof HpaMoment, { size }: Unit): Point[] =>
    history.map(({ time, [key]: value }) => ({ time: time - start, value: value && value / size }))
      .filter(({ value }, index, points) => index === 0 || value !== points[index - 1].value);
  const panel = (title: string, key: keyof HpaMoment, unit: Unit): Panel => (
    { title, unit: unit.name, points: series(key, unit) }
  );
  const { title, unit, resource } = firstMetric(hpa, history);
  const panels = [
    panel(`Total demand for ${resource}`, "demand", resource === "memory" ? MEBIBYTES : MILLICORES),
    { ...panel(title, "utilization", unit), targets: series("target", unit) },
    panel("Replicas", "replicas", PLAIN),
  ];
  const { kind, name } = hpa.spec.scaleTargetRef;
  return {
    title: `hpa/${hpa.metadata.name} scales ${kind.toLowerCase()}/${name}`,
    seconds: world.now - start,
    panels: panels.filter(({ points }) => points.some(({ value }) => value !== undefined)),
  };
}

/** Before a load and after it, the demand is nothing rather than unknown. */
function withIdleDemand(history: HpaMoment[]): HpaMoment[] {
  const wasLoaded = history.some(({ demand }) => demand !== undefined);
  return wasLoaded ? history.map((moment) => ({ demand: 0, ...moment })) : history;
}

function firstMetric(
  { spec }: HorizontalPodAutoscaler,
  history: HpaMoment[],
): { title: string; unit: Unit; resource: string } {
  const { resource, containerResource, pods, object, external } = spec.metrics![0];
  const usage = resource ?? containerResource;
  if (!usage) {
    const { metric, target } = (pods ?? object ?? external)!;
    const unit = history.every(({ target = 0 }) => Number.isInteger(target)) ? PLAIN : UNITS_IN_THOUSANDTHS;
    return { title: `Metric ${metric.name}${target.averageValue ? ", per pod" : ""}`, unit, resource: "cpu" };
  }
  const what = containerResource ? `${usage.name} in container ${containerResource.container}` : usage.name;
  const isPercent = usage.target.averageValue === undefined;
  return {
    title: isPercent ? `Utilization of requested ${what}` : `Use of ${what}, per pod`,
    unit: isPercent ? PERCENT : usage.name === "memory" ? MEBIBYTES : UNITS_IN_THOUSANDTHS,
    resource: usage.name === "memory" ? "memory" : "cpu",
  };
}
