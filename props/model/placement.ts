/**
 * Whether a pod fits a node, worked out the slow way and with no code from lib/.
 * It knows only the fields that arbitraries/placement.ts draws.
 */
import type { Node, Pod, PodAffinityTerm, TopologySpreadConstraint } from "../../lib/api/types.ts";
import type { SmallCluster } from "../arbitraries/placement.ts";

const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
const UNITS: Record<string, number> = { "": 1000, m: 1, Mi: 1, Gi: 1024 };

const amount = (text: unknown = "0"): number =>
  parseInt(String(text)) * UNITS[String(text).replace(/\d+/, "")];
const label = ({ metadata }: Node | Pod, key: string): string | undefined => metadata.labels?.[key];
const selects = ({ labelSelector }: PodAffinityTerm | TopologySpreadConstraint, pod: Pod): boolean =>
  labelSelector!.matchLabels!.app === label(pod, "app");

/** The pods on every node that has the same value for `key`. None if `node` has no such label. */
function podsNear(node: Node, key: string, { nodes, pods }: SmallCluster): Pod[] {
  const near = nodes.filter((other) =>
    label(node, key) !== undefined && label(other, key) === label(node, key)
  );
  return pods.filter(({ spec }) => near.some(({ metadata }) => metadata.name === spec.nodeName));
}

function hasRoom(pod: Pod, node: Node, { pods }: SmallCluster): boolean {
  const together = [pod, ...pods.filter(({ spec }) => spec.nodeName === node.metadata.name)];
  return ["cpu", "memory"].every((resource) => {
    const asked = together.map(({ spec }) => amount(spec.containers[0].resources?.requests?.[resource]));
    return asked[0] === 0 || asked.reduce((a, b) => a + b) <= amount(node.status!.allocatable![resource]);
  });
}

function toleratesTaints({ spec: { tolerations = [] } }: Pod, node: Node): boolean {
  return (node.spec?.taints ?? []).every((taint) =>
    taint.effect === "PreferNoSchedule" ||
    tolerations.some(({ key = taint.key, effect = taint.effect, operator, value }) =>
      key === taint.key && effect === taint.effect && (operator === "Exists" || value === taint.value)
    )
  );
}

function wantsNode({ spec }: Pod, node: Node): boolean {
  return spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms.some(({ matchExpressions }) =>
    matchExpressions!.every(({ key, operator, values }) =>
      values!.some((value) => value === label(node, key)) === (operator === "In")
    )
  ) ?? true;
}

function hasCompany(pod: Pod, node: Node, cluster: SmallCluster): boolean {
  const terms = pod.spec.affinity?.podAffinity?.[REQUIRED] ?? [];
  const isFriend = (other: Pod): boolean => terms.every((term) => selects(term, other));
  const hasFriendNear = (place: Node) => ({ topologyKey }: PodAffinityTerm): boolean =>
    podsNear(place, topologyKey, cluster).some(isFriend);
  const isFirst = isFriend(pod) && !cluster.nodes.some((place) => terms.some(hasFriendNear(place)));
  return terms.every(isFirst ? (term) => label(node, term.topologyKey) !== undefined : hasFriendNear(node));
}

function hasNoQuarrel(pod: Pod, node: Node, cluster: SmallCluster): boolean {
  return cluster.pods.every((other) =>
    [[pod, other], [other, pod]].every(([one, two]) =>
      !one.spec.affinity?.podAntiAffinity?.[REQUIRED]?.some((term) =>
        selects(term, two) && podsNear(node, term.topologyKey, cluster).includes(other)
      )
    )
  );
}

function keepsSpread(pod: Pod, node: Node, { nodes, pods }: SmallCluster): boolean {
  const rules =
    pod.spec.topologySpreadConstraints?.filter((rule) => rule.whenUnsatisfiable === "DoNotSchedule") ?? [];
  const hasKeys = (place: Node): boolean =>
    rules.every((rule) => label(place, rule.topologyKey) !== undefined);
  return hasKeys(node) && rules.every((rule) => {
    const counted = nodes.filter((place) =>
      hasKeys(place) && (rule.nodeAffinityPolicy === "Ignore" || wantsNode(pod, place)) &&
      (rule.nodeTaintsPolicy === "Ignore" || toleratesTaints(pod, place))
    );
    const count = (place: Node): number =>
      podsNear(place, rule.topologyKey, { nodes: counted, pods }).filter((other) => selects(rule, other))
        .length;
    return count(node) + Number(selects(rule, pod)) - Math.min(...counted.map(count)) <= rule.maxSkew;
  });
}

const RULES = [hasRoom, toleratesTaints, wantsNode, hasCompany, hasNoQuarrel, keepsSpread];

/** The names of the nodes that the pod fits. */
export function nodesThatFit(pod: Pod, cluster: SmallCluster): string[] {
  return cluster.nodes.filter((node) => RULES.every((rule) => rule(pod, node, cluster)))
    .map(({ metadata }) => metadata.name);
}
