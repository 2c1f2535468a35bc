import type { Node } from "../../api/types.ts";
import { assertEquals } from "../../dev_deps.ts";
import { DEFAULT_CONFIG } from "../../world/config.ts";
import { isFullDisruption, isNodeReady, taintInterval, zoneOf } from "./zones.ts";

function node(status: string, labels: Record<string, string> = {}): Node {
  return { metadata: { name: "n", labels }, status: { conditions: [{ type: "Ready", status }] } } as Node;
}

const zone = (down: number, up: number): Node[] => [
  ...Array(down).fill(node("Unknown")),
  ...Array(up).fill(node("True")),
];

Deno.test("tainting slows in a large zone, and stops in a small one, when most but not all of it is down", () => {
  const zones = [zone(2, 1), zone(10, 10), zone(5, 0), zone(11, 9), zone(49, 1), zone(50, 1)];
  const intervals = zones.map((zone) => taintInterval(zone, DEFAULT_CONFIG.controllers));
  assertEquals(intervals, [10, 10, 10, Infinity, Infinity, 100]);
});

Deno.test("a node that is missing or excluded does not make a cluster healthy", () => {
  assertEquals(isNodeReady(undefined), false);
  assertEquals(isFullDisruption([node("True", { "node.kubernetes.io/exclude-disruption": "" })]), true);
  assertEquals(isFullDisruption(zone(3, 1)), false);
});

Deno.test("the older zone label wins over the newer", () => {
  const labels = { "topology.kubernetes.io/region": "r", "topology.kubernetes.io/zone": "new" };
  assertEquals(zoneOf(node("True", labels)), "r/new");
  assertEquals(zoneOf(node("True", { ...labels, "failure-domain.beta.kubernetes.io/zone": "old" })), "r/old");
});
