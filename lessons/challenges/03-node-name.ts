import { isReady } from "../../lib/api/pods.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { added, anyPod, neverDeleted, whereIs } from "./checks.ts";
import { createLike, step, unscheduled } from "./retries.ts";

const CLEAR_TAINTS = `-p '{"spec":{"taints":null}}'`;

/** Starts the pod again, alone, with kube-node1 closed and every other node open. */
function startAgain(trial: Trial, pod: Pod): { lab: Trial; again(): Pod } {
  const lab = trial.fork();
  step(lab, "kubectl delete deployments,replicasets,statefulsets,daemonsets,jobs,pods --all");
  for (const { metadata: { name } } of lab.now.list("Node")) {
    step(lab, `kubectl uncordon ${name} && kubectl patch node ${name} ${CLEAR_TAINTS}`);
  }
  step(lab, "kubectl cordon kube-node1 && kubectl taint node kube-node1 repair=soon:NoSchedule");
  createLike(lab, unscheduled(trial, pod));
  return { lab, again: () => lab.now.get("Pod", "default", pod.metadata.name) ?? pod };
}

function waits(trial: Trial, pod: Pod): boolean | string {
  const started = startAgain(trial, pod).again();
  return !started.spec.nodeName || `Started again, ${whereIs(started)}`;
}

function runsOnceOpen(trial: Trial, pod: Pod): boolean | string {
  const { lab, again } = startAgain(trial, pod);
  step(lab, "kubectl uncordon kube-node1 && kubectl taint node kube-node1 repair-");
  lab.waitUntil(120, () => isReady(again()));
  return (isReady(again()) && again().spec.nodeName === "kube-node1") ||
    `With the node open, ${whereIs(again())}`;
}

export const goal: Goal = {
  parts: [{
    says: "A new pod waits while kube-node1 is closed, even if every other node is open.",
    check: (trial) => anyPod(added(trial, "Pod", "default"), (pod) => waits(trial, pod)),
  }, {
    says: "The same pod runs on kube-node1 once that node is opened.",
    check(trial) {
      const patient = added(trial, "Pod", "default").filter((pod) => waits(trial, pod) === true);
      return patient.length > 0 && anyPod(patient, (pod) => runsOnceOpen(trial, pod));
    },
  }],
  rules: [{ says: "No node is deleted.", check: (trial) => neverDeleted(trial, { kind: "Node" }) }],
  hints: [
    "Only the scheduler heeds a cordon, so the pod has to go through it. That rules out nodeName.",
    "Lesson 1 chose a node by its label, with nodeSelector. Which label does kube-node1 alone have?",
  ],
};
