import type { AnySuite } from "../suite.ts";
import { admissionSuite } from "./admission.ts";
import { applyRulesSuite, applySuite } from "./apply.ts";
import { decisionsSuite } from "./decisions.ts";
import { devicesSuite } from "./devices.ts";
import { dumpSuite } from "./dump.ts";
import { hpaSuite } from "./hpa.ts";
import { lessonsSuite } from "./lessons.ts";
import { manifestRulesSuite, manifestsSuite } from "./manifests.ts";
import { securitySuite } from "./security.ts";
import { policiesSuite, policyRulesSuite } from "./policies.ts";
import { profilesSuite } from "./profiles.ts";
import { storiesSuite } from "./stories.ts";
import { volumesSuite } from "./volumes.ts";
import { yamlRulesSuite, yamlSuite } from "./yaml.ts";

export const SUITES: AnySuite[] = [
  decisionsSuite,
  profilesSuite,
  volumesSuite,
  hpaSuite,
  lessonsSuite,
  storiesSuite,
  manifestsSuite,
  manifestRulesSuite,
  admissionSuite,
  securitySuite,
  policiesSuite,
  policyRulesSuite,
  dumpSuite,
  yamlSuite,
  yamlRulesSuite,
  devicesSuite,
  applySuite,
  applyRulesSuite,
];
