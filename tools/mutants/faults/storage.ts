/** Faults in the attaching of volumes. */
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
];
