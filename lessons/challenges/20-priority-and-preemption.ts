import type { Goal } from "../../lib/lesson/challenge.ts";
import { isReady } from "../../lib/api/pods.ts";
import { added, allOf, neverDeleted, sameNodes, untouched, whereIs } from "./checks.ts";

/** How long the preStop hook of slow takes. */
const STOPPING_SECONDS = 20;

export const goal: Goal = {
  parts: [{
    says: "Once slow has stopped, a pod of yours runs on node-1.",
    check(trial) {
      trial.wait(60);
      const yours = added(trial, "Pod");
      return yours.some(isReady) || (yours.length > 0 ? whereIs(yours[0]) : "You have no pod yet.");
    },
  }, {
    says: "first is then still waiting for a node.",
    check(trial) {
      trial.wait(60);
      const first = trial.now.get("Pod", "default", "first");
      if (!first) return "There is no pod named first.";
      return !first.spec.nodeName || "It gets node-1 as soon as slow has stopped.";
    },
  }],
  rules: [{
    says: "first is neither deleted nor preempted, and slow stops in its own time.",
    check(trial) {
      trial.wait(60);
      const unhurried = trial.always((objects, time) =>
        time >= trial.startTime + STOPPING_SECONDS || objects.get("Pod", "default", "slow") !== undefined
      );
      return allOf(
        neverDeleted(trial, { kind: "Pod", name: "first" }),
        unhurried || "pod/slow was cut short.",
      );
    },
  }, {
    says: "The node is left as it is, and none is added.",
    check: (trial) => allOf(sameNodes(trial), untouched(trial, { kind: "Node" })),
  }],
  hints: [
    "A nomination holds the room against some pods only. The lesson says which.",
    "newcomer.yaml makes a pod of the right size. What must its class have that medium lacks?",
  ],
};
