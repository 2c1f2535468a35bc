import { DEFAULT_KUBELET } from "./config.ts";
import { assertEquals } from "../dev_deps.ts";
import type { PodLoad } from "./load.ts";
import { oomKills } from "./oom.ts";
import { oomScoreAdj } from "./oom_score.ts";
import { guaranteed, MI, node, pod, using } from "./test_objects.ts";

const kills = (...loads: PodLoad[]) =>
  oomKills(node(), loads, DEFAULT_KUBELET).map(({ scope, ranking: [{ pod, container }] }) =>
    `${scope}: ${pod}/${container}`
  );
const asking = (name: string, memory: string) => pod(name, { requests: { memory } });

Deno.test("oom_score_adj keeps Burstable between the other classes", () => {
  const critical = pod("p", {}, { priority: 2_000_001_000, priorityClassName: "system-node-critical" });
  const pods = [
    pod("p"),
    asking("p", "1"),
    asking("p", "250Mi"),
    asking("p", "1000Mi"),
    pod("p", guaranteed("1", "1Mi")),
    critical,
  ];
  assertEquals(pods.map((each) => oomScoreAdj(each, each.spec.containers[0], 1000 * MI)), [
    1000,
    999,
    750,
    3,
    -997,
    -997,
  ]);
});

Deno.test("oom_score_adj shields a sidecar, and spreads a pod-level request", () => {
  const sidecar = { name: "proxy", restartPolicy: "Always" };
  const plain = pod("p", { requests: { memory: "200Mi" } }, { initContainers: [sidecar] });
  assertEquals(oomScoreAdj(plain, sidecar, 1000 * MI), 800);
  const pooled = { ...plain, spec: { ...plain.spec, resources: { requests: { memory: "400Mi" } } } };
  assertEquals(oomScoreAdj(pooled, pooled.spec.containers[0], 1000 * MI), 700);
});

Deno.test("a container dies one byte past its limit, and harms nobody else", () => {
  const limited = pod("p", guaranteed("1", "100Mi"));
  assertEquals(kills(using(limited, { memory: 100 * MI })), []);
  assertEquals(kills(using(limited, { memory: 100 * MI + 1 })), ["container: p/app"]);
  assertEquals(kills(using(limited, { memory: 5000 * MI }), using(pod("other"))), ["container: p/app"]);
});

Deno.test("a pod-level limit kills the larger container", () => {
  const shared = pod("p", {}, {
    containers: [{ name: "a" }, { name: "b" }],
    resources: { limits: { memory: "100Mi" } },
  });
  assertEquals(kills(using(shared, { memory: 40 * MI }, { memory: 70 * MI })), ["pod: p/b"]);
});

Deno.test("a full node kills by score until the rest fit", () => {
  const loads = [
    using(pod("safe", guaranteed("1", "700Mi")), { memory: 700 * MI }),
    using(asking("burstable", "350Mi"), { memory: 350 * MI }),
    using(pod("small"), { memory: 10 * MI }),
  ];
  assertEquals(kills(...loads), ["node: small/app", "node: burstable/app"]);
});

Deno.test("with nothing reserved, the machine runs out where the kubelet would begin to evict", () => {
  const system = (size: string, memory: number) =>
    oomKills(node(size, "900Mi"), [using(pod("p"), { memory })], DEFAULT_KUBELET).map((kill) => kill.system);
  assertEquals([system("1000Mi", 900 * MI), system("1000Mi", 900 * MI + 1)], [[], [100 * MI]]);
  assertEquals([system("2Gi", 1000 * MI), system("2Gi", 1000 * MI + 1)], [[], [undefined]]);
});
