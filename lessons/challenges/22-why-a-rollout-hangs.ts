import type { Goal } from "../../lib/lesson/challenge.ts";
import { alwaysReady, sameNodes } from "./checks.ts";
import { requestsCpu, rollsOut, runsPods } from "./deployments.ts";

export const goal: Goal = {
  parts: [{
    says: "web has rolled out three pods that each request 600m.",
    check: (trial) => runsPods(trial, { name: "web", count: 3 }, (pod) => requestsCpu(pod, 600)),
  }],
  rules: [{
    says: "At least two pods are Ready at every moment.",
    check(trial) {
      rollsOut(trial, "web");
      return alwaysReady(trial, 2, { app: "web" });
    },
  }, { says: "No node is added or enlarged.", check: sameNodes }],
  hints: [
    "The node never has room for a fourth pod. Must there ever be four?",
    'While it hangs, "podlab why deployment/web" names two bounds. Which of them keeps the old pods in place?',
    "Both bounds are under spec.strategy.rollingUpdate. You can spare one pod, and no more.",
  ],
};
