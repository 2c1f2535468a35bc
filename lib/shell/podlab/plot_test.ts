import type { Panel } from "../../advice/hpa_chart.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest } from "../../manifest/test_manifests.ts";
import { testShell } from "../testing.ts";

function scaledOn(metric: object) {
  const shell = testShell({ nodes: "1x8cpu/8Gi" });
  const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  const hpa = manifest("HorizontalPodAutoscaler", "web", {
    scaleTargetRef,
    maxReplicas: 9,
    metrics: [metric],
  });
  shell.run(`sleep 100\nkubectl create -f - <<EOF\n${fileOf([deployment("web", 1, "100m"), hpa])}\nEOF`);
  return shell;
}

const resource = (name: string, target: object) => ({ type: "Resource", resource: { name, target } });
const HALF_CPU = resource("cpu", { type: "Utilization", averageUtilization: 50 });

function panelsAfter(metric: object, command: string) {
  const { out } = scaledOn(metric).run(`${command} > /dev/null\nsleep 60\npodlab plot hpa/web -o json`);
  return JSON.parse(out).panels.map(({ title, unit, points }: Panel) => [
    title,
    ...points.map(({ time, value }) => `${time}s ${value}${unit}`),
  ]);
}

Deno.test("plot gives each series' changes, timed from the autoscaler's creation", () => {
  assertEquals(panelsAfter(HALF_CPU, "podlab load deploy/web --cpu 200m"), [
    ["Total demand for cpu", "15s 200m"],
    ["Utilization of requested cpu", "15s 200%", "30s 50%"],
    ["Replicas", "15s 4"],
  ]);
});

Deno.test("plot shows a metric in its own unit, and leaves out a demand that there never was", () => {
  const memory = resource("memory", { type: "AverageValue", averageValue: "64Mi" });
  assertEquals(panelsAfter(memory, "podlab load deploy/web --memory 128Mi").slice(0, 2), [
    ["Total demand for memory", "15s 128Mi"],
    ["Use of memory, per pod", "15s 128Mi", "30s 64Mi"],
  ]);
  const external = { metric: { name: "queue" }, target: { type: "AverageValue", averageValue: "5" } };
  assertEquals(panelsAfter({ type: "External", external }, "podlab metric external queue 10"), [
    ["Metric queue, per pod", "15s 10", "30s 5"],
    ["Replicas", "15s 2"],
  ]);
});

Deno.test("plot says why it has nothing to draw", () => {
  const { run } = scaledOn(HALF_CPU);
  assertStringIncludes(run("podlab plot hpa/web").err, "has made no decision yet");
  assertStringIncludes(run("podlab plot deploy/web").err, "not a Deployment");
  assertStringIncludes(run("podlab plot hpa/wbe").err, "not found");
});

Deno.test("plot writes SVG, and names its formats when asked for another", () => {
  const { run } = scaledOn(HALF_CPU);
  const { out } = run("podlab load deploy/web --cpu 200m > /dev/null; sleep 60; podlab plot hpa/web -o svg");
  assertEquals(out.slice(0, 4), "<svg");
  assertStringIncludes(out, ">Replicas: peak 4, now 4</text>");
  assertStringIncludes(run("podlab plot hpa/web -o png").err, "takes -o svg or -o json");
  assertStringIncludes(run("podlab plot hpa/web -o svg --narrow").out, 'width="288"');
  assertStringIncludes(run("podlab plot hpa/web --narrow").err, "--narrow needs -o svg");
});
