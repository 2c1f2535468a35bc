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
    from: "if (elsewhere) return outOfReach(elsewhere);",
    to: "",
    chapter,
  },
];
