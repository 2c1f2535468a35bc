/** Every advisor, in the order in which their rules are shown and their ideas are tried. */
import type { Advisor } from "./advisor.ts";
import { unmetDeviceClaims } from "./devices.ts";
import { missingClaims } from "./claims.ts";
import { runtimeClassSelector } from "./runtime_classes.ts";
import { podSecurityLevels } from "./pod_security.ts";
import { policyDenials } from "./policies.ts";
import { missingReferences } from "./references.ts";
import { serviceAccounts } from "./service_accounts.ts";
import { unsafeSysctls } from "./sysctls.ts";
import { unusableVolumes } from "./volumes.ts";

export const ADVISORS: Advisor[] = [
  serviceAccounts,
  podSecurityLevels,
  unsafeSysctls,
  policyDenials,
  missingReferences,
  missingClaims,
  runtimeClassSelector,
  unusableVolumes,
  unmetDeviceClaims,
];
