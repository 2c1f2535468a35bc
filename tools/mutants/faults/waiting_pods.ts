/** Faults in the screening of retries. */
import type { Fault } from "../fault.ts";

const chapter = "waiting_pods_test.ts";

export const faults: Fault[] = [
  {
    name: "a screened pod is taken to be unable to preempt",
    file: "lib/scheduler/preemption_room.ts",
    from: "below(priorityOf(pod), node).cleared",
    to: "below(priorityOf(pod) - 2, node).cleared",
    chapter,
  },
  {
    name: "a screened pod is never hopeful",
    file: "lib/scheduler/preemption_room.ts",
    from: 'if (nodes.some(suits)) return "hopeful";',
    to: "if (nodes.some(suits)) return undefined;",
    chapter,
  },
  {
    name: "a pod is walled in by pods that it could preempt",
    file: "lib/scheduler/preemption_room.ts",
    from: "priorityOf(other) >= priorityOf(pod)",
    to: "priorityOf(other) >= 0",
    chapter,
  },
  {
    name: "a pod is walled in when one node keeps it out",
    file: "lib/scheduler/preemption_room.ts",
    from: "snapshot.nodes.every(",
    to: "snapshot.nodes.some(",
    chapter,
  },
  {
    name: "a pod that honours taints sleeps through a new one",
    file: "lib/controllers/scheduler/queue.ts",
    from: 'nodeTaintsPolicy !== "Honor"',
    to: 'nodeTaintsPolicy !== ""',
    chapter,
  },
  {
    name: "a row is passed over by the cpu of its pods alone",
    file: "lib/controllers/scheduler/line.ts",
    from: " && a.memory <= b.memory",
    to: "",
    chapter,
  },
  {
    name: "a row goes in front of the one that it joins",
    file: "lib/controllers/scheduler/line.ts",
    from: "last.members.concat(row.members)",
    to: "row.members.concat(last.members)",
    chapter,
  },
  {
    name: "pods of two priorities wait in one row",
    file: "lib/controllers/scheduler/line.ts",
    from: "priorityOf(a) === priorityOf(b) && ",
    to: "",
    chapter,
  },
  {
    name: "a party is passed over with its row while a node is cleared for it",
    file: "lib/controllers/scheduler/queue.ts",
    from: "singleOut(world, party);",
    to: "void singleOut;",
    chapter,
  },
  {
    name: "a vacancy is put to the last row first",
    file: "lib/controllers/scheduler/queue.ts",
    from: "a.rank - b.rank",
    to: "b.rank - a.rank",
    chapter,
  },
  {
    name: "a row that was passed over hears of no more vacancies",
    file: "lib/controllers/scheduler/line.ts",
    from: "append(world, row, true)",
    to: "append(world, row, false)",
    chapter,
  },
  {
    name: "a periodic retry passes over a pod that is due",
    file: "lib/controllers/scheduler/queue.ts",
    from: "dueTime(party) <= world.now);",
    to: "party.revision < changed);",
    chapter,
  },
  {
    name: "a screened pod never hears from a plugin that has come to reject it",
    file: "lib/scheduler/preemption_room.ts",
    from: "nodes.some(isNews)",
    to: "!isNews",
    chapter,
  },
];
