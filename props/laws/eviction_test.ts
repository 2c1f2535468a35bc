/** Whom a kubelet evicts, and whom it lets in. "Guaranteed pods are evicted last" is true only as stated here. */
import { DEFAULT_KUBELET } from "../../lib/kubelet/config.ts";
import { MEBIBYTE, sum } from "../../lib/base/numbers.ts";
import { assert, assertEquals, fc } from "../../lib/dev_deps.ts";
import { admit } from "../../lib/kubelet/admit.ts";
import { shortagesOf } from "../../lib/kubelet/pressure.ts";
import { Cluster, evictionOrder } from "../../mod.ts";
import {
  hundreds,
  nodeOf,
  pairs,
  reservedNodeOf,
  type Tenant,
  tenantLoad,
  tenantPod,
  tenants,
} from "../arbitraries/runtime.ts";
import { law } from "../law.ts";

const isOver = ({ uses, request }: Tenant): boolean => uses > request;
const named = (pods: Tenant[], name: string): Tenant => pods.find((pod) => pod.name === name)!;

function inOrder(pods: Tenant[]): Tenant[] {
  return evictionOrder(pods.map((pod) => ({ pod: tenantPod(pod), usage: `${pod.uses}Mi` })))
    .map(({ pod }) => named(pods, pod));
}

law({
  says:
    "A Guaranteed pod is evicted only after every pod that is over its request, whatever their priorities.",
  when:
    "Under memory pressure, among pods that are not critical. A BestEffort pod that uses any memory is over.",
  lesson: "12-who-is-evicted-first",
  given: tenants,
  reaches: { "a pod of higher priority goes first": 0.1 },
  holds(pods, seen) {
    for (const [earlier, later] of pairs(inOrder(pods))) {
      seen(
        "a pod of higher priority goes first",
        later.qos === "Guaranteed" && earlier.priority > later.priority,
      );
      assert(!(earlier.qos === "Guaranteed" && isOver(later)));
    }
  },
});

law({
  says:
    "Among pods on the same side of their requests, the lowest priority is evicted first, then the furthest over.",
  when: "Under memory pressure, among pods that are not critical.",
  lesson: "12-who-is-evicted-first",
  given: tenants,
  reaches: { "priority decides": 0.3, "usage decides": 0.3 },
  holds(pods, seen) {
    for (const [a, b] of pairs(inOrder(pods)).filter(([a, b]) => isOver(a) === isOver(b))) {
      seen(a.priority === b.priority ? "usage decides" : "priority decides");
      assert(a.priority === b.priority ? a.uses - a.request >= b.uses - b.request : a.priority < b.priority);
    }
  },
});

/** One node with at least this much memory for pods, on which every pod runs and has just taken what it uses. */
function clusterOf(pods: Tenant[], least: number): Cluster {
  const memory = Math.max(least, sum(pods, ({ request }) => request) + 100, 101);
  const cluster = new Cluster({ nodes: [reservedNodeOf({ cpu: 4000, memory })] });
  for (const value of [0, 1000]) {
    cluster.apply({
      apiVersion: "scheduling.k8s.io/v1",
      kind: "PriorityClass",
      metadata: { name: `p${value}` },
      value,
    });
  }
  cluster.apply(
    pods.map(tenantPod).map((pod) => ({
      ...pod,
      spec: { ...pod.spec, nodeName: "node", priorityClassName: `p${pod.spec.priority}` },
    })),
  );
  assertEquals(
    cluster.run(pods.map(({ name, uses }) => `podlab load pod/${name} --memory ${uses}Mi`).join("\n")).stderr,
    "",
  );
  return cluster;
}

law({
  says: "In a running cluster, no Guaranteed pod is evicted while a pod that is over its request still runs.",
  when: "Under memory pressure, among pods that are not critical.",
  lesson: "12-who-is-evicted-first",
  given: tenants,
  runs: 40,
  reaches: { "a Guaranteed pod outlives another": 0.2 },
  holds(pods, seen) {
    // With 50Mi unused there is pressure, but no OOM kill.
    const cluster = clusterOf(pods, sum(pods, ({ uses }) => uses) + 50);
    cluster.sleep(60);
    const running = pods.filter(({ name }) => cluster.get("Pod", name)?.status?.reason !== "Evicted");
    const evicted = pods.filter((pod) => !running.includes(pod));
    seen(
      "a Guaranteed pod outlives another",
      evicted.length > 0 && running.some(({ qos }) => qos === "Guaranteed"),
    );
    assert(!(evicted.some(({ qos }) => qos === "Guaranteed") && running.some(isOver)));
  },
});

