/** Faults in a container's life. */
import type { Fault } from "../fault.ts";

const chapter = "containers_test.ts";

export const faults: Fault[] = [
  {
    name: "an init container that has failed counts as done",
    file: "lib/kubelet/life/phase.ts",
    from: "?.started : exitCodeOf(pod, each) === 0",
    to: "?.started : exitCodeOf(pod, each) !== undefined",
    chapter,
  },
  {
    name: "a sidecar's startup probe holds nothing back",
    file: "lib/kubelet/life/phase.ts",
    from: "containerStatusOf(pod, each.name)?.started",
    to: "hasBegun(pod, each)",
    chapter,
  },
  {
    name: "a pod that is Running is available",
    file: "lib/controllers/shared/pod_control.ts",
    from: "if (!isReady(pod)) return false;",
    to: 'if (pod.status?.phase !== "Running") return false;',
    chapter,
  },
  {
    name: "a ReplicaSet's pod that is Running is available",
    file: "lib/controllers/replica_set/books.ts",
    from: "if (!isReady(pod)) return;",
    to: 'if (pod.status?.phase !== "Running") return;',
    chapter,
  },
];
