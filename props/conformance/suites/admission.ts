/** Do LimitRanges and ResourceQuotas default, refuse and count as on the real control plane? */
import type { Suite } from "../suite.ts";
import type { Answer } from "./admission/answer.ts";
import { admissionCases } from "./admission/arbitrary.ts";
import { type AdmissionCase, scriptOf } from "./admission/cases.ts";
import { compareAdmission } from "./admission/compare.ts";
import { askKubernetes } from "./admission/real.ts";

/** The last of these that a case shows names it in the tally. */
const OUTCOMES = [["usage per", "out of range"], ["must specify", "unspecified"], ["exceeded", "over quota"]];

export const admissionSuite: Suite<AdmissionCase, Answer> = {
  name: "admission",
  plane: { kubelet: false },
  cases: admissionCases,
  counts: { live: 40, recorded: 20 },
  concurrency: 12,
  ask: askKubernetes,
  compare: compareAdmission,
  outcome: (_, { verdicts }) =>
    OUTCOMES.findLast(([text]) => verdicts.some(({ refused }) => refused?.includes(text)))?.[1] ?? "other",
  details(items: AdmissionCase[]): string {
    const steps = Map.groupBy(
      items.flatMap(({ steps }) => steps),
      (step) => "kind" in step ? step.kind : "edit",
    );
    return [...steps].map(([kind, { length }]) => `${length} ${kind}s`).sort().join(", ");
  },
  script: scriptOf,
};
