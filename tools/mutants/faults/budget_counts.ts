/** Faults in the running counts of a budget's pods. */
import type { Fault } from "../fault.ts";

const chapter = "budget_counts_test.ts";

export const faults: Fault[] = [
  {
    name: "a budget's replicas outlive a Deployment's scale",
    file: "lib/apiserver/budgets.ts",
    from: "[reference.uid, above.uid]",
    to: "[reference.uid]",
    chapter,
  },
  {
    name: "a budget counts a Deployment once for each ReplicaSet",
    file: "lib/controllers/budget_counts.ts",
    from: "if (share.families++ === 0)",
    to: "if (share.families++ >= 0)",
    chapter,
  },
  {
    name: "a budget's counts outlive its selector",
    file: "lib/controllers/budget_counts.ts",
    from: "(after && equal(before.spec?.selector, after.spec?.selector))",
    to: "after",
    chapter,
  },
  {
    name: "a budget's error outlives its cause",
    file: "lib/controllers/budget_counts.ts",
    from: "return void this.#unknown.delete(family);",
    to: "return;",
    chapter,
  },
  {
    name: "a budget misses that a pod has a new owner",
    file: "lib/controllers/budget_counts.ts",
    from: " && from.ownerReferences === to.ownerReferences",
    to: "",
    chapter,
  },
];
