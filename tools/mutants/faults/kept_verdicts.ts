/** Faults in what the scheduler keeps from one workload to the next. */
import type { Fault } from "../fault.ts";

const chapter = "kept_verdicts_test.ts";

export const faults: Fault[] = [
  {
    name: "a node's verdict on a claim outlives a volume",
    file: "lib/scheduler/volume_verdicts.ts",
    from: "verdicts[index] = undefined",
    to: "void verdicts[index]",
    chapter,
  },
  {
    name: "a volume that avoids a zone is looked for in that zone",
    file: "lib/scheduler/volume_verdicts.ts",
    from: 'operator === "In"',
    to: 'operator !== ""',
    chapter,
  },
  {
    name: "verdicts on claims outlive a driver's capacity",
    file: "lib/scheduler/volume_verdicts.ts",
    from: ', "CSIStorageCapacity"]',
    to: "]",
    chapter,
  },
  {
    name: "a node with no verdict on a claim is taken to serve it",
    file: "lib/scheduler/sweep.ts",
    from: "??= !filter(nodes[index])",
    to: "??= true",
    chapter,
  },
  {
    name: "the largest volume of a class outlives a capacity",
    file: "lib/scheduler/storage.ts",
    from: 'kind === "CSIStorageCapacity" || ',
    to: "",
    chapter,
  },
  {
    name: "a claim's new user is not noted",
    file: "lib/scheduler/storage.ts",
    from: "return this.#changeUser(change as Change<Pod>);",
    to: "return;",
    chapter,
  },
  {
    name: "a host port stays held once its pod has gone",
    file: "lib/scheduler/node_info.ts",
    from: "this.hostPorts.findIndex((held) => equal(held, port)), 1)",
    to: "0, 0)",
    chapter,
  },
  {
    name: "a node's load misses a change of its size",
    file: "lib/scheduler/sweep.ts",
    from: "this.#reload(after.metadata.name)",
    to: "this.#reload(undefined)",
    chapter,
  },
  {
    name: "a node's load misses a pod that leaves",
    file: "lib/scheduler/sweep.ts",
    from: "this.#reload(from);",
    to: "",
    chapter,
  },
  {
    name: "a waiting pod awaits those that it shuns, and not those that it seeks",
    file: "lib/scheduler/plugins/inter_pod_affinity.ts",
    from: "awaits: (pod) => sought(pod)",
    to: "awaits: (pod) => shunned(pod)",
    chapter,
  },
  {
    name: "a pod that cannot spread awaits nobody",
    file: "lib/scheduler/plugins/pod_topology_spread.ts",
    from: "?.filter(forbids)",
    to: "?.filter((each) => !forbids(each))",
    chapter,
  },
  {
    name: "the sweep gives one mark to nodes with different counts",
    file: "lib/scheduler/sweep.ts",
    from: "marks[index] = byCount.get(count)!;",
    to: "marks[index] = PLAIN;",
    chapter: "fast_path_test.ts",
  },
  {
    name: "pods with different topologies share their cells",
    file: "lib/scheduler/cells.ts",
    from: "topology.id)]",
    to: "topology.solitary)].slice(0, 1)",
    chapter: "fast_path_test.ts",
  },
  {
    name: "a kept score is dropped though it tells nodes apart",
    file: "lib/scheduler/ranking.ts",
    from: "if (!varies[at]) continue;",
    to: "if (at >= 0) continue;",
    chapter: "fast_path_test.ts",
  },
  {
    name: "spreads with different node affinities share their domains",
    file: "lib/scheduler/tally.ts",
    from: "[this.topology.id, this.#census.includedBy]",
    to: "[this.topology.id]",
    chapter: "fast_path_test.ts",
  },
];
