import type { AnySuite } from "../suite.ts";
import { admissionSuite } from "./admission.ts";
import { decisionsSuite } from "./decisions.ts";
import { hpaSuite } from "./hpa.ts";
import { lessonsSuite } from "./lessons.ts";
import { manifestRulesSuite, manifestsSuite } from "./manifests.ts";

export const SUITES: AnySuite[] = [
  decisionsSuite,
  hpaSuite,
  lessonsSuite,
  manifestsSuite,
  manifestRulesSuite,
  admissionSuite,
];
