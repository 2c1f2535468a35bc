import type { Goal } from "../../lib/lesson/challenge.ts";
import { untouched } from "./checks.ts";
import { runsPods } from "./deployments.ts";

const ENFORCE = "pod-security.kubernetes.io/enforce";

export const goal: Goal = {
  parts: [{
    says: "web runs both of its pods in the namespace locked.",
    check: (trial) => runsPods(trial, { name: "web", count: 2, namespace: "locked" }),
  }],
  rules: [{
    says: "The namespace enforces the latest restricted level throughout.",
    check: (trial) =>
      untouched(trial, { kind: "Namespace", name: "locked" }, ({ metadata: { labels } }) => [
        labels?.[ENFORCE],
        labels?.[`${ENFORCE}-version`] ?? "latest",
      ]),
  }],
  hints: [
    'There is no pod to describe. "kubectl -n locked describe replicaset" shows why.',
    "The refusal lists four settings, and says of each whether the pod or the container must have it.",
    "All four go in a securityContext in the Deployment's template. A container's can hold them all.",
  ],
};
