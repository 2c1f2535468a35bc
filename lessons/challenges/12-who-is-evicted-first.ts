import { isActive, isReady } from "../../lib/api/pods.ts";
import { sameResources } from "../../lib/api/resize.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { allOf, nameOf, podsOf, sameNodes, whereIs } from "./checks.ts";
import { asAtStart, createLike, step } from "./retries.ts";

const LOADS = { "best-effort": "200Mi", burstable: "1850Mi", guaranteed: "2000Mi" };
const NAMES = Object.keys(LOADS);

/** The pod that now plays a starting pod's part. It may have another name, or have been evicted in a rehearsal. */
function successorOf({ start, now }: Trial, name: string): Pod | undefined {
  const status = start.get("Pod", "default", name)?.status;
  const pods = now.list("Pod", "default").filter((pod) =>
    pod.metadata.name === name ||
    (!NAMES.includes(pod.metadata.name) && pod.status?.qosClass === status?.qosClass)
  );
  return pods.findLast(isActive) ?? pods.at(-1);
}

function allThere(trial: Trial): boolean | string {
  // After a rehearsal, the taint for memory pressure keeps a new pod waiting for five minutes.
  trial.waitUntil(600, () => podsOf(trial.now).every(({ spec }) => spec.nodeName));
  return allOf(...NAMES.map((name) => {
    const pod = successorOf(trial, name);
    return pod ? pod.spec.nodeName === "kube-node1" || whereIs(pod) : `pod/${name} is gone.`;
  }));
}

/** The learner's pods on a node that no rehearsal has left under pressure. */
function afresh(trial: Trial): Trial {
  const fresh = trial.restart();
  step(fresh, "kubectl delete pods --all");
  for (const each of trial.now.list("PriorityClass")) {
    // A default class would also reach the pods that were made before it.
    const optional = { ...each, globalDefault: false };
    if (!fresh.now.get("PriorityClass", undefined, each.metadata.name)) createLike(fresh, optional);
  }
  for (const name of NAMES) createLike(fresh, successorOf(trial, name)!, name);
  return fresh;
}

export const goal: Goal = {
  parts: [{ says: "All three pods are on kube-node1.", check: allThere }, {
    says: "burstable survives the loads of 200Mi, 1850Mi and 2000Mi.",
    check(trial) {
      if (allThere(trial) !== true) return false;
      const fresh = afresh(trial);
      for (const [name, load] of Object.entries(LOADS)) {
        step(fresh, `podlab load pod/${name} --memory ${load}`);
      }
      fresh.wait(600);
      const pod = fresh.now.get("Pod", "default", "burstable")!;
      if (pod.status?.reason === "Evicted") return "The kubelet evicted it.";
      return (isReady(pod) && !pod.status?.containerStatuses?.[0].restartCount) || "It did not stay up.";
    },
  }],
  rules: [{
    says: "Every request and limit is as it was.",
    check: (trial) =>
      allOf(...NAMES.map((name) => {
        const [was, is] = [trial.start.get("Pod", "default", name), successorOf(trial, name)];
        if (!was || !is) return true;
        const { containers, resources } = is.spec;
        const same = containers.length === 1 && !resources &&
          sameResources(containers[0].resources, was.spec.containers[0].resources);
        return same || `Those of ${nameOf(is)} have changed.`;
      })),
  }, {
    says: "The node and its kubelet's settings are as they were.",
    check: (trial) =>
      allOf(
        sameNodes(trial),
        asAtStart(trial, "Node", ({ metadata }) => metadata.annotations?.["podlab/kubelet-config"]),
      ),
  }],
  hints: [
    "The kubelet asks three questions. You cannot change the answers to the first and the third.",
    'Both best-effort and burstable are over their requests, and their priorities are equal. See "kubectl create priorityclass -h".',
    'A pod gets its priority when it is created, from its priorityClassName. "kubectl replace --force -f FILE" makes it anew.',
  ],
};
