import type { Goal } from "../../lib/lesson/challenge.ts";
import { allOf, readyPods, sameNodes } from "./checks.ts";
import { nodeNames, recoverNodes, rollsOut, wantsReplicas } from "./deployments.ts";

export const goal: Goal = {
  parts: [{
    says: "Whichever node fails, quick has three Ready pods 80 seconds later.",
    check(trial) {
      recoverNodes(trial);
      // An edit to the pods themselves would last for one failure only.
      trial.run("kubectl delete pods -l app=quick");
      const running = rollsOut(trial, "quick");
      if (running !== true) return running;
      return allOf(
        ...nodeNames(trial).map((node) => {
          const failure = trial.fork();
          failure.failNode(node);
          failure.wait(80);
          const ready = readyPods(failure.now, { app: "quick" }).length;
          return ready >= 3 || `80 seconds after ${node} fails, it has ${ready}.`;
        }),
      );
    },
  }],
  rules: [
    { says: "quick has three replicas.", check: (trial) => wantsReplicas(trial, "quick", 3) },
    { says: "No node is added or removed.", check: sameNodes },
  ],
  hints: [
    "Today it takes 350 seconds, which is the sum of two waits. Which of them does the pod choose?",
    "Read the tolerations of one of quick's pods, and the taints of a node that has been silent for a minute.",
    "The API server adds its toleration only where the pod's template has none for that taint. Leave time for the node to be noticed.",
  ],
};
