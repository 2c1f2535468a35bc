/** Ideas against one node's objection to a pod, other than its lack of room. */
import { meetsRequirement } from "../../api/matching/selectors.ts";
import { formatTaint } from "../../api/matching/taints.ts";
import { ARCH_LABEL, OS_LABEL } from "../../api/platform.ts";
import type { Labels, Node, Pod, PodSpec, Taint } from "../../api/types.ts";
import { CONTROL_PLANE_ROLE, HOSTNAME_LABEL, PREFERRED, REQUIRED } from "../../api/well_known.ts";
import { own } from "../../base/records.ts";
import type { Facts } from "../../scheduler/decision.ts";
import type { Change } from "./change.ts";

/** Labels that state a fact about the machine. To change one would be to lie about it. */
const INHERENT_LABELS = [HOSTNAME_LABEL, OS_LABEL, ARCH_LABEL];

/** The control plane's taint, and those that tell of a node's condition, are there to be respected. */
export function isProtective({ key }: { key: string }): boolean {
  return key === CONTROL_PLANE_ROLE || /^node\.(cloudprovider\.)?kubernetes\.io\//.test(key);
}

/** `spec` is the one that the user wrote, which lacks what admission added to `pod`. */
export function againstRule(pod: Pod, spec: PodSpec, node: Node, facts: Facts): Change[] {
  switch (facts.type) {
    case "cordon": {
      const words = ["uncordon", node.metadata.name];
      const patch = { spec: { unschedulable: null } };
      return [{ type: "patch", summary: `Uncordon ${node.metadata.name}`, target: node, patch, words }];
    }
    case "taint":
      return facts.taints.some((taint) => isProtective(taint) && taint.key !== CONTROL_PLANE_ROLE)
        ? []
        : [tolerate(spec, facts.taints as Taint[])];
    case "nodeLabels":
      return [...label(node, wantedLabels(pod.spec, node)), ...dropNodeRules(spec, node)];
    case "topologyKey":
      return [
        ...label(node, { [facts.topologyKey]: node.metadata.name }),
        relaxSpread(spec, facts.topologyKey),
      ];
    case "skew":
      return [relaxSpread(spec, facts.topologyKey)];
    case "podAffinity":
    case "podAntiAffinity":
      return [prefer(spec, facts.type)];
    case "hostPort":
      return [dropHostPort(spec, facts.port)];
    default:
      return [];
  }
}

function tolerate(spec: PodSpec, taints: Taint[]): Change {
  const added = taints.map(({ key, value, effect }) =>
    value ? { key, value, effect } : { key, operator: "Exists", effect }
  );
  return {
    type: "podSpec",
    summary: `Tolerate ${taints.map(formatTaint).join(" and ")}`,
    patch: { tolerations: [...spec.tolerations ?? [], ...added] },
  };
}

/** What the node lacks of the node selector, and of the first term of the node affinity. */
function wantedLabels({ nodeSelector = {}, affinity }: PodSpec, { metadata: { labels } }: Node): Labels {
  const unmet = (affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms?.[0]?.matchExpressions ?? [])
    .filter((each) => ["In", "Exists"].includes(each.operator) && !meetsRequirement(each, labels));
  return Object.fromEntries([
    ...Object.entries(nodeSelector).filter(([key, value]) => own(labels, key) !== value),
    ...unmet.map(({ key, values }) => [key, values?.[0] ?? "true"]),
  ]);
}

function label(node: Node, labels: Labels): Change[] {
  const { name, labels: present } = node.metadata;
  const keys = Object.keys(labels);
  if (keys.length === 0 || keys.some((key) => INHERENT_LABELS.includes(key.replace(/^beta\./, "")))) {
    return [];
  }
  const pairs = keys.map((key) => `${key}=${labels[key]}`);
  const overwrites = keys.some((key) => own(present, key) !== undefined);
  return [{
    type: "patch",
    summary: `${overwrites ? "Relabel" : "Label"} ${name} with ${pairs.join(" and ")}`,
    target: node,
    patch: { metadata: { labels } },
    words: ["label", "node", name, ...pairs, ...overwrites ? ["--overwrite"] : []],
  }];
}

function dropNodeRules({ nodeSelector = {}, affinity }: PodSpec, node: Node): Change[] {
  const keys = Object.keys(nodeSelector).filter((key) =>
    own(node.metadata.labels, key) !== nodeSelector[key]
  );
  if (keys.length > 0) {
    const patch = { nodeSelector: Object.fromEntries(keys.map((key) => [key, null])) };
    return [{ type: "podSpec", summary: `Take ${keys.join(" and ")} out of the nodeSelector`, patch }];
  }
  if (!affinity?.nodeAffinity?.[REQUIRED]) return [];
  const patch = { affinity: { nodeAffinity: { [REQUIRED]: null } } };
  return [{ type: "podSpec", summary: "Drop the required node affinity", patch }];
}

function relaxSpread({ topologySpreadConstraints = [] }: PodSpec, topologyKey: string): Change {
  const hasMinimum = topologySpreadConstraints.some((each) =>
    each.topologyKey === topologyKey && each.minDomains
  );
  const relaxed = { topologyKey, whenUnsatisfiable: "ScheduleAnyway", ...hasMinimum && { minDomains: null } };
  return {
    type: "podSpec",
    summary: `Make the spread over ${topologyKey} ScheduleAnyway`,
    patch: { topologySpreadConstraints: [relaxed] },
  };
}

function prefer({ affinity }: PodSpec, type: "podAffinity" | "podAntiAffinity"): Change {
  const rules = affinity?.[type];
  const terms = (rules?.[REQUIRED] ?? []).map((podAffinityTerm) => ({ weight: 100, podAffinityTerm }));
  return {
    type: "podSpec",
    summary: `Make the ${type} preferred instead of required`,
    patch: {
      affinity: { [type]: { [REQUIRED]: null, [PREFERRED]: [...rules?.[PREFERRED] ?? [], ...terms] } },
    },
  };
}

function dropHostPort(spec: PodSpec, port: number): Change {
  const containers = spec.containers.map(({ name, ports = [] }) => ({
    name,
    ports: ports.filter(({ hostPort }) => hostPort === port)
      .map(({ containerPort }) => ({ containerPort, hostPort: null })),
  })).filter(({ ports }) => ports.length > 0);
  return { type: "podSpec", summary: `Give up host port ${port}`, patch: { containers } };
}
