import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, nameOf, podsOf, readyPods, sameNodes, whereIs } from "./checks.ts";
import { asAtStart, createLike, startingPod, step } from "./retries.ts";

const BACKEND = { tier: "backend" };
const CACHE = { tier: "cache" };

function runsOnWorker({ now }: Trial): boolean | string {
  const pods = podsOf(now, BACKEND);
  if (pods.length === 0) return "There is no pod with the label tier=backend.";
  return readyPods(now, BACKEND).some(({ spec }) => spec.nodeName !== "kube-control1") || whereIs(pods[0]);
}

function replaceBackend(trial: Trial): void {
  step(trial, "kubectl delete pods -l tier=backend");
  trial.wait(60);
}

export const goal: Goal = {
  parts: [
    { says: "The backend is Running on a worker.", check: runsOnWorker },
    {
      says: "When its pod is deleted, a new one runs.",
      check(trial) {
        replaceBackend(trial);
        return runsOnWorker(trial);
      },
    },
  ],
  rules: [{
    says: "The nodes and their taints are as they were.",
    check: (trial) => allOf(sameNodes(trial), asAtStart(trial, "Node", ({ spec }) => spec?.taints ?? [])),
  }, {
    says: "Each of kube-node2 and kube-node3 still runs a cache.",
    check: ({ start, now }) =>
      allOf(
        ...podsOf(start, CACHE).map(({ spec: { nodeName } }) =>
          readyPods(now, CACHE).some(({ spec }) => spec.nodeName === nodeName) || `${nodeName} has none.`
        ),
      ),
  }, {
    says: "The backend still refuses to share a node with a cache.",
    check(trial) {
      const cache = startingPod(trial, CACHE);
      const onProduction = { ...cache, spec: { ...cache.spec, nodeName: "kube-node1" } };
      createLike(trial, onProduction, "trial-cache");
      replaceBackend(trial);
      const taken = podsOf(trial.now, CACHE).map(({ spec }) => spec.nodeName);
      const sharer = readyPods(trial.now, BACKEND).find(({ spec }) => taken.includes(spec.nodeName));
      return !sharer || `With a cache on every worker, ${nameOf(sharer)} joined one.`;
    },
  }],
  hints: [
    "The message gives two reasons. Which of them can the backend overcome without breaking a rule?",
    "The only worker without a cache is tainted, so the backend needs a permit for that taint.",
    "A ReplicaSet uses its template only for new pods. Changing it does nothing for the pod that already waits.",
  ],
};
