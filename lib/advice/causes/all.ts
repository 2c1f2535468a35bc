/** Every advisor, in the order in which their rules are shown and their ideas are tried. */
import type { Advisor } from "./advisor.ts";
import { unmetDeviceClaims } from "./devices.ts";
import { missingClaims } from "./claims.ts";
import { runtimeClassSelector } from "./runtime_classes.ts";
import { missingReferences } from "./references.ts";

export const ADVISORS: Advisor[] = [
  missingReferences,
  missingClaims,
  runtimeClassSelector,
  unmetDeviceClaims,
];