law({
  says: "In a running cluster whose node runs out of memory, the kernel kills no Guaranteed container.",
  when:
    "If it stays within its limit, no pod is node-critical, and it holds at most half of the node's memory.",
  lesson: "11-qos-classes",
  given: tenants,
  runs: 40,
  reaches: { "a Guaranteed pod's neighbour is killed": 0.1 },
  holds(pods, seen) {
    const cluster = clusterOf(pods, 800);
    cluster.sleep(5);
    const killed = pods.filter(({ name }) => {
      const { state, lastState } = cluster.get("Pod", name)?.status?.containerStatuses?.[0] ?? {};
      return (state?.terminated ?? lastState?.terminated)?.reason === "OOMKilled";
    });
    seen(
      "a Guaranteed pod's neighbour is killed",
      killed.length > 0 && pods.some(({ qos }) => qos === "Guaranteed"),
    );
    assert(killed.every(({ qos }) => qos !== "Guaranteed"));
  },
});

law({
  says:
    "A node is under memory pressure exactly when its pods have less than 100Mi left, whatever they request.",
  when: "With the default hard threshold, and memory reserved for the system.",
  lesson: "12-who-is-evicted-first",
  given: fc.record({ pods: tenants, unused: fc.constantFrom(0, 99, 100, 101, 500) }),
  reaches: { "exactly 100Mi is unused": 0.1 },
  holds({ pods, unused }, seen) {
    const used = sum(pods, ({ uses }) => uses);
    fc.pre(used > 100);
    seen("exactly 100Mi is unused", unused === 100);
    const shortages = shortagesOf(
      reservedNodeOf({ memory: used + unused }),
      pods.map((pod) => tenantLoad(pod)),
      DEFAULT_KUBELET,
    );
    assertEquals(shortages.map(({ resource }) => resource), unused < 100 ? ["memory"] : []);
  },
});

function occupancy(residents: Tenant[], pressures: string[] = []): Parameters<typeof admit>[2] {
  const requested = sum(residents, ({ request }) => request);
  const used = new Map([["cpu", requested], ["memory", requested * MEBIBYTE], ["pods", residents.length]]);
  return { used, admitted: () => residents.map(tenantPod), pressures };
}

const withRoom = (residents: Tenant[], room: number): ReturnType<typeof nodeOf> =>
  nodeOf({ cpu: 10_000, memory: sum(residents, ({ request }) => request) + room });

law({
  says: "A kubelet admits a pod exactly when its requests fit beside those of the pods already there.",
  when: "For a pod that is not critical and has no other demand, on a node under no pressure.",
  lesson: "03-node-name",
  given: fc.record({ pods: tenants, room: hundreds(0, 3) }),
  reaches: { "it fits exactly": 0.1, "it does not fit": 0.1 },
  holds({ pods: [pod, ...residents], room }, seen) {
    seen("it fits exactly", pod.request === room);
    seen("it does not fit", pod.request > room);
    const { rejection } = admit(tenantPod(pod), withRoom(residents, room), occupancy(residents));
    assertEquals(rejection?.reason, pod.request > room ? "OutOfmemory" : undefined);
  },
});

law({
  says: "Memory pressure makes a kubelet refuse only BestEffort pods, and disk pressure makes it refuse all.",
  when: "For a pod that fits, is not critical and does not tolerate memory pressure.",
  lesson: "12-who-is-evicted-first",
  given: fc.record({ pods: tenants, pressures: fc.subarray(["MemoryPressure", "DiskPressure"]) }),
  reaches: { "it is let in under pressure": 0.05 },
  holds({ pods: [pod], pressures }, seen) {
    const refused = pressures.includes("DiskPressure") || (pressures.length > 0 && pod.qos === "BestEffort");
    seen("it is let in under pressure", pressures.length > 0 && !refused);
    const { rejection } = admit(tenantPod(pod), withRoom([], 1000), occupancy([], pressures));
    assertEquals(rejection?.reason, refused ? "Evicted" : undefined);
  },
});

law({
  says:
    "A kubelet makes room for a critical pod, and ends a Guaranteed pod for it only if the others cannot free enough.",
  when: "On a node whose memory is all requested, by pods that are not critical.",
  lesson: "20-priority-and-preemption",
  given: fc.record({ residents: tenants, request: hundreds(1, 6) }),
  reaches: { "a Guaranteed pod goes": 0.1, "a Guaranteed pod is spared": 0.1 },
  holds({ residents, request }, seen) {
    const freedBy = (pods: Tenant[]): number => sum(pods, (pod) => pod.request);
    const pod = tenantPod({ name: "critical", qos: "Burstable", priority: 2e9, request, uses: 0, wants: 0 });
    const { rejection, preempted = [] } = admit(pod, withRoom(residents, 0), occupancy(residents));
    assertEquals(rejection !== undefined, freedBy(residents) < request);
    if (rejection) return;
    const ended = preempted.map(({ metadata }) => named(residents, metadata.name));
    const guaranteedGoes = ended.some(({ qos }) => qos === "Guaranteed");
    seen("a Guaranteed pod goes", guaranteedGoes);
    seen("a Guaranteed pod is spared", !guaranteedGoes && residents.some(({ qos }) => qos === "Guaranteed"));
    assert(freedBy(ended) >= request);
    assertEquals(guaranteedGoes, freedBy(residents.filter(({ qos }) => qos !== "Guaranteed")) < request);
  },
});
