/** Kubernetes' words for a metric, and for one that cannot be read. */
import { goSelector } from "../api/matching/selectors.ts";
import type { BrokenMetric, MetricSpec } from "./metrics.ts";

/** As in `cpu resource utilization (percentage of request)`. */
export function metricTitle({ resource, containerResource, pods, object, external }: MetricSpec): string {
  const source = resource ?? containerResource;
  if (source?.target.averageValue) return `${source.name} resource`;
  if (source) {
    return `${source.name} ${resource ? "" : "container "}resource utilization (percentage of request)`;
  }
  if (pods) return `pods metric ${pods.metric.name}`;
  if (object?.target.type === "Value") return `${object.describedObject.kind} metric ${object.metric.name}`;
  // Kubernetes calls an Object metric with an AverageValue target external, too.
  const { name, selector } = (object ?? external)!.metric;
  return `external metric ${name}(${goSelector(selector)})`;
}

/** The same failure has a short form for its own event, and a long one for the summary of all metrics. */
export function failureMessages(broken: BrokenMetric, namespace: string): { short: string; long: string } {
  const { resource, containerResource, pods, object, external } = broken.metric;
  const source = resource ?? containerResource;
  if (source) {
    const answer = broken.cause === "no metrics API"
      ? "unable to fetch metrics from resource metrics API: " +
        "the server could not find the requested resource (get pods.metrics.k8s.io)"
      : "no metrics returned from resource metrics API";
    const cause = causeOf(broken) ?? `unable to get metrics for resource ${source.name}: ${answer}`;
    const figure = source.target.averageValue ? "usage" : "utilization";
    const short = `failed to get ${source.name} ${figure}: ${cause}`;
    const subject = resource ? `${resource.name} resource` : `${containerResource!.container} container`;
    return { short, long: `failed to get ${subject} metric value: ${short}` };
  }
  if (pods) {
    const short = causeOf(broken) ??
      `unable to get metric ${pods.metric.name}: no metrics returned from custom metrics API`;
    return { short, long: `failed to get pods metric value: ${short}` };
  }
  if (object) {
    const { metric: { name }, describedObject: about, target } = object;
    const short = causeOf(broken) ??
      `unable to get metric ${name}: ${about.kind} on ${namespace} ${about.name}/` +
        "unable to fetch metrics from custom metrics API: the server could not find the requested resource";
    const step = target.type === "Value" ? "" : `failed to get ${name} object metric: `;
    return { short, long: `failed to get object metric value: ${step}${short}` };
  }
  const { metric: { name, selector }, target } = external!;
  const short = causeOf(broken) ??
    `unable to get external metric ${namespace}/${name}/${goSelector(selector)}: ` +
      "no metrics returned from external metrics API";
  const step = target.averageValue ? `${name} external metric` : `external metric ${name}`;
  return { short, long: `failed to get ${name} external metric value: failed to get ${step}: ${short}` };
}

/** The causes that read the same for every type of metric. */
function causeOf({ cause, detail }: BrokenMetric): string | undefined {
  if (cause === "no samples") return "did not receive metrics for targeted pods (pods might be unready)";
  if (cause !== "no pods") return detail;
  return "unable to calculate ready pods: no pods returned by selector while calculating replica count";
}
