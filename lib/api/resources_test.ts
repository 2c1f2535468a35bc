import { assertEquals } from "../dev_deps.ts";
import {
  amountIn,
  formatAmount,
  podLimits,
  podRequests,
  requestedAmounts,
  toResourceList,
} from "./resources.ts";
import type { Container, PodSpec } from "./types.ts";

const asking = (cpu: string, restartPolicy?: string): Container => ({
  name: "c",
  restartPolicy,
  resources: { requests: { cpu } },
});
const cpuOf = (spec: PodSpec): string => toResourceList(podRequests(spec)).cpu;

Deno.test("containers add up, and only the largest init container counts", () => {
  const containers = [asking("100m"), asking("200m")];
  assertEquals(cpuOf({ containers, initContainers: [asking("250m"), asking("250m")] }), "300m");
  assertEquals(cpuOf({ containers, initContainers: [asking("1"), asking("250m")] }), "1");
});

Deno.test("a sidecar runs beside the containers and the init containers after it", () => {
  const [containers, sidecar] = [[asking("100m")], asking("200m", "Always")];
  assertEquals(cpuOf({ containers, initContainers: [sidecar] }), "300m");
  assertEquals(cpuOf({ containers, initContainers: [sidecar, asking("1")] }), "1200m");
  assertEquals(cpuOf({ containers, initContainers: [asking("1"), sidecar] }), "1");
});

Deno.test("pod-level requests replace the sum, and overhead comes on top", () => {
  const spec = {
    containers: [asking("100m")],
    resources: { requests: { cpu: "1" } },
    overhead: { cpu: "50m" },
  };
  assertEquals(cpuOf(spec), "1050m");
  assertEquals(toResourceList(podLimits(spec)), {});
});

Deno.test("pods that share containers but not overhead do not share a total", () => {
  const containers = [asking("100m")];
  assertEquals(requestedAmounts({ containers }).get("cpu"), 100);
  assertEquals(requestedAmounts({ containers, overhead: { cpu: "1" } }).get("cpu"), 1100);
});

Deno.test("amounts are millicores or whole units, and print as a manifest gives them", () => {
  assertEquals(
    ["cpu", "memory", "constructor"].map((name) => amountIn({ cpu: "1.5", memory: "100m" }, name)),
    [1500, 1, 0],
  );
  assertEquals([formatAmount("cpu", 250), formatAmount("memory", 2 ** 26), formatAmount("pods", 1024)], [
    "250m",
    "64Mi",
    "1024",
  ]);
});
