import { assertEquals } from "../../../lib/dev_deps.ts";
import { compareScript } from "./compare.ts";
import { maskOutput } from "./mask.ts";
import type { Script } from "./script.ts";

const script: Script = {
  name: "tie",
  steps: [
    { type: "cluster", nodes: "2x2cpu/4Gi,1x1cpu/1Gi" },
    { type: "command", text: "kubectl run web --image=nginx" },
    { type: "command", text: "kubectl get pod web -o jsonpath={.spec.nodeName}" },
  ],
};

function differencesWith(node: string, code = 0): string[] {
  const created = { output: "pod/web created\n", code, bindings: [{ pod: "default/web", node }] };
  return compareScript(script, { results: [created, { output: node, code: 0 }], aliases: {} });
}

Deno.test("a replay follows the real scheduler among tied nodes, and nowhere else", () => {
  assertEquals(["node-1", "node-2", "node-3"].map((node) => differencesWith(node).length), [0, 0, 1]);
});

Deno.test("a replay compares exit codes", () => {
  assertEquals(differencesWith("node-1", 1).length, 1);
});

Deno.test("masking takes ages and generated names, and leaves quantities and given names", () => {
  const aliases = new Map([["web-bbbbb", "web-<random>"], ["web-ccccc", "web-<random>"]]);
  const table = "web-bbbbb   250m   2m5s\nweb-ccccc   100m   4s\nweb-https   for 300s";
  assertEquals(maskOutput("kubectl get pods", table, aliases), [
    "web-<random>  100m  <age>",
    "web-<random>  250m  <age>",
    "web-https  for 300s",
  ]);
  assertEquals(maskOutput("kubectl get nodes", "b   1\na   2", aliases), ["b   1", "a   2"]);
});
