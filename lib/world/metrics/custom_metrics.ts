/** The custom and external metrics APIs. Scripts set their figures, which are kept in thousandths. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import { isKind } from "../../api/metadata.ts";
import { isServing } from "../../api/pods.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, Labels, MetricName, NamedObject } from "../../api/types.ts";
import type { Observation } from "../../autoscaler/metrics.ts";
import { sum } from "../../base/numbers.ts";
import { entry, equal } from "../../base/records.ts";
import { ownersOf, podsOf } from "../workloads.ts";
import { defineMemory, type World } from "../world.ts";
import { wakeAutoscalers } from "./hpa_schedule.ts";

/** What a figure is about: the pods of an object, an object itself, or something outside the cluster. */
export type MetricSubject = { pods: KubeObject } | { object: KubeObject } | { external: true };

interface Series {
  labels: Labels;
  value: number;
}

const figures = defineMemory<Series[]>("custom metrics");

function figureKey(subject: MetricSubject, metric: string): string {
  if ("pods" in subject) return `pods ${subject.pods.metadata.uid} ${metric}`;
  return "object" in subject ? `object ${subject.object.metadata.uid} ${metric}` : `external ${metric}`;
}

/** Sets the series with these labels, or removes it if `value` is undefined. Says whether it was there. */
export function setMetric(
  world: World,
  subject: MetricSubject,
  metric: string,
  labels: Labels,
  value: number | undefined,
): boolean {
  const key = figureKey(subject, metric);
  const before = figures.get(world, key) ?? [];
  const others = before.filter((series) => !equal(series.labels, labels));
  figures.set(world, key, value === undefined ? others : [...others, { labels, value }]);
  wakeAutoscalers(world);
  return others.length < before.length;
}

/** The sum of the series that the metric's selector matches. */
function read(world: World, subject: MetricSubject, { name, selector = {} }: MetricName): number | undefined {
  const matching = figures.get(world, figureKey(subject, name))
    ?.filter(({ labels }) => matchesSelector(selector, labels));
  return matching?.length ? sum(matching, ({ value }) => value) : undefined;
}

/** The metrics of one namespace, good for one sync. */
export function metricReaders(
  world: World,
  namespace: string,
): Pick<Observation, "podMetric" | "objectMetric" | "externalMetric"> {
  const sharers = new Map<KubeObject, number>();
  return {
    // A pod's own figure stands in place of its share of its workload's.
    podMetric(pod, metric): number | undefined {
      for (const source of [pod, ...isServing(pod) ? ownersOf(world, pod) : []]) {
        const total = read(world, { pods: source }, metric);
        if (total === undefined) continue;
        if (isKind(source, "Pod")) return total;
        return Math.ceil(
          total / entry(sharers, source, () => podsOf(world, source).filter(isServing).length),
        );
      }
    },
    objectMetric(described, metric): number | undefined {
      const object = describedObject(world, namespace, described);
      return object && read(world, { object }, metric);
    },
    externalMetric: (metric) => read(world, { external: true }, metric),
  };
}

/** An HPA can ask about no namespace but its own, whichever it names. */
function describedObject(world: World, namespace: string, about: NamedObject): KubeObject | undefined {
  const { id } = kindOf({ apiVersion: about.apiVersion || "v1", kind: about.kind });
  return id === "Namespace" ? world.store.get(id, "", namespace) : world.store.get(id, namespace, about.name);
}
