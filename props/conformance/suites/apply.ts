/** Do writes by several managers leave the objects, owners and conflicts that the real API server has? */
import type { Suite } from "../suite.ts";
import { applyCases } from "./apply/arbitrary.ts";
import type { ApplyCase, Outcome } from "./apply/cases.ts";
import { FIXED_CASES } from "./apply/fixed.ts";
import { askKubernetes, compareApplies, scriptOf } from "./apply/sides.ts";

export const applySuite: Suite<ApplyCase, Outcome[]> = {
  name: "apply",
  plane: { kubelet: false, controllers: false },
  cases: applyCases,
  counts: { live: 40, recorded: 12 },
  concurrency: 10,
  ask: askKubernetes,
  compare: compareApplies,
  outcome: (_, outcomes) =>
    outcomes.some((each) => "refused" in each && each.refused.includes("Apply failed"))
      ? "conflict"
      : "no conflict",
  script: scriptOf,
};

export const applyRulesSuite: Suite<ApplyCase, Outcome[]> = {
  ...applySuite,
  name: "apply-rules",
  cases: FIXED_CASES,
  counts: { live: FIXED_CASES.length, recorded: FIXED_CASES.length },
};
