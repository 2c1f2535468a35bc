/** Faults in what the controllers and the kubelet count or share. */
import type { Fault } from "../fault.ts";

const chapter = "running_counts_test.ts";

export const faults: Fault[] = [
  {
    name: "a ReplicaSet overlooks a pod whose labels changed",
    file: "lib/controllers/replica_set.ts",
    from: "unlike + failed > 0",
    to: "failed > 0",
    chapter,
  },
  {
    name: "a ReplicaSet that looks at each pod counts those that are terminating",
    file: "lib/controllers/replica_set.ts",
    from: "?? 1) - active.length",
    to: "?? 1) - pods.length",
    chapter,
  },
  {
    name: "a ReplicaSet overlooks a pod that it could adopt",
    file: "lib/controllers/replica_set.ts",
    from: "hasOrphanFor(world, set, () => true)",
    to: "hasOrphanFor(world, set, () => false)",
    chapter,
  },
  {
    name: "a pod that stops being Ready is still counted so",
    file: "lib/controllers/shared/headcounts.ts",
    from: "heads.ready += sign",
    to: "heads.ready += Math.max(0, sign)",
    chapter,
  },
  {
    name: "too few pods contend to be scaled away",
    file: "lib/controllers/shared/scale_down_order.ts",
    from: "front.length < count",
    to: "front.length < 1",
    chapter,
  },
  {
    name: "a pod starts as the last one did, whatever its command",
    file: "lib/controllers/kubelet/starting.ts",
    from: "last.isBlind || ",
    to: "!last.isBlind || ",
    chapter,
  },
  {
    name: "a check misses the news of a suspect's pod",
    file: "lib/advice/settling/foresight.ts",
    from: "[suspect.object, suspect.pod]",
    to: "[] as Pod[]",
    chapter,
  },
  {
    name: "the zones on offer outlive a node's label",
    file: "lib/controllers/storage/provisioner.ts",
    from: 'kind === "Node" || ',
    to: "",
    chapter,
  },
  {
    name: "an object stays in a lookup's group that it has left",
    file: "lib/world/lookups.ts",
    from: "if (!names.includes(former[i]))",
    to: "if (!after)",
    chapter,
  },
  {
    name: "a lookup takes in the writes to other kinds",
    file: "lib/world/store.ts",
    from: "kind === undefined || write.kind === kind",
    to: "write.kind",
    chapter,
  },
];
