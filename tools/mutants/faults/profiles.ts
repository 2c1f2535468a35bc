/** Faults in a scheduler's profiles. */
import type { Fault } from "../fault.ts";

const chapter = "profiles_test.ts";

export const faults: Fault[] = [
  {
    name: "MostAllocated spreads",
    file: "lib/scheduler/plugins/allocation_strategy.ts",
    from: '"MostAllocated") return percentUsed',
    to: '"MostAllocated") return percentFree',
    chapter,
  },
  {
    name: "a curve's scores are not scaled to 100",
    file: "lib/scheduler/plugins/allocation_strategy.ts",
    from: "score * 10",
    to: "score",
    chapter,
  },
  {
    name: "memory takes the weight of cpu",
    file: "lib/scheduler/plugins/allocation_strategy.ts",
    from: 'weightOf("memory")',
    to: 'weightOf("cpu")',
    chapter,
  },
  {
    name: "a weight at multiPoint beats one at score",
    file: "lib/scheduler/config/stages.ts",
    from: "...multiPointOf(sets)].reverse()",
    to: "...multiPointOf(sets)]",
    chapter,
  },
  {
    name: "replicas of different profiles share a ranking",
    file: "lib/scheduler/placer.ts",
    from: "a.schedulerName === b.schedulerName",
    to: "true",
    chapter: "fast_path_test.ts",
  },
];
