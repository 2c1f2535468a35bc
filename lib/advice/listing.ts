/** Every finding of a check in one list, for the reports that programs read and for `podlab diff`. */
import { controllerOf } from "../api/metadata.ts";
import type { KubeObject } from "../api/types.ts";
import type { Position } from "../base/errors.ts";
import { origins } from "../world/origins.ts";
import type { FindingRule } from "./finding_rules.ts";
import type { Finding, Subject } from "./findings.ts";
import { labelOf } from "./survey.ts";
import { furtherFindings } from "./what_if/inquire.ts";
import type { Inquiry } from "./what_if/seeds.ts";

export type Listed = Finding & { rule: FindingRule };

/** What a what-if can find fault with, besides workloads. */
const GUARDS = ["PodDisruptionBudget", "HorizontalPodAutoscaler"];

/** None stands for others, each has a position if its object has, and no object goes by a generated name. */
export function listFindings(inquiry: Inquiry): Listed[] {
  const { world, workloads, findings, folded, setbacks } = inquiry.report;
  const written = new Map<string, Position & { object: string }>();
  const guards = GUARDS.flatMap((kind) => world.store.list(kind));
  for (const object of [...workloads.map((each) => each.object), ...guards]) {
    const { file, line } = origins.get(world, object.metadata.uid!) ?? {};
    const key = subjectKey({ object: labelOf(object), namespace: object.metadata.namespace });
    written.set(key, { object: writtenLabel(object), file, line });
  }
  return [
    ...findings.flatMap((finding) => folded.get(finding) ?? [finding]),
    ...setbacks.flatMap((setback) => setback.findings),
    ...furtherFindings(inquiry),
  ].map((finding) => {
    const known = written.get(subjectKey(finding));
    const own = finding.line === undefined ? known : known && { object: known.object };
    return { ...finding, rule: finding.rule ?? "input", ...own };
  });
}

/** `Job/migrate-`, for a Job that its manifest names by `generateName`. */
export function writtenLabel(object: KubeObject): string {
  const { generateName } = object.metadata;
  return generateName && !controllerOf(object) ? `${object.kind}/${generateName}` : labelOf(object);
}

export function subjectKey({ namespace, object }: Subject): string {
  return JSON.stringify([namespace || "", object]);
}

/** Equal for findings that are the same fault, whatever their words, files, lines, pods and nodes. */
export function identityOf({ rule, severity, namespace, object, field, whatIf }: Listed): string {
  // Whichever object comes first in a namespace is told that the namespace is missing.
  const subject = rule === "namespace-made" ? "" : object;
  return JSON.stringify([rule, severity, namespace || "", subject, field ?? "", whatIf ?? ""]);
}

export function isCaveat({ rule }: Listed): boolean {
  return rule === "assumed" || rule === "not-simulated";
}

export function isFault({ severity }: Finding, strict: boolean): boolean {
  return severity === "error" || (strict && severity === "warning");
}
