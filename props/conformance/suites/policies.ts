/** Do ValidatingAdmissionPolicies deny and warn as on the real control plane, and in the same words? */
import type { Suite } from "../suite.ts";
import { policyCases } from "./policies/arbitrary.ts";
import { type Answer, type PolicyCase, scriptOf } from "./policies/cases.ts";
import { FIXED_CASES } from "./policies/fixed.ts";
import { askKubernetes, comparePolicies } from "./policies/sides.ts";

export const policiesSuite: Suite<PolicyCase, Answer> = {
  name: "policies",
  plane: {
    kubelet: false,
    serviceAccounts: true,
    controllerFlags: ["--controllers=serviceaccount-controller"],
  },
  cases: policyCases,
  counts: { live: 40, recorded: 16 },
  concurrency: 20,
  ask: askKubernetes,
  compare: comparePolicies,
  outcome: (_, replies) =>
    replies.some(({ refused }) => refused?.includes("denied request"))
      ? "denied"
      : replies.some(({ warnings }) => warnings)
      ? "warned"
      : "other",
  script: scriptOf,
};

export const policyRulesSuite: Suite<PolicyCase, Answer> = {
  ...policiesSuite,
  name: "policy-rules",
  cases: FIXED_CASES,
  counts: { live: FIXED_CASES.length, recorded: FIXED_CASES.length },
};
