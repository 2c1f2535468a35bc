import { controllerOf } from "../../lib/api/metadata.ts";
import type { Goal } from "../../lib/lesson/challenge.ts";
import { allOf, readyPods, untouched, whereIs } from "./checks.ts";

export const goal: Goal = {
  parts: [{
    says: "All four replicas are Running on nodes that are labelled gpu=highend.",
    check({ now, wait }) {
      wait(60);
      const replicas = readyPods(now).filter((pod) => controllerOf(pod)?.name === "render");
      return allOf(
        replicas.length === 4 || `Running: ${replicas.length} of 4.`,
        ...replicas.map((pod) =>
          now.get("Node", "", pod.spec.nodeName!)?.metadata.labels?.gpu === "highend" || whereIs(pod)
        ),
      );
    },
  }],
  rules: [{
    says: "The nodes' labels are left as they are.",
    check: (trial) => untouched(trial, { kind: "Node" }, ({ metadata }) => metadata.labels),
  }, {
    says: "The ReplicaSet is left as it is.",
    check: (trial) => untouched(trial, { kind: "ReplicaSet", name: "render", namespace: "default" }),
  }],
  hints: [
    "A pod never moves. But what does a ReplicaSet do when one of its pods is gone?",
    "A new pod is placed by today's labels, so delete the two that are on kube-node3.",
  ],
};
