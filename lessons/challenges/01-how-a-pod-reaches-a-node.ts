import type { Goal } from "../../lib/lesson/challenge.ts";
import { readyPods, untouched, whereIs } from "./checks.ts";

export const goal: Goal = {
  parts: [{
    says: "db is Running on kube-node2.",
    check({ now }) {
      const db = now.get("Pod", "default", "db");
      if (!db) return "There is no pod named db.";
      return (readyPods(now).includes(db) && db.spec.nodeName === "kube-node2") || whereIs(db);
    },
  }],
  rules: [{
    says: "The pod is neither changed nor recreated.",
    check: (trial) =>
      untouched(trial, { kind: "Pod", name: "db", namespace: "default" }, ({ spec }) => ({
        ...spec,
        nodeName: undefined,
      })),
  }],
  hints: [
    '"podlab why pod/db" says what each node lacks.',
    "The selector reads the labels of nodes, and kubectl label works on a node too.",
  ],
};
