import type { Goal } from "../../lib/lesson/challenge.ts";
import { alwaysReady, sameNodes, untouched } from "./checks.ts";
import { isDrained, withDeployment } from "./deployments.ts";

export const goal: Goal = {
  parts: [{
    says: "kube-node1 is cordoned, and empty but for its DaemonSet pod.",
    check: (trial) => isDrained(trial, "kube-node1"),
  }],
  rules: [
    {
      says: "db has a Ready pod at every moment.",
      check(trial) {
        trial.wait(120);
        return withDeployment(trial, "db", () => alwaysReady(trial, 1, { app: "db" }));
      },
    },
    {
      says: "The budget is left as it is.",
      check: (trial) => untouched(trial, { kind: "PodDisruptionBudget", name: "db" }),
    },
    { says: "No node is added or removed.", check: sameNodes },
  ],
  hints: [
    '"podlab why pdb/db" says what the budget counts. Which of its two numbers may you change?',
    "An eviction stops a pod first, and its replacement comes after. You need them in the other order.",
    "Have a second pod Ready before the first goes, and make sure that it cannot land on kube-node1.",
  ],
};
