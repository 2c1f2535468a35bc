/** Holds a pod to one of the Pod Security Standards. Models pod-security-admission/policy. */
import type { PodSpec, PodTemplate } from "../../api/types.ts";
import { BASELINE } from "./baseline.ts";
import type { Check, Subject, Violation } from "./check.ts";
import { minorOf, type Standard } from "./labels.ts";
import { RESTRICTED } from "./restricted.ts";

/** Only a dumped pod has ephemeral containers. */
const LISTS = ["initContainers", "containers", "ephemeralContainers"] as const;

export function violationsOf({ metadata, spec }: PodTemplate, standard: Standard): Violation[] {
  if (standard.level === "privileged") return [];
  const lists: Partial<Record<typeof LISTS[number], PodSpec["containers"]>> = spec;
  const subject: Subject = {
    spec,
    annotations: metadata?.annotations ?? {},
    minor: minorOf(standard),
    pod: { path: "spec", context: spec.securityContext ?? {} },
    containers: LISTS.flatMap((list) =>
      (lists[list] ?? []).map((container, i) => ({
        path: `spec.${list}[${i}]`,
        container,
        context: container.securityContext ?? {},
      }))
    ),
  };
  const checks = standard.level === "baseline" ? Object.values(BASELINE) : restrictedChecks(subject);
  return checks.flatMap((check) => check(subject) ?? []);
}

function restrictedChecks({ minor, spec }: Subject): Check[] {
  const inForce = RESTRICTED.filter(({ since = 0 }) => since <= minor);
  const isSpared = minor >= 25 && spec.os?.name === "windows";
  return [
    ...Object.entries(BASELINE).filter(([name]) => !inForce.some(({ replaces }) => replaces === name)).map((
      [, check],
    ) => check),
    ...inForce.filter(({ isForLinux }) => !(isForLinux && isSpared)).map(({ check }) => check),
  ];
}
