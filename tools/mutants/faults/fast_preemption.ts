/** Faults in the work that preemptions and retries share. */
import type { Fault } from "../fault.ts";

export const faults: Fault[] = [
  {
    name: "the fast path overlooks nominated pods",
    file: "lib/scheduler/ranking.ts",
    from: "cycle.hasNominees(node) ? !cycle.firstObjection(node) : ",
    to: "",
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "a screened pod is taken to be unable to preempt",
    file: "lib/scheduler/preemption_room.ts",
    from: "priorityOf(pod) >= priority)",
    to: "priorityOf(pod) >= priority - 2)",
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "a pod that honours taints sleeps through a new one",
    file: "lib/controllers/scheduler/queue.ts",
    from: 'nodeTaintsPolicy !== "Honor"',
    to: 'nodeTaintsPolicy !== ""',
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "a node's kept answers outlive a cordon",
    file: "lib/scheduler/snapshot.ts",
    from: "answers[node.index] = undefined;",
    to: "void answers;",
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "an impasse overlooks a pod that leaves",
    file: "lib/scheduler/impasse.ts",
    from: "this.#noteChange(placeOf(before));",
    to: "",
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "an impasse outlives a change to its tallies",
    file: "lib/scheduler/impasse.ts",
    from: "weightIn(before, index) !== weightIn(after, index)",
    to: "false",
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "a lineup outlives a change to a budget",
    file: "lib/scheduler/preemption_lineups.ts",
    from: "of countByNode.keys()) this.#byNode.delete(node);",
    to: "of countByNode.keys()) void node;",
    chapter: "fast_preemption_test.ts",
  },
  {
    name: "the least cost of a node counts a victim too many",
    file: "lib/scheduler/preemption_lineups.ts",
    from: "Math.ceil(lacking / largest)",
    to: "Math.ceil(lacking / largest) + 1",
    chapter: "fast_preemption_test.ts",
  },
];
