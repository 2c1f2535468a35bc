/** Running totals over the pods, which each write brings up to date. */
import type { Pod } from "../api/types.ts";
import { type Index, indexed, type World } from "./world.ts";

/** `count` adds a pod to the totals, or takes it out. A changed pod is added before its old version is taken out. */
export function definePodTotals<T>(
  count: (totals: Map<string, T>, pod: Pod, sign: 1 | -1) => void,
): (world: World) => Map<string, T> {
  const index: Index<Map<string, T>> = {
    kind: "Pod",
    build({ store }) {
      const totals = new Map<string, T>();
      for (const pod of store.list("Pod")) count(totals, pod, 1);
      return totals;
    },
    update(totals, { before, after }) {
      if (after) count(totals, after as Pod, 1);
      if (before) count(totals, before as Pod, -1);
    },
    moveTo() {},
  };
  return (world) => indexed(world, index);
}
