/** Faults in Pod Security admission. */
import type { Fault } from "../fault.ts";

export const faults: Fault[] = [
  {
    name: "Restricted leaves out the checks of Baseline",
    file: "lib/admission/pod_security/standards.ts",
    from: "!inForce.some(({ replaces }) => replaces === name)",
    to: "false",
    chapter: "security_test.ts",
  },
];
