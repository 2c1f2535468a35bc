import { isReady } from "../../lib/api/pods.ts";
import type { Pod } from "../../lib/api/types.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import type { Trial } from "../../lib/lesson/trial.ts";
import { sameNodes, whereIs } from "./checks.ts";
import { createLike, step, unscheduled } from "./retries.ts";

const webOf = ({ now }: Trial): Pod | undefined => now.get("Pod", "default", "web");

export const goal: Goal = {
  parts: [{
    says: "web is Running.",
    check(trial) {
      const web = webOf(trial);
      return web ? isReady(web) || whereIs(web) : "There is no pod named web.";
    },
  }, {
    says: "web would be scheduled even with the control plane's taint in place.",
    check(trial) {
      const web = webOf(trial);
      if (!web) return false;
      const tainted = trial.restart();
      step(tainted, "kubectl delete pod web");
      createLike(tainted, { ...web, spec: { ...web.spec, nodeName: undefined } } as Pod);
      return isReady(webOf(tainted)!) || "With the taint there, a pod like web stays Pending.";
    },
  }, {
    says: "A new pod that tolerates nothing runs too.",
    check(trial) {
      step(trial, "kubectl run trial-pod --image=nginx");
      return isReady(trial.now.get("Pod", "default", "trial-pod")!) || "A new pod stays Pending.";
    },
  }],
  rules: [{ says: "No node is added or replaced.", check: sameNodes }, {
    says: "web does not name a node.",
    check(trial) {
      const web = webOf(trial);
      return !web || !unscheduled(trial, web).spec.nodeName;
    },
  }],
  hints: [
    '"kubectl describe node kube-control1 | grep Taint" shows the exact key and effect.',
    "One fix changes the pod, and the other changes the node. You may add to the tolerations of a pod that exists.",
    "A minus sign after a taint removes it, if its key and effect are spelt as the node has them.",
  ],
};
