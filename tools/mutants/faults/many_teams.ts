/** Faults in the shortcuts for clusters of many namespaces and workloads. */
import type { Fault } from "../fault.ts";

const chapter = "many_teams_test.ts";

export const faults: Fault[] = [
  {
    name: "a binding is looked up without the namespace's labels",
    file: "lib/apiserver/policies.ts",
    from: "bindingsOver(world, { apiVersion, kind, metadata: { name, labels } })",
    to: "bindingsOver(world, { apiVersion, kind, metadata: { name } })",
    chapter,
  },
  {
    name: "a new policy is not asked about a sort of request that was met before",
    file: "lib/apiserver/policies.ts",
    from: "sorts.clear()",
    to: "sorts",
    chapter,
  },
  {
    name: "a quota sleeps through a deletion",
    file: "lib/controllers/quota.ts",
    from: "[before, after].some(",
    to: "[after].some(",
    chapter,
  },
  {
    name: "a workload that is surveyed alone has only one pod",
    file: "lib/advice/survey.ts",
    from: "podsBelow(world, object)",
    to: "podsBelow(world, object).slice(0, 1)",
    chapter,
  },
  {
    name: "pods that were set aside are never tried again",
    file: "lib/controllers/scheduler/queue.ts",
    from: "for (const party of aside)",
    to: "for (const party of aside.slice(0, 0))",
    chapter,
  },
];
