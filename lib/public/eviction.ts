import { allContainers, lastingContainers } from "../api/pods.ts";
import { parseQuantity } from "../api/quantity.ts";
import { toAmount } from "../api/resources.ts";
import type { Pod } from "../api/types.ts";
import { shareCpu as share } from "../kubelet/cpu.ts";
import { type EvictionCandidate, rankForEviction, STARVABLE } from "../kubelet/eviction.ts";
import { IDLE, type PodLoad, type Usage } from "../kubelet/load.ts";
import { oomScoreAdj as adjustmentOf } from "../kubelet/oom_score.ts";
import { expect, wrongArgument } from "./arguments.ts";
import { acceptAs } from "./input.ts";
import type { Manifest } from "./types.ts";

/** A pod, and how much of one resource it uses or would use. */
export interface PodUsage {
  /** A Pod, of which only `spec.containers` is required. */
  pod: Manifest<Pod>;
  /** A quantity such as `"300Mi"` or `"500m"` for its first container, or one for each container by name. */
  usage: string | number | Record<string, string | number>;
}

/**
 * The order in which a kubelet evicts pods when its node is short of `resource`: first those that use more
 * than they request, then the lowest `spec.priority`, then the furthest over. Critical pods are left out,
 * since they are never evicted.
 *
 * @example The QoS class plays no part
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const pod = (name: string, requests: object) => ({
 *   metadata: { name },
 *   spec: { containers: [{ name: "app", resources: { requests } }] },
 * });
 * const order = evictionOrder([
 *   { pod: pod("best-effort", {}), usage: "100Mi" },
 *   { pod: pod("burstable", { memory: "100Mi" }), usage: "900Mi" },
 * ]);
 * assertEquals(order.map(({ pod }) => pod), ["burstable", "best-effort"]);
 * ```
 */
export function evictionOrder(
  pods: readonly PodUsage[],
  resource: "memory" | "ephemeral-storage" = "memory",
): EvictionCandidate[] {
  expect({ resource }, { resource: "a string" });
  if (resource !== "memory" && resource !== "ephemeral-storage") {
    throw wrongArgument("resource", "it must be memory or ephemeral-storage");
  }
  const loads = acceptLoads(pods, STARVABLE[resource].usage);
  return rankForEviction(loads, resource).filter(({ critical }) => !critical);
}

/**
 * The `oom_score_adj` of each of a pod's containers, on a node with this much memory. When the node runs
 * out, the kernel kills those with a higher one sooner.
 *
 * @example A quarter of the node takes a quarter off
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const containers = [{ name: "app", resources: { requests: { memory: "1Gi" } } }, { name: "logs" }];
 * assertEquals(oomScoreAdj({ spec: { containers } }, "4Gi"), { app: 750, logs: 999 });
 * ```
 */
export function oomScoreAdj(pod: Manifest<Pod>, nodeMemory: string | number): Record<string, number> {
  expect({ pod }, { pod: "an object" });
  const accepted = acceptPod(pod, "pod");
  const capacity = acceptAmount("memory", nodeMemory, "nodeMemory");
  if (capacity === 0) throw wrongArgument("nodeMemory", "a node with no memory scores nothing");
  return Object.fromEntries(
    allContainers(accepted.spec).map((each) => [each.name, adjustmentOf(accepted, each, capacity)]),
  );
}

/**
 * The millicores that each container of each pod gets on a node with this much CPU, when it would use
 * `usage`. A limit caps a container, and requests are weights when there is too little for all.
 *
 * @example Three times the request gets three times the CPU
 * ```ts
 * import { assertEquals } from "../dev_deps.ts";
 *
 * const busy = (cpu: string) => ({
 *   pod: { spec: { containers: [{ name: "app", resources: { requests: { cpu } } }] } },
 *   usage: 2,
 * });
 * assertEquals(shareCpu([busy("100m"), busy("300m")], 2), [{ app: 500 }, { app: 1500 }]);
 * ```
 */
export function shareCpu(pods: readonly PodUsage[], nodeCpu: string | number): Record<string, number>[] {
  return share(acceptAmount("cpu", nodeCpu, "nodeCpu"), acceptLoads(pods, "cpu"))
    .map(({ containers }) => Object.fromEntries([...containers].map(([name, { cpu }]) => [name, cpu])));
}

function acceptPod(value: object, argument: string): Pod {
  const pod = acceptAs("Pod", value, argument);
  if (pod.spec.containers.length === 0) throw wrongArgument(argument, "it has no containers");
  return pod;
}

function acceptLoads(pods: readonly PodUsage[], resource: keyof Usage): PodLoad[] {
  expect({ pods }, { pods: [{ pod: "an object" }] });
  return pods.map(({ pod: value, usage }, index) => {
    const [pod, argument] = [acceptPod(value, `pods[${index}].pod`), `pods[${index}].usage`];
    const containers = new Map(lastingContainers(pod.spec).map(({ name }) => [name, IDLE]));
    expect(usage, typeof usage === "object" ? { "*": "a quantity" } : "a quantity", argument);
    const amounts = typeof usage === "object" ? usage : { [pod.spec.containers[0].name]: usage };
    for (const [name, amount] of Object.entries(amounts)) {
      if (!containers.has(name)) throw wrongArgument(argument, `the pod runs no container "${name}"`);
      containers.set(name, { ...IDLE, [resource]: acceptAmount(resource, amount, argument) });
    }
    return { pod, containers };
  });
}

function acceptAmount(resource: string, value: string | number, argument: string): number {
  expect(value, "a quantity", argument);
  const amount = toAmount(resource, parseQuantity(value));
  if (amount < 0) throw wrongArgument(argument, `${value} is negative`);
  return amount;
}
