/** Faults in a container's cgroup, and in resizing. */
import type { Fault } from "../fault.ts";

const chapter = "resize_test.ts";

export const faults: Fault[] = [
  {
    name: "the CPU weight follows the limit",
    file: "lib/kubelet/cgroup.ts",
    from: 'own(requests, "cpu") === undefined && limit < Infinity',
    to: "limit < Infinity",
    chapter,
  },
  {
    name: "a granted resize is never applied",
    file: "lib/kubelet/life/resizing.ts",
    from: "else inPlace.push(container);",
    to: "",
    chapter,
  },
  {
    name: "a resize may change the QoS class",
    file: "lib/api/validation/pod_resize.ts",
    from: "(old.status?.qosClass ?? qosClassOf(old.spec)) !== qosClassOf(pod.spec)",
    to: "false",
    chapter,
  },
  {
    name: "a resize is granted whatever the other pods hold",
    file: "lib/controllers/kubelet/resizes.ts",
    from: "used: roomTaken(world, name, pod),",
    to: "used: new Map(),",
    chapter,
  },
];
