/** A property about a manifest. lessons/25-write-your-own-property.md walks through it. */
import assert from "node:assert/strict";
import { fc, nodeOf } from "../arbitraries.ts";
import { Cluster } from "../mod.ts";
import web from "./web.yaml" with { type: "text" };

function keepsTwoReplicas(manifest: string): fc.IProperty<[string[], string]> {
  const node = nodeOf(new Cluster());
  return fc.property(fc.uniqueArray(node), node, (fast, failed) => {
    const cluster = new Cluster();
    for (const name of fast) cluster.run(`kubectl label node ${name} disk=ssd`);
    cluster.apply(manifest);
    cluster.run(`podlab fail node/${failed}`);
    cluster.sleep(60);
    return (cluster.get("Deployment", "web")?.status?.readyReplicas ?? 0) >= 2;
  });
}

Deno.test("as written, one node can take web below two replicas", () => {
  const { counterexample } = fc.check(keepsTwoReplicas(web), { seed: 1 });
  assert.deepEqual(counterexample, [["kube-node3"], "kube-node3"]);
});

const SPREAD = `      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          labelSelector: { matchLabels: { app: web } }
`;

Deno.test("any one node can fail and web keeps two replicas", () => {
  fc.assert(keepsTwoReplicas(web + SPREAD), { seed: 1, numRuns: 40 });
});
