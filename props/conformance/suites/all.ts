import type { AnySuite } from "../suite.ts";
import { decisionsSuite } from "./decisions.ts";
import { lessonsSuite } from "./lessons.ts";
import { manifestRulesSuite, manifestsSuite } from "./manifests.ts";

export const SUITES: AnySuite[] = [decisionsSuite, lessonsSuite, manifestsSuite, manifestRulesSuite];
