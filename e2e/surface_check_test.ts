/** `check` in the library is `podlab check -o json`. */
import shop from "../examples/shop.yaml" with { type: "text" };
import web from "../examples/web.yaml" with { type: "text" };
import { assertEquals } from "../lib/dev_deps.ts";
import { check, type CheckOptions, Cluster, parseManifests } from "../mod.ts";

const CASES: [manifests: string, flags: string, options: CheckOptions, verdict: string][] = [
  [web, "", {}, "ok"],
  [web, "--nodes 2x4cpu/8Gi --zones 2 --seed 7 -n shop", {
    nodes: "2x4cpu/8Gi",
    zones: 2,
    seed: 7,
    namespace: "shop",
  }, "ok"],
  [web, "--nodes 1x4cpu/8Gi --drain node-1", { nodes: "1x4cpu/8Gi", drain: "node-1" }, "blocked"],
  [web, "-n ''", { namespace: "" }, "ok"],
  ["{apiVersion: example.com/v1, kind: Pod, metadata: {name: custom}}", "", {}, "ok"],
  [shop, "", {}, "blocked"],
  [
    shop,
    "--drain hdd-1 --drain ssd-1 --drain-each --fail ssd-1 --rollout --hpa-max",
    { drain: ["hdd-1", "ssd-1"], drainEach: true, fail: "ssd-1", rollout: true, hpaMax: true },
    "blocked",
  ],
  [web, "--nodes 2x4cpu/8Gi --zones 2 --fail-each --fail-each-zone --rollout-all --min-ready 100%", {
    nodes: "2x4cpu/8Gi",
    zones: 2,
    failEach: true,
    failEachZone: true,
    rolloutAll: true,
    minReady: "100%",
  }, "blocked"],
  ["kind: [", "--rollout", { rollout: true }, "badInput"],
  ["", "", {}, "badInput"],
];

Deno.test("check returns what the command prints", () => {
  for (const [manifests, flags, options, verdict] of CASES) {
    const { stdout, code } = new Cluster().run(`podlab check in.yaml -o json ${flags}`, {
      "in.yaml": manifests,
    });
    const report = check(manifests, { ...options, file: "in.yaml" });
    assertEquals(report, JSON.parse(stdout));
    assertEquals([report.verdict, ["ok", "blocked", "badInput"][code]], [verdict, verdict]);
  }
});

Deno.test("check takes objects, and gives the place of one as its line", () => {
  const objects = parseManifests(shop);
  const [fromText, fromObjects] = [check(shop), check(objects)];
  assertEquals([fromObjects.pods, fromObjects.advice], [fromText.pods, fromText.advice]);
  const { line } = fromObjects.findings.find(({ object }) => object === "Pod/db")!;
  assertEquals(objects[line! - 1].metadata.name, "db");
  assertEquals(objects, parseManifests(shop));
});
