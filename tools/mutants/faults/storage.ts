/** Faults in the attaching of volumes, and in what is kept about volumes and sets. */
import type { Fault } from "../fault.ts";

const chapter = "storage_test.ts";

export const faults: Fault[] = [
  {
    name: "the kubelet starts a pod whose volume is attached elsewhere",
    file: "lib/kubelet/life/sync_pod.ts",
    from: " || around.awaitsAttachment()",
    to: "",
    chapter,
  },
  {
    name: "a volume of a new type or place is hidden from the nodes seen so far",
    file: "lib/scheduler/volume_catalog.ts",
    from: "this.#reached = new WeakMap();",
    to: "",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a volume is found only by the terms that name a label's values",
    file: "lib/scheduler/volume_catalog.ts",
    from: "isAnchored ? anchors.flat()",
    to: "anchors.some(Boolean) ? anchors.filter(Boolean).flat()",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a node's count of disks misses the pods that come and go",
    file: "lib/scheduler/storage.ts",
    from: " && kept.changes === node.mountChanges",
    to: "",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a node's count of disks outlives what it was read from",
    file: "lib/scheduler/storage.ts",
    from: "this.#readers.get(key) ?? []",
    to: "[] as string[]",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a claim that found no volume is not woken by the next",
    file: "lib/controllers/storage/volumes.ts",
    from: "if (isPending(claim)) indexed",
    to: "if (!isPending(claim)) indexed",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a StatefulSet does not look again at an ordinal whose pod changed",
    file: "lib/controllers/stateful_set/books.ts",
    from: "books.filled.untick(ordinal - start);",
    to: "",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a StatefulSet does not look again at a claim that changed",
    file: "lib/controllers/stateful_set/books.ts",
    from: "list.untick(item);",
    to: "list.tick(item);",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a DaemonSet counts a node again each time that it changes",
    file: "lib/controllers/daemon_set/sites.ts",
    from: "if (sites[position]) count(sites[position], -1);",
    to: "",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a set keeps a pod that lost its label",
    file: "lib/controllers/shared/roster.ts",
    from: "!pod || belongs(pod)",
    to: "pod !== null",
    chapter: "running_counts_test.ts",
  },
  {
    name: "a DaemonSet overlooks a node that gains its labels",
    file: "lib/controllers/daemon_set/sites.ts",
    from: "(wantsNode(spec, node) || podsByNode.has(name))",
    to: "(!spec || podsByNode.has(name))",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a DaemonSet overlooks a pod on a node that lacks its labels",
    file: "lib/controllers/daemon_set/sites.ts",
    from: " || podsByNode.has(name)",
    to: " || !podsByNode",
    chapter: "bookkeeping_test.ts",
  },
  {
    name: "a DaemonSet does not hear that a node has lost its labels",
    file: "lib/controllers/daemon_set/daemon_set.ts",
    from: " || (before && wantsNode(spec, before))",
    to: "",
    chapter: "bookkeeping_test.ts",
  },
];
