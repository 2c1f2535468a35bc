import { isReady } from "../../lib/api/pods.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, anyPod, nameOf, podsOf, readyPods, whereIs } from "./checks.ts";
import { createLike, startingPod, step, unscheduled } from "./retries.ts";

const WORKERS = ["kube-node1", "kube-node2", "kube-node3"];

function newPods({ now }: Trial): Pod[] {
  return podsOf(now).filter(({ metadata }) =>
    !metadata.ownerReferences?.some(({ name }) => name === "cache" || name === "front")
  );
}

/** Starts the pod in an empty lab, with one cache on `node` if that is given. */
function startAgain(trial: Trial, pod: Pod, node?: string): Pod {
  const lab = trial.restart();
  const cache = startingPod(trial, { tier: "cache" });
  step(lab, "kubectl delete replicasets --all");
  if (node) createLike(lab, { ...cache, spec: { ...cache.spec, nodeName: node } } as Pod, "the-cache");
  createLike(lab, unscheduled(trial, pod));
  return lab.now.get("Pod", "default", pod.metadata.name)!;
}

function followsCache(trial: Trial, pod: Pod): boolean | string {
  return allOf(...WORKERS.map((node) => {
    const again = startAgain(trial, pod, node);
    return again.spec.nodeName === node || `With the only cache on ${node}, ${whereIs(again)}`;
  }));
}

export const goal: Goal = {
  parts: [{
    says: "A new pod is Running.",
    check: (trial) => anyPod(newPods(trial), (pod) => readyPods(trial.now).includes(pod) || whereIs(pod)),
  }, {
    says: "Started again, it joins a cache on whichever worker has one.",
    check: (trial) => anyPod(newPods(trial), (pod) => followsCache(trial, pod)),
  }, {
    says: "The same pod also runs where there is no cache.",
    check(trial) {
      const followers = newPods(trial).filter((pod) => followsCache(trial, pod) === true);
      if (followers.length === 0) return false;
      return anyPod(
        followers,
        (pod) => isReady(startAgain(trial, pod)) || `With no cache, ${nameOf(pod)} stays Pending.`,
      );
    },
  }],
  hints: [
    "front.yaml follows the caches, but its rule is a filter. You need one that is only a score.",
    '"kubectl explain pod.spec.affinity.podAffinity" names the preferred form.',
    "Each entry of the preferred list has a weight and a podAffinityTerm, which holds the labelSelector and topologyKey.",
  ],
};
