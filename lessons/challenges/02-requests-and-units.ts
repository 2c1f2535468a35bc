import { controllerOf } from "../../lib/api/metadata.ts";
import { isReady } from "../../lib/api/pods.ts";
import { parseQuantity, toMillis } from "../../lib/api/quantity.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, nameOf, podsOf } from "./checks.ts";

/** Once any rollout has had time to end. A pod that no controller keeps is no replica. */
function replicas(trial: Trial): Pod[] {
  trial.wait(120);
  return podsOf(trial.now).filter(controllerOf);
}

function hasLimit(pod: Pod): boolean | string {
  return allOf(...pod.spec.containers.map(({ resources }) => {
    const limit = resources?.limits?.cpu;
    if (limit === undefined) return `${nameOf(pod)} has no CPU limit.`;
    return toMillis(parseQuantity(limit)) === 1500 || `${nameOf(pod)} has a limit of ${limit}.`;
  }));
}

export const goal: Goal = {
  parts: [{
    says: "Four replicas are Running, and none is left waiting.",
    check(trial) {
      const pods = replicas(trial);
      const running = pods.filter(isReady).length;
      return (running >= 4 && running === pods.length) || `Running: ${running} of ${pods.length}.`;
    },
  }],
  rules: [{
    says: "Each replica keeps its CPU limit of 1500m.",
    check: (trial) => allOf(...replicas(trial).map(hasLimit)),
  }],
  hints: [
    '"podlab why deployment/batch" says what the fourth pod lacks. How much does it request, and why?',
    "A limit is copied into the request only when no request is stated.",
    "Add a CPU request to the template, small enough that two pods fit on a node of 2 CPUs.",
  ],
};
