/** Plays metrics-server and a custom and external metrics adapter, with no scrape delay or averaging. */
import type { Pod } from "../../../lib/api/types.ts";
import { type Api, bodyOf } from "../api.ts";
import { waitFor } from "./waiting.ts";

/** By container name, then by resource, in quantities. */
export type PodUsage = Record<string, { cpu: string; memory: string }>;

export interface MetricTarget {
  namespace: string;
  /** As in the request's path: "pods", "ingresses.networking.k8s.io". */
  resource: string;
  name: string;
}

/** A suite assigns these. Each is asked on every request, and undefined means that there is no sample. */
export interface MetricSources {
  /** Hears of each request first, and may hold its answer back. */
  hold(namespace: string): Promise<void> | undefined;
  /** `neighbours` are all the pods of its namespace, for a load that they share. */
  usage(pod: Pod, neighbours: Pod[]): PodUsage | undefined;
  custom(metric: string, target: MetricTarget): string | undefined;
  /** One value for each series. */
  external(metric: string, namespace: string, labelSelector: string): string[] | undefined;
}

export function noMetrics(): MetricSources {
  return {
    hold: () => undefined,
    usage: () => undefined,
    custom: () => undefined,
    external: () => undefined,
  };
}

interface Query {
  api: Api;
  sources: MetricSources;
  namespace: string;
  /** The path after the namespace. */
  path: string[];
  labelSelector: string;
  timestamp: string;
}

interface MetricsApi {
  group: string;
  version: string;
  listKind: string;
  resource: { name: string; kind: string };
  items(query: Query): Promise<object[] | undefined>;
}

function selectedPods({ api, namespace, labelSelector }: Query): Promise<Pod[]> {
  return api.list<Pod>("Pod", namespace, `labelSelector=${encodeURIComponent(labelSelector)}`);
}

async function resourceItems(query: Query): Promise<object[]> {
  const { api, sources, namespace, timestamp } = query;
  const [pods, neighbours] = await Promise.all([selectedPods(query), api.list<Pod>("Pod", namespace)]);
  return pods.flatMap((pod) => {
    const usageByContainer = sources.usage(pod, neighbours);
    if (!usageByContainer) return [];
    const containers = Object.entries(usageByContainer).map(([name, usage]) => ({ name, usage }));
    const { name, labels } = pod.metadata;
    return [{ metadata: { name, namespace, labels }, timestamp, window: "0s", containers }];
  });
}

async function customItems(query: Query): Promise<object[] | undefined> {
  const { sources, namespace, timestamp, path: [resource, wanted, metric] } = query;
  const names = wanted === "*" ? (await selectedPods(query)).map((pod) => pod.metadata.name) : [wanted];
  const items = names.flatMap((name) => {
    const value = sources.custom(metric, { namespace, resource, name });
    return value
      ? [{ describedObject: { namespace, name }, metric: { name: metric }, timestamp, value }]
      : [];
  });
  return items.length > 0 ? items : undefined;
}

function externalItems(query: Query): Promise<object[] | undefined> {
  const { sources, namespace, labelSelector, timestamp, path: [metricName] } = query;
  const values = sources.external(metricName, namespace, labelSelector);
  return Promise.resolve(values?.map((value) => ({ metricName, metricLabels: {}, timestamp, value })));
}

const METRICS_APIS: MetricsApi[] = [{
  group: "metrics.k8s.io",
  version: "v1beta1",
  listKind: "PodMetricsList",
  resource: { name: "pods", kind: "PodMetrics" },
  items: resourceItems,
}, {
  group: "custom.metrics.k8s.io",
  version: "v1beta2",
  listKind: "MetricValueList",
  resource: { name: "pods/any", kind: "MetricValueList" },
  items: customItems,
}, {
  group: "external.metrics.k8s.io",
  version: "v1beta1",
  listKind: "ExternalMetricValueList",
  resource: { name: "any", kind: "ExternalMetricValueList" },
  items: externalItems,
}];

function notFound(): Response {
  const status = { kind: "Status", apiVersion: "v1", status: "Failure", reason: "NotFound", code: 404 };
  return Response.json({ ...status, message: "the server could not find the metric" }, { status: 404 });
}

async function answer(url: URL, api: Api, sources: MetricSources): Promise<Response> {
  const [, , group, version, scope, namespace, ...path] = url.pathname.split("/").map(decodeURIComponent);
  const served = METRICS_APIS.find((candidate) => candidate.group === group && candidate.version === version);
  if (!served) return notFound();
  const groupVersion = `${group}/${version}`;
  if (!scope) {
    const resources = [{ ...served.resource, singularName: "", namespaced: true, verbs: ["get", "list"] }];
    return Response.json({ kind: "APIResourceList", apiVersion: "v1", groupVersion, resources });
  }
  if (scope !== "namespaces") return notFound();
  const labelSelector = url.searchParams.get("labelSelector") ?? "";
  await sources.hold(namespace);
  const timestamp = new Date().toISOString();
  const items = await served.items({ api, sources, namespace, path, labelSelector, timestamp });
  if (!items) return notFound();
  return Response.json({ kind: served.listKind, apiVersion: groupVersion, metadata: {}, items });
}

/** Serves the three APIs on loopback, and registers them with the API server. */
export async function startMetrics(
  api: Api,
  sources: MetricSources,
  tls: { cert: string; key: string },
  signal: AbortSignal,
): Promise<void> {
  const { addr: { port } } = Deno.serve(
    { hostname: "127.0.0.1", port: 0, ...tls, signal, onListen: () => {} },
    (request) =>
      answer(new URL(request.url), api, sources).catch((error) => {
        // The control plane may stop in the middle of a request.
        if (signal.aborted) return notFound();
        throw error;
      }),
  );
  const service = { namespace: "kube-system", name: "stand-in-metrics" };
  const spec = { type: "ExternalName", externalName: "localhost" };
  bodyOf(await api.create({ apiVersion: "v1", kind: "Service", metadata: service, spec }));
  await Promise.all(METRICS_APIS.map(async ({ group, version }) => {
    const priorities = { groupPriorityMinimum: 100, versionPriority: 100 };
    bodyOf(
      await api.request("POST", "/apis/apiregistration.k8s.io/v1/apiservices", {
        metadata: { name: `${version}.${group}` },
        spec: { group, version, ...priorities, insecureSkipTLSVerify: true, service: { ...service, port } },
      }),
    );
    await waitFor(group, async () => (await api.request("GET", `/apis/${group}/${version}`)).status === 200);
  }));
}
