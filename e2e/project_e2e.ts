/** The project file and pool files, as the command line meets them. */
import pools from "../examples/pools.yaml" with { type: "text" };
import { assertEquals, assertFalse, assertStringIncludes } from "../lib/dev_deps.ts";
import { inFolder, podlab } from "./process.ts";

const POD =
  "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec: {containers: [{name: web, image: nginx}]}\n";
const PROJECT = `apiVersion: podlab/v1
kind: Project
paths: [.]
nodes: pools.yaml
add-nodes: [general=1]
namespace: shop
drain-each: true
`;
const FILES = { "k8s/web.yaml": POD, "k8s/pools.yaml": pools, "k8s/podlab.yaml": PROJECT };

Deno.test("a project file of version 1 gives paths and flags, and the command line overrides it", async () => {
  await inFolder(FILES, async (folder) => {
    const found = await podlab(["check", "-o", "json"], { cwd: `${folder}/k8s` });
    const { verdict, pods, nodes, whatIf, findings } = JSON.parse(found.stdout);
    assertEquals([verdict, pods[0].namespace, nodes.length, whatIf.length], ["ok", "shop", 4, 1]);
    assertStringIncludes(findings[0].message, "the project file gave . --nodes pools.yaml");

    const words = ["--project", "k8s/podlab.yaml", "--add-nodes", "gpu=2"];
    const named = await podlab(["check", ...words, "--drain-each=false"], { cwd: folder });
    assertStringIncludes(named.stdout, "in a cluster of 5 nodes");
    assertFalse(/What if|not in use/.test(named.stdout), named.stdout);
    assertStringIncludes((await podlab(["why", "pod/web", ...words], { cwd: folder })).stdout, "general-");
    const { stdout, stderr } = await podlab(["diff", "web.yaml", "web.yaml"], { cwd: `${folder}/k8s` });
    assertStringIncludes(stdout + stderr, "the project file gave --nodes pools.yaml");

    const off = await podlab(["check", ".", "--no-project"], { cwd: `${folder}/k8s` });
    assertStringIncludes(off.stdout, "this project file is not in use");
    assertStringIncludes(off.stdout, "the nodes come from these pools: general");
  });
});

Deno.test("a fault in a project file is named with its line", async () => {
  const faults = [
    ["podlab/v1", "podlab/v2", "podlab.yaml:1: apiVersion: this Podlab reads podlab/v1"],
    ["apiVersion: podlab/v1\n", "", "podlab.yaml:1: a project file starts with"],
    ["drain-each", "drainEach", 'podlab.yaml:7: drainEach: there is no such key; did you mean "drain-each"?'],
    ["general=1", "general", "podlab.yaml:5: --add-nodes takes"],
  ];
  for (const [good, bad, message] of faults) {
    await inFolder({ ...FILES, "k8s/podlab.yaml": PROJECT.replace(good, bad) }, async (folder) => {
      const { code, stderr } = await podlab(["check"], { cwd: `${folder}/k8s` });
      assertEquals(code, 2);
      assertStringIncludes(stderr, message);
    });
  }
});
