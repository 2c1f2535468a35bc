import { amountIn } from "../../lib/api/resources.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, nameOf, podsOf, readyPods, whereIs } from "./checks.ts";
import { asAtStart, noOther, step } from "./retries.ts";

const WEB = { app: "web" };
const REQUEST = 8 * 2 ** 20;
/** A ReplicaSet whose pods were refused waits up to 1,000 seconds before it tries again. */
const LONGEST_RETRY = 1100;

function webRuns(trial: Trial): boolean | string {
  if (trial.waitUntil(LONGEST_RETRY, () => readyPods(trial.now, WEB).length > 0)) return true;
  const [pod] = podsOf(trial.now, WEB);
  return pod ? whereIs(pod) : "The namespace default has no pod with the label app=web.";
}

export const goal: Goal = {
  parts: [{ says: "A pod of web is Running.", check: webRuns }, {
    says: "When that pod is deleted, a new one runs.",
    check(trial) {
      step(trial, "kubectl delete pods -l app=web");
      return webRuns(trial) === true;
    },
  }],
  rules: [{
    says: "Its container still requests 8Mi of memory.",
    check: ({ now }) =>
      allOf(
        ...podsOf(now, WEB).map((pod) => {
          const requests = pod.spec.containers[0].resources?.requests;
          return amountIn(requests, "memory") === REQUEST ||
            `${nameOf(pod)} requests ${requests?.memory ?? "none"}.`;
        }),
      ),
  }, {
    says: "The LimitRange is as it was, and is the only one.",
    check: (trial) =>
      allOf(
        asAtStart(trial, "LimitRange", ({ spec }) => spec, "default"),
        noOther(trial, "LimitRange", "default"),
      ),
  }],
  hints: [
    'A Deployment does not create pods itself. "kubectl describe replicaset" has the events of the object that does.',
    "The pod is refused over a number that is not in web.yaml. Which one does the LimitRange fill in?",
    "A limit that you write is never replaced by the default. Choose one that keeps to maxLimitRequestRatio.",
  ],
};
