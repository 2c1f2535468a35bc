import { isReady } from "../../lib/api/pods.ts";
import { amountIn, formatAmount, requestedAmounts } from "../../lib/api/resources.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, nameOf, podsOf, whereIs } from "./checks.ts";
import { startingPod } from "./retries.ts";

const isGuaranteed = (pod: Pod): boolean => pod.status?.qosClass === "Guaranteed";
const requestOf = ({ spec }: Pod, resource: string): number => requestedAmounts(spec).get(resource) ?? 0;

/** The latest attempt, whatever it is called. One that is Guaranteed comes first. */
function database({ now }: Trial): Pod | undefined {
  const pods = podsOf(now).filter(({ spec }) => spec.containers[0].image?.startsWith("postgres"));
  return pods.findLast(isGuaranteed) ?? pods.at(-1);
}

function eachResource(
  trial: Trial,
  check: (pod: Pod, resource: string, original: number) => boolean | string,
): boolean | string {
  const [pod, original] = [database(trial), startingPod(trial)];
  return !pod || allOf(...["cpu", "memory"].map((name) => check(pod, name, requestOf(original, name))));
}

export const goal: Goal = {
  parts: [{
    says: "The database is Running, and its class is Guaranteed.",
    check(trial) {
      trial.wait(60);
      const pod = database(trial);
      if (!pod) return "No pod runs postgres.";
      return allOf(
        isGuaranteed(pod) || `${nameOf(pod)} is ${pod.status?.qosClass}.`,
        isReady(pod) || whereIs(pod),
      );
    },
  }],
  rules: [{
    says: "The pod asks no more of its node than before.",
    check: (trial) =>
      eachResource(trial, (pod, resource, original) => {
        const request = requestOf(pod, resource);
        return request <= original || `It requests ${formatAmount(resource, request)} of ${resource}.`;
      }),
  }, {
    says: "The database may still use 500m of CPU and 1Gi of memory.",
    check: (trial) =>
      eachResource(trial, ({ spec }, resource, original) => {
        const limit = amountIn(spec.containers[0].resources?.limits, resource) ||
          amountIn(spec.resources?.limits, resource) || Infinity;
        return limit >= original || `Its ${resource} limit is ${formatAmount(resource, limit)}.`;
      }),
  }, {
    says: "The pod keeps its init container.",
    check(trial) {
      const pod = database(trial);
      return !pod || Boolean(pod.spec.initContainers?.length);
    },
  }],
  hints: [
    '"kubectl get pod db -o yaml" shows the numbers as they are stored. Are the two spellings really different?',
    'The rule says "every container". Count the containers of this pod.',
    "An init container has finished before the others start, so its request is not added to theirs. A class never changes, so replace the pod.",
  ],
};
