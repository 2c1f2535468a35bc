import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { readyPods } from "./checks.ts";
import { asAtStart, step } from "./retries.ts";

/** Gives how many pods are Ready once the autoscaler has had twice its stabilization window to follow the load. */
function podsUnder(trial: Trial, cpu: string): number {
  step(trial, `podlab load deployment/myapp-deploy-hpa --cpu ${cpu}`);
  trial.wait(600);
  return readyPods(trial.now, { app: "myapp" }).length;
}

export const goal: Goal = {
  parts: [{
    says: "The Deployment grows when its pods are busy.",
    check(trial) {
      const [idle, busy] = [podsUnder(trial, "0"), podsUnder(trial, "1")];
      return busy > idle || `Pods when idle: ${idle}. After ten minutes under a load of one core: ${busy}.`;
    },
  }, {
    says: "It shrinks when they are idle again.",
    check(trial) {
      const [busy, idle] = [podsUnder(trial, "1"), podsUnder(trial, "0")];
      return idle < busy || `Pods under a load of one core: ${busy}. After ten idle minutes: ${idle}.`;
    },
  }],
  rules: [{
    says: "The Deployment's pod template is as it was, with both containers.",
    check: (trial) => asAtStart(trial, "Deployment", ({ spec }) => spec.template.spec, "default"),
  }],
  hints: [
    '"podlab why hpa/myapp-hpa-cpu" says why the metric is unknown.',
    "Utilization divides by the requests of every container in the pod. Could the autoscaler measure something that needs no request from logs?",
    '"kubectl explain hpa.spec.metrics" lists the types of metric. One of them looks at a single container.',
  ],
};
