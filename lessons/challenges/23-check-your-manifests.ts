import type { Goal } from "../../lib/lesson/challenge.ts";
import { allOf, podsOf, sameNodes } from "./checks.ts";
import { fewestReady, requestsCpu, rollsOut, rollsOutAgain, wantsReplicas } from "./deployments.ts";

const WEB = { app: "web" };

export const goal: Goal = {
  parts: [{
    says:
      "The next rollout of web, as it is in the cluster, finishes with two or more pods Ready at every moment.",
    check(trial) {
      let finished = rollsOut(trial, "web");
      if (finished !== true) return finished;
      const least = fewestReady(trial, WEB, () => finished = rollsOutAgain(trial, "web"));
      return allOf(finished, least >= 2 || `It finishes, but its LEAST is ${least}.`);
    },
  }],
  rules: [{
    says: "web has three replicas of 1200m.",
    check(trial) {
      rollsOut(trial, "web");
      return allOf(
        wantsReplicas(trial, "web", 3),
        ...podsOf(trial.now, WEB).map((pod) => requestsCpu(pod, 1200)),
      );
    },
  }, { says: "No node is added or enlarged.", check: sameNodes }],
  hints: [
    '"podlab check shop.yaml --nodes $NODES --rollout" shows a pod that fits nowhere. Why is there a fourth pod at all?',
    "A rollout can stop an old pod before it starts a new one. Lesson 22 has the two numbers that decide.",
    "Give the manifest a spec.strategy. The cluster is what is judged, so apply the file once the check passes.",
  ],
};
