import type { Fault } from "../fault.ts";

const chapter = "devices_test.ts";

export const faults: Fault[] = [
  {
    name: "a device that another claim holds counts as free",
    file: "lib/scheduler/devices/search.ts",
    from: "!inventory.holderOf(id) && ",
    to: "",
    chapter,
  },
  {
    name: "two requests of one pod may take the same device",
    file: "lib/scheduler/devices/search.ts",
    from: " && !picks.some((pick) => pick.offer.id === id);",
    to: ";",
    chapter,
  },
  {
    name: "a pod may go where its shared claim's devices are not",
    file: "lib/scheduler/plugins/dynamic_resources.ts",
    from: "elsewhere ? [outOfReach(elsewhere)] : ",
    to: "",
    chapter,
  },
  {
    name: "a node's supply outlives a device that is taken or freed",
    file: "lib/scheduler/devices/supplies.ts",
    from: "supplies[node.index] = undefined",
    to: "void supplies[node.index]",
    chapter,
  },
  {
    name: "supplies outlive a device on the network",
    file: "lib/scheduler/devices/supplies.ts",
    from: "if (!host) return this.#byWish.clear();",
    to: "",
    chapter,
  },
  {
    name: "supplies outlive a slice",
    file: "lib/scheduler/devices/supplies.ts",
    from: ', "ResourceSlice"]',
    to: "]",
    chapter,
  },
  {
    name: "unlike claims share their supplies",
    file: "lib/scheduler/devices/supplies.ts",
    from: "claims.map(({ spec }) => spec)",
    to: "claims.length",
    chapter,
  },
  {
    name: "supplies outlive a class",
    file: "lib/scheduler/devices/supplies.ts",
    from: ' "DeviceClass",',
    to: "",
    chapter,
  },
];
