import type { Pod } from "../api/types.ts";
import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { manifest } from "../manifest/test_manifests.ts";
import { failureMessages } from "./messages.ts";
import { isBroken, type MetricSpec, type Observation, propose } from "./metrics.ts";

const containers = [{ name: "app", resources: { requests: { cpu: "0", memory: "0" } } }];

function failure(metric: MetricSpec, phase: string, overrides: Partial<Observation> = {}): string {
  const pod = { ...manifest("Pod", "web", { containers }), status: { phase } } as Pod;
  const result = propose(metric, {
    now: 0,
    replicas: 1,
    existing: 1,
    pods: [pod],
    usage: () => new Map([["app", { cpu: 1, memory: 1 }]]),
    podMetric: () => 1000,
    objectMetric: () => undefined,
    externalMetric: () => 5000,
    ...overrides,
  });
  return isBroken(result) ? failureMessages(result, "default").long : "";
}

const average = { type: "AverageValue", averageValue: "1" };
const utilization = (name: string): MetricSpec => ({
  type: "Resource",
  resource: { name, target: { type: "Utilization", averageUtilization: 50 } },
});

Deno.test("a container metric with no samples at all names the container", () => {
  const metric = {
    type: "ContainerResource",
    containerResource: { name: "cpu", container: "app", target: average },
  };
  assertEquals(
    failure(metric, "Running", { usage: () => undefined }),
    "failed to get app container metric value: failed to get cpu usage: " +
      "unable to get metrics for resource cpu: no metrics returned from resource metrics API",
  );
});

Deno.test("samples of pods that are pending, failed or not yet started are of no use", () => {
  const perPod = { type: "Pods", pods: { metric: { name: "requests" }, target: average } };
  assertStringIncludes(failure(perPod, "Pending"), "pods might be unready");
  assertStringIncludes(failure(utilization("memory"), "Failed"), "pods might be unready");
  assertStringIncludes(failure(utilization("cpu"), "Running"), "pods might be unready");
});

Deno.test("a utilization needs a request above zero, and a Value target needs pods", () => {
  assertStringIncludes(failure(utilization("memory"), "Running"), "no metrics returned matched known pods");
  const external = { metric: { name: "latency" }, target: { type: "Value", value: "1" } };
  assertStringIncludes(failure({ type: "External", external }, "Running", { pods: [] }), "no pods returned");
});
