/** Faults in disruptions, the workload controllers and forking. */
import type { Fault } from "../fault.ts";

const chapter = "running_cluster_test.ts";

export const faults: Fault[] = [{
  name: "A budget's percentage rounds down",
  file: "lib/apiserver/budget_rules.ts",
  from: "Math.ceil",
  to: "Math.floor",
  chapter,
}, {
  name: "An empty budget lets an eviction through",
  file: "lib/apiserver/budget_rules.ts",
  from: "disruptionsAllowed > 0 ?",
  to: "disruptionsAllowed >= 0 ?",
  chapter,
}, {
  name: "A budget goes on counting pods that are no longer Ready",
  file: "lib/controllers/budget_counts.ts",
  from: "Number(isServing(after)) - Number(isServing(before))",
  to: "Math.max(0, Number(isServing(after)) - Number(isServing(before)))",
  chapter,
}, {
  name: "A drain evicts daemons",
  file: "lib/client/drain_filters.ts",
  from: '"leave", remark',
  to: '"remove", remark',
  chapter,
}, {
  name: "A drain leaves pods that have a controller",
  file: "lib/client/drain_filters.ts",
  from: 'if (controller) return { action: "remove" }',
  to: 'if (controller) return { action: "leave" }',
  chapter,
}, {
  name: "A toleration without seconds lasts no time",
  file: "lib/controllers/nodes/no_execute.ts",
  from: "?? Infinity",
  to: "?? 0",
  chapter,
}, {
  name: "A NoExecute taint spares pods that do not tolerate it",
  file: "lib/controllers/nodes/no_execute.ts",
  from: "undefined ? 0",
  to: "undefined ? Infinity",
  chapter,
}, {
  name: "A toleration lasts a second too long",
  file: "lib/controllers/nodes/taint_eviction.ts",
  from: "world.now + patience",
  to: "world.now + patience + 1",
  chapter,
}, {
  name: "maxUnavailable rounds up",
  file: "lib/controllers/deployment/replica_sets.ts",
  from: "sizeOf(deployment), Math.floor",
  to: "sizeOf(deployment), Math.ceil",
  chapter,
}, {
  name: "A rollout surges by one too many",
  file: "lib/controllers/deployment/rollout.ts",
  from: ".surge - sum",
  to: ".surge + 1 - sum",
  chapter,
}, {
  name: "A ReplicaSet counts terminating pods",
  file: "lib/controllers/replica_set/replica_set.ts",
  from: "?? 1) - active;",
  to: "?? 1) - Math.max(active, roster.pods.size);",
  chapter,
}, {
  name: "A StatefulSet does not wait for a pod to be Ready",
  file: "lib/controllers/stateful_set/steps.ts",
  from: "pod !== undefined && isHealthy(books, pod)",
  to: "pod !== undefined",
  chapter,
}, {
  name: "A StatefulSet scales down from the lowest ordinal",
  file: "lib/controllers/stateful_set/steps.ts",
  from: "=> b - a",
  to: "=> a - b",
  chapter,
}, {
  name: "A StatefulSet updates from the lowest ordinal",
  file: "lib/controllers/stateful_set/steps.ts",
  from: "books.pods.get(end - 1 - item)",
  to: "books.pods.get(lowest + item)",
  chapter,
}, {
  name: "A parent goes on writing to the tables that it shares with a fork",
  file: "lib/base/forkable.ts",
  from: "this.#private.clear();",
  to: "",
  chapter,
}, {
  name: "A fork shares its parent's timers",
  file: "lib/world/world.ts",
  from: "world.timers.fork()",
  to: "world.timers",
  chapter,
}];
