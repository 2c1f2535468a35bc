/** A pod that its kubelet rejected for an unsafe sysctl. */
import { cite, type Rule } from "../../api/rules.ts";
import { kernelNamespaceOf, withDots } from "../../api/sysctls.ts";
import type { Node } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import { SETTINGS_ANNOTATION, unsafeSysctlsOf } from "../../kubelet/node_settings.ts";
import { isAllowedSysctl, SYSCTL_FORBIDDEN } from "../../kubelet/sysctls.ts";
import type { Change, Ladder } from "../remedies/change.ts";
import type { Advisor, Plight } from "./advisor.ts";

/** Each node takes a command of its own. */
const MOST_NODES = 3;

export const unsafeSysctls: Advisor = {
  rules(plight): Rule[] {
    const { node, forbidden } = rejectionOf(plight);
    const all = plight.pod.spec.securityContext?.sysctls ?? [];
    return forbidden.map((name) => ({
      id: "sysctl.unsafe",
      text: kernelNamespaceOf(name)
        ? `The sysctl ${name} is not in the safe set, so a kubelet rejects the pod unless its allowedUnsafeSysctls ` +
          `has it. The scheduler does not check this. Podlab reads that setting from a node's annotation ${SETTINGS_ANNOTATION}.`
        : `The sysctl ${name} applies to the whole node, so no kubelet can allow a pod to set it.`,
      by: node && hasSettings(node) ? [cite(node, `metadata.annotations[${SETTINGS_ANNOTATION}]`)] : [],
      fields: [`spec.securityContext.sysctls[${all.findIndex((each) => each.name === name)}]`],
    }));
  },

  ideas(plight): Ladder[] {
    const { forbidden } = rejectionOf(plight);
    if (forbidden.length === 0) return [];
    const kept = plight.pod.spec.securityContext!.sysctls!.filter(({ name }) => !forbidden.includes(name));
    const removal: Change = {
      type: "podSpec",
      summary: `Do without ${forbidden.join(", ")}`,
      patch: { securityContext: { sysctls: kept.length > 0 ? kept : null } },
    };
    const nodes = plight.world.store.list("Node").filter((node) => !hasSettings(node));
    if (nodes.length === 0 || nodes.length > MOST_NODES || !forbidden.every(kernelNamespaceOf)) {
      return [[removal]];
    }
    const [first, ...more] = nodes.map((node) => allowing(node, forbidden.map(withDots)));
    return [[removal], [{ ...first, more }]];
  },
};

const hasSettings = ({ metadata }: Node): boolean =>
  own(metadata.annotations, SETTINGS_ANNOTATION) !== undefined;

function rejectionOf({ world, pod: { spec, status } }: Plight): { node?: Node; forbidden: string[] } {
  if (status?.reason !== SYSCTL_FORBIDDEN) return { forbidden: [] };
  const node = world.store.get("Node", "", spec.nodeName ?? "");
  const names = (spec.securityContext?.sysctls ?? []).map(({ name }) => name);
  return {
    node,
    forbidden: names.filter((name) => !isAllowedSysctl(name, node ? unsafeSysctlsOf(node) : [])),
  };
}

function allowing(target: Node, names: string[]): Change {
  const [{ name }, setting] = [target.metadata, `allowedUnsafeSysctls: [${names.join(", ")}]`];
  return {
    type: "patch",
    summary: `Give the kubelet of ${name} ${setting}`,
    target,
    patch: { metadata: { annotations: { [SETTINGS_ANNOTATION]: setting } } },
    words: ["annotate", "node", name, `${SETTINGS_ANNOTATION}=${setting}`],
  };
}
