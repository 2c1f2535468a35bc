/** What requests and limits mean once a pod runs: its class, its share of the CPU, and its turn to be killed. */
import { DEFAULT_KUBELET } from "../../lib/kubelet/config.ts";
import { sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { shareCpu } from "../../lib/kubelet/cpu.ts";
import { oomKills } from "../../lib/kubelet/oom.ts";
import { oomScoreAdj, qosClass } from "../../mod.ts";
import {
  container,
  hundreds,
  nodeOf,
  pairs,
  podOf,
  reservedNodeOf,
  type Size,
  size,
  type Tenant,
  tenantLoad,
  tenantPod,
  tenants,
} from "../arbitraries/runtime.ts";
import { law } from "../law.ts";

const FULL = { cpu: 400, memory: 400 };
const sizes: fc.Arbitrary<readonly [requests: Size, limits: Size]> = fc.oneof(
  fc.constant([{}, {}] as const),
  fc.constant([FULL, FULL] as const),
  fc.tuple(size, size),
  fc.tuple(size, fc.constant(FULL)),
);

law({
  says:
    "A pod is Guaranteed if every container is held to its request, BestEffort if none asks, and else Burstable.",
  when:
    "With no pod-level resources. Init containers count, and a limit with no request is also the request.",
  lesson: "11-qos-classes",
  given: fc.tuple(sizes, sizes),
  runs: 200,
  reaches: { Guaranteed: 0.03, Burstable: 0.3, BestEffort: 0.03 },
  holds(parts, seen) {
    const [app, init] = parts.map(([requests, limits], i) => container(`part-${i}`, requests, limits));
    const held = parts.every(([requests, limits]) =>
      (["cpu", "memory"] as const).every((name) =>
        limits[name] && (requests[name] ?? limits[name]) === limits[name]
      )
    );
    const silent = parts.flat().every(({ cpu, memory }) => !cpu && !memory);
    const expected = held ? "Guaranteed" : silent ? "BestEffort" : "Burstable";
    seen(expected);
    assertEquals(qosClass(podOf("web", { containers: [app], initContainers: [init] })), expected);
  },
});

const contest = fc.record({ pods: tenants, capacity: hundreds(4, 20) });
const ROUNDING = 1e-6;

function withShares(pods: Tenant[], capacity: number): (Tenant & { gets: number })[] {
  const shares = shareCpu(capacity, pods.map((pod) => tenantLoad(pod)));
  return pods.map((pod, i) => ({ ...pod, gets: shares[i].containers.get("app")!.cpu }));
}

law({
  says:
    "No container gets more CPU than its limit, and no CPU is idle while a container under its limit wants it.",
  when: "For limits of at least 10m.",
  lesson: "10-throttling-and-oom",
  given: contest,
  reaches: { "the node is busy": 0.2, "a container is throttled": 0.2 },
  holds({ pods, capacity }, seen) {
    const [shares, wanted] = [withShares(pods, capacity), sum(pods, ({ uses }) => uses)];
    seen("the node is busy", wanted > capacity);
    seen("a container is throttled", pods.some(({ uses, wants }) => wants > uses));
    assert(shares.every(({ gets, uses }) => gets <= uses + ROUNDING));
    assertEquals(Math.round(sum(shares, ({ gets }) => gets)), Math.min(capacity, wanted));
  },
});

law({
  says: "A pod gets the CPU that it requests, however busy its neighbours are.",
  when: "If it wants that much, and the requests fit the node. The least weight of a cgroup may cost it 2%.",
  lesson: "10-throttling-and-oom",
  given: tenants,
  reaches: { "the node is busy": 0.3 },
  holds(pods, seen) {
    const capacity = sum(pods, ({ request }) => request) || 100;
    seen("the node is busy", sum(pods, ({ uses }) => uses) > capacity);
    for (const { gets, request, wants } of withShares(pods, capacity)) {
      assert(gets >= 0.98 * Math.min(request, wants));
    }
  },
});

const scoreOf = (pod: Tenant, memory: number): number => oomScoreAdj(tenantPod(pod), `${memory}Mi`).app;

law({
  says:
    "A Guaranteed pod's oom_score_adj is below every Burstable pod's, which is below every BestEffort pod's.",
  when: "For pods that are not node-critical, whatever their priorities and the size of the node.",
  lesson: "11-qos-classes",
  given: fc.record({ pods: tenants, memory: fc.constantFrom(100, 400, 4000, 4_000_000) }),
  reaches: { "a Burstable pod requests the whole node": 0.1, "a request is next to nothing": 0.05 },
  holds({ pods, memory }, seen) {
    for (const pod of pods) {
      const score = scoreOf(pod, memory);
      if (pod.qos === "Burstable") {
        seen("a Burstable pod requests the whole node", pod.request >= memory);
        seen("a request is next to nothing", 1000 * pod.request < memory);
        assert(3 <= score && score <= 999);
      } else assertEquals(score, pod.qos === "Guaranteed" ? -997 : 1000);
    }
  },
});

law({
  says: "Of two Burstable pods, the one that requests more memory has the lower oom_score_adj.",
  when: "If the requests differ by a thousandth of the node or more, and neither is near the whole of it.",
  lesson: "11-qos-classes",
  given: tenants,
  reaches: { "two differ": 0.1 },
  holds(pods, seen) {
    for (const [a, b] of pairs(pods.filter(({ qos }) => qos === "Burstable"))) {
      seen("two differ", a.request !== b.request);
      assertEquals(Math.sign(scoreOf(a, 4000) - scoreOf(b, 4000)), Math.sign(b.request - a.request));
    }
  },
});

law({
  says: "On a node with memory to spare, exactly the containers that pass their limits are OOM-killed.",
  when: "With no pod-level limit.",
  lesson: "10-throttling-and-oom",
  given: tenants,
  reaches: { "one is over": 0.2, "one is exactly at its limit": 0.05 },
  holds(pods, seen) {
    const over = pods.filter(({ wants, uses }) => wants > uses);
    seen("one is over", over.length > 0);
    seen(
      "one is exactly at its limit",
      pods.some(({ qos, wants, request }) => qos === "Guaranteed" && wants === request),
    );
    const kills = oomKills(
      nodeOf({ memory: 10_000 }),
      pods.map((pod) => tenantLoad(pod, pod.wants)),
      DEFAULT_KUBELET,
    );
    assertEquals(kills.map(({ ranking }) => ranking[0].pod), over.map(({ name }) => name));
  },
});

law({
  says:
    "When a node runs out of memory, the kernel kills until the rest fit, and takes Guaranteed pods last.",
  when: "If no pod is node-critical or holds nearly all of the node's memory.",
  lesson: "10-throttling-and-oom",
  given: fc.record({ pods: tenants, memory: hundreds(8, 12) }),
  reaches: { "the node runs out": 0.3 },
  holds({ pods, memory }, seen) {
    const kills = oomKills(reservedNodeOf({ memory }), pods.map((pod) => tenantLoad(pod)), DEFAULT_KUBELET);
    seen("the node runs out", kills.length > 0);
    let alive = pods;
    for (const { ranking: [victim] } of kills) {
      assert(sum(alive, ({ uses }) => uses) > memory);
      if (victim.qosClass === "Guaranteed") assert(alive.every(({ qos }) => qos === "Guaranteed"));
      alive = alive.filter(({ name }) => name !== victim.pod);
    }
    assert(sum(alive, ({ uses }) => uses) <= memory);
  },
});
