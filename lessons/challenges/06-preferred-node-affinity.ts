import type { Pod } from "../../lib/api/types.ts";
import { explainPod } from "../../lib/cluster/decisions.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { added, allOf, anyPod, nameOf } from "./checks.ts";
import { createLike, step, unscheduled } from "./retries.ts";

/** Starts the pod on the empty cluster, with the fast CPU on one node and the SSD on the other. */
function scoresWell(trial: Trial, pod: Pod, fast: string, ssd: string): boolean | string {
  const lab = trial.restart();
  step(lab, `kubectl label nodes --all cpu- disk- && kubectl label node ${fast} cpu=fast`);
  step(lab, `kubectl label node ${ssd} disk=ssd`);
  createLike(lab, unscheduled(trial, pod));
  const decision = explainPod(lab.world, lab.now.get("Pod", "default", pod.metadata.name)!);
  if (!decision) return `${nameOf(pod)} does not go through the scheduler.`;
  const barred = decision.nodes.find(({ reasons }) => reasons.length > 0);
  if (barred) return `${nameOf(pod)} cannot run on ${barred.name} at all. A preference crosses nothing out.`;
  const [forCpu, forSsd] = [fast, ssd].map((node) =>
    decision.nodes.find(({ name }) => name === node)?.scores?.NodeAffinity ?? 0
  );
  return (forCpu > 0 && forSsd === 4 * forCpu) ||
    `With the SSD on ${ssd}, ${nameOf(pod)} gives it ${forSsd} points, and the fast ${fast} ${forCpu}.`;
}

export const goal: Goal = {
  parts: [{
    says: "node-2 has the label disk=ssd.",
    check: ({ now }) => now.get("Node", "", "node-2")?.metadata.labels?.disk === "ssd",
  }, {
    says: "A new pod scores a node with an SSD four times as high as one with a fast CPU.",
    check: (trial) =>
      anyPod(
        added(trial, "Pod", "default"),
        (pod) =>
          allOf(scoresWell(trial, pod, "node-1", "node-2"), scoresWell(trial, pod, "node-2", "node-1")),
      ),
  }],
  hints: [
    "keen.yaml has one preference. The list can hold several, each with its own weight.",
    "Only the ratio of the weights matters.",
  ],
};
