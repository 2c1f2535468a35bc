import type { Goal } from "../../lib/lesson/challenge.ts";
import { matchesSelector } from "../../lib/api/matching/selectors.ts";
import type { Pod } from "../../lib/api/types.ts";
import { allOf, nameOf, podsOf, sameNodes, untouched, whereIs } from "./checks.ts";
import { runsPods } from "./deployments.ts";

const CONTROL_PLANE = "kube-control1";

/** A constraint whose selector misses its own pod counts nothing, and so forbids nothing. */
function isSpreadByNode({ metadata, spec }: Pod): boolean {
  return (spec.topologySpreadConstraints ?? []).some((constraint) =>
    constraint.topologyKey === "kubernetes.io/hostname" && constraint.maxSkew === 1 &&
    constraint.whenUnsatisfiable === "DoNotSchedule" &&
    matchesSelector(constraint.labelSelector, metadata.labels)
  );
}

export const goal: Goal = {
  parts: [{
    says: "web runs six pods, all on the workers.",
    check: (trial) =>
      runsPods(
        trial,
        { name: "web", count: 6 },
        (pod) => pod.spec.nodeName !== CONTROL_PLANE || whereIs(pod),
      ),
  }],
  rules: [{
    says: "The pods are spread by hostname, with DoNotSchedule and maxSkew: 1.",
    check(trial) {
      trial.wait(120);
      const loose = podsOf(trial.now, { app: "web" }).find((pod) => !isSpreadByNode(pod));
      return !loose || `${nameOf(loose)} has no such constraint that counts the pods of web.`;
    },
  }, {
    says: `No node is added or removed, and ${CONTROL_PLANE} is left as it is.`,
    check: (trial) =>
      allOf(
        sameNodes(trial),
        untouched(
          trial,
          { kind: "Node", name: CONTROL_PLANE },
          ({ metadata, spec }) => [metadata.labels, spec],
        ),
      ),
  }],
  hints: [
    '"podlab why deployment/web" says that the emptiest domain has 0 pods. Every worker has one, so which domain is that?',
    "The lesson's rule says which nodes count as domains. You need one node not to count.",
    'Narrow the nodes that the pods may use, or read "kubectl explain pod.spec.topologySpreadConstraints" for a field about taints.',
  ],
};
