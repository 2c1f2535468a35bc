import { DEFAULT_KUBELET } from "./config.ts";
import { assertEquals } from "../dev_deps.ts";
import { evictionMessage, rankForEviction } from "./eviction.ts";
import { shortagesOf } from "./pressure.ts";
import { storageViolation, violationMessage } from "./storage_limits.ts";
import { guaranteed, MI, node, pod, using } from "./test_objects.ts";

Deno.test("eviction goes by over its request, then priority, then how far", () => {
  const requests = { memory: "100Mi" };
  const loads = [
    using(pod("idle-best-effort", {}, { priority: 1 })),
    using(pod("within", guaranteed("1", "500Mi")), { memory: 400 * MI }),
    using(pod("important", { requests }, { priority: 10 }), { memory: 900 * MI }),
    using(pod("a-little"), { memory: 150 * MI }),
    using(pod("a-lot", { requests }), { memory: 300 * MI }),
  ];
  assertEquals(
    rankForEviction(loads, "memory").map(({ pod }) => pod),
    ["a-lot", "a-little", "important", "within", "idle-best-effort"],
  );
});

Deno.test("memory is short with under 100Mi left of the node, or past allocatable", () => {
  const short = (allocatable: string, memory: number) =>
    shortagesOf(node("1000Mi", allocatable), [using(pod("p"), { memory })], DEFAULT_KUBELET).length > 0;
  assertEquals([short("1000Mi", 900 * MI), short("1000Mi", 900 * MI + 1)], [false, true]);
  assertEquals([short("500Mi", 500 * MI), short("500Mi", 500 * MI + 1)], [false, true]);
});

Deno.test("the message gives the threshold, and blames containers over their request", () => {
  const load = using(pod("p", { requests: { "ephemeral-storage": "1G" } }), {
    ephemeralStorage: 90 * 1024 * MI,
  });
  assertEquals(
    evictionMessage(load, shortagesOf(node(), [load], DEFAULT_KUBELET)[0]),
    "The node was low on resource: ephemeral-storage. Threshold quantity: 16106128000, available: 10Gi. " +
      "Container app was using 90Gi, request is 1G, has larger consumption of ephemeral-storage. ",
  );
});

Deno.test("the pod's storage limit is checked before a container's", () => {
  const containers = ["a", "b"].map((name) => ({
    name,
    resources: { limits: { "ephemeral-storage": "1Mi" } },
  }));
  const violation = (ephemeralStorage: number) =>
    storageViolation(using(pod("p", {}, { containers }), { ephemeralStorage }));
  assertEquals([MI, 2 * MI, 3 * MI].map(violation).map((each) => each && violationMessage(each)), [
    undefined,
    'Container a exceeded its local ephemeral storage limit "1Mi". ',
    "Pod ephemeral local storage usage exceeds the total limit of containers 2Mi. ",
  ]);
});

Deno.test("a pod with resources of its own counts as requesting no disk", () => {
  const asking = { requests: { "ephemeral-storage": "1Gi" } };
  const pods = [pod("plain", asking), pod("pooled", asking, { resources: { requests: { cpu: "1" } } })];
  const ranking = rankForEviction(
    pods.map((each) => using(each, { ephemeralStorage: MI })),
    "ephemeral-storage",
  );
  assertEquals(ranking.map(({ pod, request }) => [pod, request]), [["pooled", 0], ["plain", 1024 * MI]]);
});
