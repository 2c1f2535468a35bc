import { noExecuteTaints } from "../../api/matching/taints.ts";
import type { Node, Pod, Taint } from "../../api/types.ts";
import { assertEquals } from "../../dev_deps.ts";
import { secondsTolerated } from "./no_execute.ts";

const taint = (key: string): Taint => ({ key, effect: "NoExecute" });

function tolerating(...times: [key: string, seconds?: number][]): Pod {
  const tolerations = times.map(([key, tolerationSeconds]) => ({
    key,
    operator: "Exists",
    tolerationSeconds,
  }));
  return { spec: { tolerations } } as Pod;
}

Deno.test("only NoExecute taints evict", () => {
  const node = { spec: { taints: [taint("a"), { key: "b", effect: "NoSchedule" }] } } as Node;
  assertEquals([node, {} as Node, undefined].map(noExecuteTaints), [[taint("a")], [], []]);
});

Deno.test("each taint takes its first toleration, and the shortest time wins", () => {
  const taints = [taint("a"), taint("b")];
  assertEquals(secondsTolerated(tolerating(["a", 60], ["a", 5], ["b", 90]), taints), 60);
  assertEquals(secondsTolerated(tolerating(["a"], ["b"]), taints), Infinity);
  assertEquals(secondsTolerated(tolerating(["a"], ["b", -1]), taints), 0);
  assertEquals(secondsTolerated(tolerating(["a"]), taints), 0);
  assertEquals(secondsTolerated({ spec: {} } as Pod, taints), 0);
});
