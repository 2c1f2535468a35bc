import type { LabelSelector, Pod } from "../api/types.ts";
import { assertEquals } from "../dev_deps.ts";
import { NodeInfo } from "./node_info.ts";
import { PodGroups } from "./pod_groups.ts";
import { HOST, testNode } from "./test_objects.ts";

function pod(app: string, labelSelector?: LabelSelector): Pod {
  const terms = [{ topologyKey: HOST, labelSelector }];
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: app, namespace: "default", labels: { app } },
    spec: {
      containers: [],
      affinity: labelSelector &&
        { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
    },
  };
}

Deno.test("a pod meets every affinity term that could match it, for as long as the term's pod stays", () => {
  const [groups, node] = [new PodGroups(), new NodeInfo(testNode("n1"))];
  const placed = [
    pod("by-label", { matchLabels: { app: "web" } }),
    pod("by-choice", { matchExpressions: [{ key: "app", operator: "In", values: ["db", "web"] }] }),
    pod("by-exclusion", { matchExpressions: [{ key: "app", operator: "NotIn", values: ["cache"] }] }),
    pod("indifferent"),
  ];
  for (const each of placed) groups.add(each, node);
  const mindfulOf = (app: string) =>
    [...groups.mindfulOf(pod(app))].map(({ sample }) => sample.metadata.name).sort();
  assertEquals(mindfulOf("web"), ["by-choice", "by-exclusion", "by-label"]);
  assertEquals(mindfulOf("db"), ["by-choice", "by-exclusion"]);
  groups.remove(placed[1], node);
  assertEquals(mindfulOf("db"), ["by-exclusion"]);
});
