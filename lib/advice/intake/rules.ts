/** Where the intake meets the rules for custom kinds. */
import { equal } from "../../base/records.ts";
import type { Document } from "../../manifest/documents.ts";
import type { World } from "../../world/world.ts";
import { type Finding, positionIn } from "../findings.ts";
import { expand } from "../operators/expand.ts";
import { isRule, type OperatorRule } from "../operators/rule.ts";

/** The part of an intake that rules read and add to. */
interface Intake {
  world: World;
  findings: Finding[];
  hasBadInput: boolean;
  ruled?: Set<unknown>;
}

/** The documents, with each stand-in right after its custom resource. */
export function withStandIns(
  intake: Intake,
  written: Document[],
  namespace: string,
  rules?: readonly OperatorRule[],
): Document[] {
  const { documents, faults, ruled } = expand(intake.world, written, namespace, rules);
  intake.findings.push(...faults);
  intake.hasBadInput ||= faults.length > 0;
  intake.ruled = ruled;
  return documents;
}

/** A rule is no object of the cluster, and takes effect only through `--rules`. */
export function withoutRules(
  { findings }: Intake,
  documents: Document[],
  rules: readonly OperatorRule[] = [],
): Document[] {
  return documents.filter((document) => {
    if (!isRule(document.value)) return true;
    if (!rules.some((rule) => equal(rule.document.value, document.value))) {
      const message = "this OperatorRule is not used: pass its file to --rules";
      findings.push({ severity: "warning", object: "", rule: "input", message, ...positionIn(document) });
    }
    return false;
  });
}
