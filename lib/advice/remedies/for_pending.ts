/** Ideas for a pod that fits no node, drawn from the scheduler's objections. */
import { isActive } from "../../api/pods.ts";
import { reservedSpec } from "../../api/resize.ts";
import { amountIn, requestedAmounts } from "../../api/resources.ts";
import type { Node, Pod } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";
import { sum } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { explainPod } from "../../cluster/decisions.ts";
import type { Facts } from "../../scheduler/decision.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { podsOf } from "../../world/workloads.ts";
import type { Ladder, Patient } from "./change.ts";
import { againstRule, isProtective } from "./for_rules.ts";
import { firstNodes, nodeIdeas } from "./new_nodes.ts";
import { lowerBy } from "./resources.ts";

interface Obstacles {
  node: Node;
  facts: Facts[];
}

/** The objections that an empty copy of the node would not raise. */
const CROWDING: Facts["type"][] = ["resource", "hostPort", "podAntiAffinity", "existingAntiAffinity", "skew"];
const MOST_NODES_ASKED = 50;
const MOST_IDEAS_OF_A_TYPE = 2;

/** Nearest misses first, then new nodes, and last whatever would put the pod on a protected node. */
export function ideasForPending(patient: Patient, pod: Pod, missing: number): Ladder[] {
  const { world, subject } = patient;
  const decision = explainPod(world, pod);
  if (!decision) return [];
  const all = decision.nodes.map(({ name, rejections }): Obstacles => ({
    node: world.store.get("Node", "", name)!,
    facts: rejections.map(({ facts }) => facts),
  })).filter(({ facts }) => !facts.some(({ type }) => type === "nodeName"))
    .sort((a, b) => a.facts.length - b.facts.length);
  const ordinary = all.filter((each) => !isProtected(each));
  const models = ordinary.filter(({ facts }) => facts.every(({ type }) => CROWDING.includes(type)));
  const growth = subject.kind === "DaemonSet"
    ? []
    : nodeIdeas(world, pod, missing, models.map(({ node }) => node));
  if (subject.kind !== "DaemonSet" && ordinary.length === 0) growth.push(firstNodes(world, pod, missing));
  return [
    ...lowerRequests(patient, pod, missing, ordinary),
    ...ruleIdeas(patient, pod, ordinary),
    ...growth,
    ...ruleIdeas(patient, pod, all.filter((each) => isProtected(each) && each.facts.length === 1)),
  ];
}

/** A cordon brings a taint of its own, which goes with it. */
function isProtected({ facts }: Obstacles): boolean {
  return facts.some((each) =>
    each.type === "taint" &&
    each.taints.some((taint) => isProtective(taint) && taint.key !== "node.kubernetes.io/unschedulable")
  );
}

function ruleIdeas({ subject }: Patient, pod: Pod, nodes: Obstacles[]): Ladder[] {
  const spec = templateOf(subject)?.spec ?? pod.spec;
  const ideas = new Map<string, Map<string, Ladder>>();
  for (const { node, facts } of nodes.slice(0, MOST_NODES_ASKED)) {
    for (const fact of facts) {
      for (const change of againstRule(pod, spec, node, fact)) {
        const alike = entry(ideas, `${fact.type} ${change.type}`, () => new Map<string, Ladder>());
        // To label or uncordon one node is the same advice as for the next.
        const most = change.type === "patch" ? 1 : MOST_IDEAS_OF_A_TYPE;
        if (alike.size < most) alike.set(change.summary, [change]);
      }
    }
  }
  return [...ideas.values()].flatMap((alike) => [...alike.values()]);
}

function lowerRequests(patient: Patient, pod: Pod, missing: number, nodes: Obstacles[]): Ladder[] {
  const { world, subject, wanted } = patient;
  const replicas = new Set(podsOf(world, subject));
  return [...requestedAmounts(pod.spec)].flatMap(([resource, requested]) => {
    const short = nodes.filter(({ facts }) =>
      facts.some((each) => each.type === "resource" && each.resource === resource)
    );
    const nearest = short.filter(({ facts }) => facts.length === short[0].facts.length);
    const roomOn = (node: Node, counts: (pod: Pod) => boolean): number =>
      podsOnNode(world, node.metadata.name).filter((each) => isActive(each) && counts(each)).reduce(
        (room, other) => room - (requestedAmounts(reservedSpec(other)).get(resource) ?? 0),
        amountIn(node.status?.allocatable, resource),
      );
    const free = nearest.map(({ node }) => roomOn(node, () => true));
    const freeOfReplicas = nearest.map(({ node }) => roomOn(node, (each) => !replicas.has(each)));
    // A new template shrinks the running replicas too, but a rollout needs room to start in.
    const sizes = [largestShare(freeOfReplicas, wanted), largestShare(free, 1), largestShare(free, missing)];
    const ladder = [...new Set(sizes)].filter((size) => size > 0 && size <= sizes[0]).sort((a, b) => b - a)
      .flatMap((size) => lowerBy(pod.spec, "requests", resource, requested - size));
    return ladder.length > 0 ? [ladder] : [];
  });
}

/** The largest amount of which `count` fit into `rooms`. */
function largestShare(rooms: number[], count: number): number {
  let [low, high] = [0, Math.min(Math.max(0, ...rooms), Number.MAX_SAFE_INTEGER)];
  while (low < high) {
    const middle = high - Math.floor((high - low) / 2);
    const fitting = sum(rooms, (room) => Math.max(0, Math.floor(room / middle)));
    if (fitting >= count) low = middle;
    else high = middle - 1;
  }
  return low;
}
