import { assertMatch } from "../../../dev_deps.ts";
import { testShell } from "../../../shell/testing.ts";

Deno.test("describe node lists every range of a dual-stack node", () => {
  const spec = { podCIDRs: ["10.244.1.0/24", "fd00:1::/64"] };
  const node = JSON.stringify({ apiVersion: "v1", kind: "Node", metadata: { name: "a" }, spec });
  const shell = testShell({ nodes: "none", files: { "node.json": node } });
  shell.run("kubectl apply -f node.json");
  assertMatch(
    shell.run("kubectl describe node a").out,
    /^PodCIDR: +10\.244\.1\.0\/24\nPodCIDRs: +10\.244\.1\.0\/24,fd00:1::\/64$/m,
  );
});
