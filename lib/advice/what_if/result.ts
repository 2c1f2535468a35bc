/** What `check -o json` prints, with the answers to its what-if flags. */
import { checkResult } from "../check.ts";
import type { Finding } from "../findings.ts";
import { flagOf, type Obstacle, type Remark } from "./question.ts";
import type { Inquiry, WhatIf } from "./seeds.ts";

type WhatIfResult = Omit<WhatIf, "question" | "stuck"> & {
  flag: string;
  stuck: Omit<Obstacle, "explain">[];
};

export function inquiryResult(
  { report, whatIfs, verdict }: Inquiry,
): ReturnType<typeof checkResult> & Pick<Inquiry, "verdict"> & { whatIf?: WhatIfResult[] } {
  const result = { ...checkResult(report), verdict };
  if (whatIfs.length === 0) return result;
  const findings = [...result.findings, ...whatIfs.flatMap(whatIfFindings)];
  return { ...result, findings, whatIf: whatIfs.map(whatIfResult) };
}

function whatIfResult({ question, stuck, ...rest }: WhatIf): WhatIfResult {
  return { flag: flagOf(question), ...rest, stuck: stuck.map(({ explain: _, ...obstacle }) => obstacle) };
}

/** So that a program that reads only `findings` still sees why the check failed. */
function whatIfFindings({ question, stuck, lost, warnings }: WhatIf): Finding[] {
  const losses = lost.map((pod) => ({ ...pod, message: "it is lost for good, since it has no controller" }));
  const as = (severity: Finding["severity"]) => ({ object, namespace, message }: Remark): Finding => ({
    severity,
    object,
    namespace,
    message: `with ${flagOf(question)}, ${message}`,
  });
  return [...stuck.map(as("error")), ...[...losses, ...warnings].map(as("warning"))];
}
