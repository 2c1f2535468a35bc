import { clusters, fc, nodeOf, pods } from "../../arbitraries.ts";
import manifest from "../../examples/web.yaml" with { type: "text" };
import lesson from "../../lessons/25-write-your-own-property.md" with { type: "text" };
import { assertEquals, assertStringIncludes, assertThrows } from "../../lib/dev_deps.ts";
import { Cluster, InputError } from "../../mod.ts";

Deno.test("the published clusters take the published pods, which are of every QoS class", () => {
  const classes = fc.sample(fc.tuple(clusters(), pods("web")), { seed: 1, numRuns: 40 }).map(
    ([options, pod]) => {
      const cluster = new Cluster(options);
      cluster.apply(pod);
      assertEquals(cluster.list("Node").length, options.nodes.length);
      return cluster.get("Pod", "web")?.status?.qosClass;
    },
  );
  assertEquals([...new Set(classes)].sort(), ["BestEffort", "Burstable", "Guaranteed"]);
});

Deno.test("nodeOf draws every node, and needs at least one", () => {
  const names = fc.sample(nodeOf(new Cluster({ nodes: "2x2cpu/4Gi" })), { seed: 1, numRuns: 20 });
  assertEquals(new Set(names), new Set(["node-1", "node-2"]));
  assertThrows(() => nodeOf(new Cluster({ nodes: "none" })), InputError, "the cluster has none");
});

Deno.test("the lesson on writing a property shows the manifest that its example tests", () => {
  assertStringIncludes(lesson, manifest);
});
