/** A pod that arrives in a small cluster, and short ways to ask what the scheduler makes of it. */
import type { KubeObject, Node, Pod, PodSpec } from "../../lib/api/types.ts";
import { sum } from "../../lib/base/numbers.ts";
import { fc } from "../../lib/dev_deps.ts";
import type { Decision } from "../../lib/scheduler/decision.ts";
import { schedulePod } from "../../lib/scheduler/schedule.ts";
import { objectsOf, testNode, testPod, ZONE } from "../../lib/scheduler/test_objects.ts";
import { cluster, pod, type SmallCluster } from "./placement.ts";

export interface Scene extends SmallCluster {
  probe: Pod;
}

export function scene(probe: fc.Arbitrary<Pod> = pod()): fc.Arbitrary<Scene> {
  return fc.tuple(cluster, probe).map(([world, probe]) => ({ ...world, probe }));
}

export interface Zones extends SmallCluster {
  /** How many web pods the zone of each node has. */
  counts: number[];
}

/** Untainted nodes, each in a zone and with up to two pods labelled `app: web`. */
export const zones: fc.Arbitrary<Zones> = fc.array(
  fc.record({ zone: fc.constantFrom("a", "b", "c"), webs: fc.nat(2) }),
  { minLength: 2, maxLength: 4 },
).map((drafts) => ({
  nodes: drafts.map(({ zone }, i) => testNode(`n${i}`, { [ZONE]: zone })),
  pods: drafts.flatMap(({ webs }, i) =>
    Array.from({ length: webs }, (_, j) => testPod(`web-${i}-${j}`, {}, { nodeName: `n${i}` }, WEB))
  ),
  counts: drafts.map(({ zone }) => sum(drafts.filter((other) => other.zone === zone), ({ webs }) => webs)),
}));

export const WEB = { app: "web" };
export const WEB_BY_ZONE = { topologyKey: ZONE, labelSelector: { matchLabels: WEB } };

export function withSpec(pod: Pod, change: Partial<PodSpec>): Pod {
  return { ...pod, spec: { ...pod.spec, ...change } };
}

export function decide(probe: Pod, nodes: Node[], others: KubeObject[] = []): Decision {
  return schedulePod(probe, objectsOf([...nodes, ...others]));
}

/** Whether the pod fits each node, in order of name. */
export function fits(probe: Pod, nodes: Node[], others: KubeObject[] = []): boolean[] {
  return decide(probe, nodes, others).nodes.map(({ reasons }) => reasons.length === 0);
}

/** One plugin's weighted points for each node, in order of name. */
export function points(plugin: string, { nodes }: Decision): number[] {
  return nodes.map(({ scores }) => scores?.[plugin] ?? 0);
}
