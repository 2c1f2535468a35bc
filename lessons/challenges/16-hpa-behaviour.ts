import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { readyPods } from "./checks.ts";
import { createLike, step } from "./retries.ts";

const SYNC = 15;
const SYNCS_A_MINUTE = 60 / SYNC;

/**
 * The number of pods when the load ends, and after each sync of the next minutes. The learner may have ended the
 * load already, so their autoscalers are tried on the ten pods of the start.
 */
function descent(trial: Trial, minutes: number): number[] {
  const fresh = trial.restart();
  step(fresh, "kubectl delete hpa --all");
  for (const hpa of trial.now.list("HorizontalPodAutoscaler", "default")) createLike(fresh, hpa);
  fresh.wait(600);
  const count = (): number => readyPods(fresh.now, { app: "web" }).length;
  const counts = [count()];
  step(fresh, "podlab load deployment/web --cpu 0");
  while (counts.length <= minutes * SYNCS_A_MINUTE && count() > 1) {
    fresh.wait(SYNC);
    counts.push(count());
  }
  return counts;
}

export const goal: Goal = {
  parts: [{
    says: "The autoscaler starts to remove pods within two minutes of the load's end.",
    check(trial) {
      const counts = descent(trial, 2);
      return counts.at(-1)! < counts[0] || `After two minutes the count is still ${counts[0]}.`;
    },
  }, {
    says: "It removes no more than two pods in any minute.",
    check(trial) {
      const counts = descent(trial, 30);
      const minuteBefore = (index: number): number => counts[Math.max(0, index - SYNCS_A_MINUTE)];
      const index = counts.findIndex((count, index) => minuteBefore(index) - count > 2);
      return index < 0 || `It goes from ${minuteBefore(index)} pods to ${counts[index]} within a minute.`;
    },
  }, {
    says: "It is down to one pod within half an hour.",
    check(trial) {
      const left = descent(trial, 30).at(-1);
      return left === 1 || `After half an hour the count is ${left}.`;
    },
  }],
  rules: [{
    says: "There are ten pods while the load lasts.",
    check(trial) {
      if (!trial.now.get("Deployment", "default", "web")) return "deployment/web is gone.";
      const [count] = descent(trial, 0);
      return count === 10 || `Under the load of 700m, the count goes to ${count}.`;
    },
  }],
  hints: [
    "Two things hold an autoscaler back: a window decides when it starts, and a policy how fast it goes.",
    '"kubectl explain hpa.spec.behavior.scaleDown" lists the fields for both.',
    "A policy has a type, a value and a periodSeconds. With several policies, the one that allows the most wins.",
  ],
};
