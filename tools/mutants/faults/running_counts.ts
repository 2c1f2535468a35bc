/** Faults in what the controllers and the kubelet count or share. */
import type { Fault } from "../fault.ts";

const chapter = "running_counts_test.ts";

export const faults: Fault[] = [
  {
    name: "a ReplicaSet overlooks a pod that it could adopt",
    file: "lib/controllers/shared/roster.ts",
    from: "!hasOrphanFor(world, set, belongs)",
    to: "!hasOrphanFor(world, set, () => false)",
    chapter,
  },
  {
    name: "a ReplicaSet's books outlive its minReadySeconds",
    file: "lib/controllers/replica_set/books.ts",
    from: "?.labels, minReadySeconds]",
    to: "?.labels, minReadySeconds && undefined]",
    chapter,
  },
  {
    name: "a ReplicaSet still counts a pod that stops being Ready",
    file: "lib/controllers/replica_set/books.ts",
    from: "books.ready += sign",
    to: "books.ready += Math.max(0, sign)",
    chapter,
  },
  {
    name: "a ReplicaSet's departures keep a node's leader after it has changed",
    file: "lib/controllers/replica_set/departures.ts",
    from: "host.leader = undefined;",
    to: "",
    chapter,
  },
  {
    name: "a ReplicaSet's departures come from one node only",
    file: "lib/controllers/replica_set/departures.ts",
    from: "this.#onLeadingHosts(count, now)",
    to: "this.#onLeadingHosts(1, now)",
    chapter,
  },
  {
    name: "a ReplicaSet counts finished pods as crowding a node",
    file: "lib/controllers/replica_set/surplus.ts",
    from: " || !isActive(pod)",
    to: "",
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
