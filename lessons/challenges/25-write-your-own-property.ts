import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, podsOf, sameNodes } from "./checks.ts";
import { fewestReady, nodeNames, recoverNodes } from "./deployments.ts";

const WEB = { app: "web" };
const FAST_NODES = [[], ["node-1"], ["node-2"], ["node-1", "node-2"]];

/** `when` says what else was varied. */
function survivesEachFailure(trial: Trial, when = ""): boolean | string {
  return allOf(
    ...nodeNames(trial).map((node) => {
      const failure = trial.fork();
      const least = fewestReady(failure, WEB, () => {
        failure.failNode(node);
        failure.wait(60);
      });
      const held = podsOf(trial.now, WEB).filter(({ spec }) => spec.nodeName === node).length;
      return least >= 2 || `If ${when}${node} fails, web loses the ${held} there and is left with ${least}.`;
    }),
  );
}

export const goal: Goal = {
  parts: [{
    says: "With its pods where they are now, web keeps two Ready whichever node fails.",
    check(trial) {
      recoverNodes(trial);
      return survivesEachFailure(trial);
    },
  }, {
    says: "It still does when its pods are made again, whichever nodes have the disk label.",
    check(trial) {
      recoverNodes(trial);
      return allOf(...FAST_NODES.map((fast) => {
        const variant = trial.fork();
        variant.run("kubectl label nodes --all disk-");
        for (const node of fast) variant.run(`kubectl label node ${node} disk=ssd`);
        variant.run("kubectl delete pods -l app=web");
        variant.wait(60);
        return survivesEachFailure(variant, `the label is on ${fast.join(" and ") || "no node"}, and `);
      }));
    },
  }],
  rules: [{
    says: "web has no more pods than that takes.",
    check(trial) {
      recoverNodes(trial);
      const { length } = podsOf(trial.now, WEB);
      return length <= 4 || `It has ${length}, and fewer would do.`;
    },
  }, { says: "No node is added.", check: sameNodes }],
  hints: [
    '"kubectl get pods -o wide" shows where the pods are. Which node would you least like to lose?',
    "What survives a failure is what was on the other node. How many must each node hold?",
    "Keep the constraint, which shares the pods out evenly, and give it enough to share. It never moves a pod that is running.",
  ],
};
