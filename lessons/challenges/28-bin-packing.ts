import { requestedAmounts } from "../../lib/api/resources.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import { allOf, nameOf, podsOf, sameNodes, untouched } from "./checks.ts";
import { requestsCpu, runsPods } from "./deployments.ts";

const MEMORY = 2 * 2 ** 30;

function keepsRequests(pod: Pod): boolean | string {
  const hasMemory = requestedAmounts(pod.spec).get("memory") === MEMORY;
  return allOf(requestsCpu(pod, 1000), hasMemory || `${nameOf(pod)} does not request 2Gi.`);
}

export const goal: Goal = {
  parts: [{
    says: "web runs six pods, each with 1 CPU and 2Gi.",
    check: (trial) => runsPods(trial, { name: "web", count: 6 }, keepsRequests),
  }, {
    says: "They use only two nodes.",
    check(trial) {
      trial.wait(120);
      const { size } = new Set(podsOf(trial.now).flatMap(({ spec }) => spec.nodeName ?? []));
      return size === 2 || `They use ${size}.`;
    },
  }],
  rules: [{
    says: "web has no nodeName, node selector or node affinity.",
    check({ now }) {
      const spec = now.get("Deployment", "default", "web")?.spec.template.spec;
      return !spec?.nodeName && !spec?.affinity?.nodeAffinity &&
        Object.keys(spec?.nodeSelector ?? {}).length === 0;
    },
  }, {
    says: "The nodes are left as they are.",
    check: (trial) => allOf(sameNodes(trial), untouched(trial, { kind: "Node" })),
  }],
  hints: [
    "Which of the two profiles placed these pods? Which would you want?",
    'Read "kubectl explain pod.spec.schedulerName". The field belongs in the template.',
    "Set schedulerName: packer, and have the old pods gone before the new ones are placed.",
  ],
};
