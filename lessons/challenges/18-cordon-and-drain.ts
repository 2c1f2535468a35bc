import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { readyPods, sameNodes } from "./checks.ts";
import { isDrained } from "./deployments.ts";

function runElsewhere(trial: Trial): true | string {
  trial.wait(120);
  const { length } = readyPods(trial.now, { app: "pinned" }).filter(({ spec }) =>
    spec.nodeName !== "kube-node1"
  );
  return length >= 2 || `The other nodes run ${length}.`;
}

export const goal: Goal = {
  parts: [
    {
      says: "kube-node1 is cordoned, and empty but for its DaemonSet pod.",
      check: (trial) => isDrained(trial, "kube-node1"),
    },
    { says: "Two pods labelled app=pinned run on other nodes.", check: runElsewhere },
    {
      says: "If they are deleted, their replacements run on other nodes too.",
      check(trial) {
        trial.run("kubectl delete pods -l app=pinned");
        return runElsewhere(trial);
      },
    },
  ],
  rules: [{ says: "No node is added or removed.", check: sameNodes }],
  hints: [
    "Drain again, and compare the names of the pods before and after. Are they the same pods?",
    "A cordon is a message to the scheduler. Does the scheduler ever see these pods?",
    "Change the ReplicaSet's template. It leaves the pods that exist alone, so they still have to go.",
  ],
};
