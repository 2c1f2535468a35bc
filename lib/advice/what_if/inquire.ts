/** A check with its what-if questions. */
import { forksInTurn } from "../../world/forks_in_turn.ts";
import { asWarnings, type Caveats } from "../caveats/caveats.ts";
import { checkResult } from "../check.ts";
import type { Finding } from "../findings.ts";
import type { Intake } from "../intake/state.ts";
import type { Step } from "../remedies/change.ts";
import { ask } from "./answer.ts";
import { baselineOf } from "./baseline.ts";
import { spelledOut } from "./each.ts";
import { offerRemedies } from "./keep_ready.ts";
import { flagOf, type Obstacle, type Question, type Remark } from "./question.ts";
import { checkUnderSeeds, type Inquiry, type WhatIf } from "./seeds.ts";

export function inquire(
  start: (seed?: number) => Intake,
  questions: Question[],
  { isHasty = false } = {},
): Inquiry {
  if (questions.length === 0) return checkUnderSeeds(start, undefined, isHasty);
  return checkUnderSeeds(start, ({ world, workloads }) => {
    const baseline = baselineOf(world, workloads);
    const nextFork = forksInTurn(baseline.world);
    const asked = questions.flatMap((question) => spelledOut(world, question)).map((each) =>
      ask(baseline, each, nextFork())
    );
    offerRemedies(baseline, asked.map(({ answer }) => answer));
    return asked;
  }, isHasty);
}

/** As `--strict`: any warning fails the check. */
export function strictly(inquiry: Inquiry): Inquiry {
  const hasWarning = [...inquiry.report.findings, ...furtherFindings(inquiry)]
    .some(({ severity }) => severity === "warning");
  return inquiry.verdict === "ok" && hasWarning
    ? { ...inquiry, verdict: "blocked", failsStrictly: true }
    : inquiry;
}

export function furtherFindings({ caveats, whatIfs }: Inquiry): Finding[] {
  return [...asWarnings(caveats), ...whatIfs.flatMap(whatIfFindings)];
}

type WhatIfResult = Omit<WhatIf, "question" | "stuck"> & {
  flag: string;
  type: Question["type"];
  target: string | null;
  stuck: (Omit<Obstacle, "explain" | "remedy"> & { remedy?: Step[] })[];
};

/** What `check -o json` prints. */
export function inquiryResult(
  inquiry: Inquiry,
): ReturnType<typeof checkResult> & Caveats & Pick<Inquiry, "verdict"> & { whatIf?: WhatIfResult[] } {
  const { report, whatIfs, caveats, verdict } = inquiry;
  const result = checkResult(report);
  return {
    ...result,
    findings: [...result.findings, ...furtherFindings(inquiry)],
    ...caveats,
    verdict,
    ...whatIfs.length > 0 && { whatIf: whatIfs.map(whatIfResult) },
  };
}

function whatIfResult({ question, stuck, ...rest }: WhatIf): WhatIfResult {
  return {
    flag: flagOf(question),
    type: question.type,
    target: question.target ?? question.nodes ?? null,
    ...rest,
    stuck: stuck.map(({ explain: _, remedy, ...obstacle }) => {
      const steps = remedy?.();
      return steps ? { ...obstacle, remedy: steps } : obstacle;
    }),
  };
}

/** So that a program that reads only `findings` still sees why the check failed. */
function whatIfFindings({ question, stuck, lost, warnings }: WhatIf): Finding[] {
  const losses = lost.map((pod) => ({ ...pod, message: "it is lost for good, since it has no controller" }));
  const as =
    (severity: Finding["severity"], rule: Finding["rule"]) =>
    ({ object, namespace, message }: Remark): Finding => ({
      severity,
      object,
      namespace,
      rule,
      whatIf: flagOf({ ...question, target: undefined }),
      message: `with ${flagOf(question)}, ${message}`,
    });
  return [
    ...stuck.map((obstacle) => ({
      ...as("error", "what-if-blocked")(obstacle),
      field: obstacle.type,
      ...obstacle.pods.length > 0 && { pods: obstacle.pods.length },
      ...obstacle.low && { pods: obstacle.low.needed - obstacle.low.ready },
    })),
    ...losses.map(as("warning", "what-if-loss")),
    ...warnings.map(as("warning", "what-if-warning")),
  ];
}
