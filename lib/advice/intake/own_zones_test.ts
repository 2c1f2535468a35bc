import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";

const node = (name: string): unknown => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name },
  status: { capacity: { cpu: "1", memory: "1Gi", pods: "10" } },
});
const IN_ZONE_B = { nodeSelector: { "topology.kubernetes.io/zone": "zone-b" } };

Deno.test("--zones deals out the input's own Nodes, or a dump's, and adds no others", () => {
  const files = {
    "nodes.yaml": fileOf([node("a"), node("b")]),
    "app.yaml": fileOf([deployment("web", 2, "600m", IN_ZONE_B)]),
  };
  const { run } = testShell({ nodes: "none", files });
  run("kubectl apply -f nodes.yaml; kubectl get nodes -o yaml > dump.yaml");
  for (const input of ["nodes.yaml", "dump.yaml", "--nodes dump.yaml"]) {
    const { text, code } = run(`podlab check ${input} app.yaml --zones 2`);
    assertStringIncludes(text, "1 of 2 pods running, in a cluster of 2 nodes");
    assertEquals(code, 1);
  }
});
