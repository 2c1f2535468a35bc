/** The what-if flags of `podlab check`, as text. */
import type { Named } from "../advice/survey.ts";
import { flagOf, type Impact, type Obstacle, troubleOf } from "../advice/what_if/question.ts";
import type { Inquiry, WhatIf } from "../advice/what_if/seeds.ts";
import type { PodExplanation } from "../advice/why/pod.ts";
import { formatAmount } from "../api/resources.ts";
import { sum } from "../base/numbers.ts";
import { plural } from "../base/text.ts";
import { goDuration } from "../base/time.ts";
import { andMore, type Excerpt, excerptLines, listOf, nameOf, placementCell, wrap } from "./prose.ts";
import { howToTake, remedySentence } from "./remedies.ts";
import { troubleLines } from "./why/why.ts";

const MOST_ROWS = 12;
const MOST_OBSTACLES = 10;
const MOST_EXPLAINED = 3;
const MOST_WARNINGS = 5;
const MOST_NODE_FAILURES = 3;
const WIDEST_NODE_LIST = 32;

export function whatIfSummary({ report, whatIfs, verdict, failsStrictly }: Inquiry): string {
  const failed = whatIfs.filter(({ verdict }) => verdict !== "ok").map(({ question }) => flagOf(question));
  const culprits = [...report.verdict === "ok" ? [] : ["the check itself"], ...failed];
  if (verdict !== "ok" && !failsStrictly) return `FAILED: ${listOf(culprits)}.`;
  const pods = report.workloads.some(({ wanted }) => wanted > 0)
    ? "every pod runs"
    : "the input wants no pods";
  return `${failsStrictly ? "FAILED" : "OK"}: ${pods}, and ${plural(whatIfs.length, "what-if")} passed.`;
}

/** `--fail-each` has an answer for every node, so only its worst few are shown. */
export function whatIfExcerpt(whatIfs: WhatIf[]): Excerpt<WhatIf> {
  const ofNodes = whatIfs.filter(({ question }) => question.type === "fail-each");
  const gravity = ({ stuck, warnings, lost, workloads }: WhatIf): number =>
    stuck.length > 0 ? 3 : warnings.length + lost.length > 0 ? 2 : Number(workloads.some(goesDown));
  const hidden = new Set(ofNodes.toSorted((a, b) => gravity(b) - gravity(a)).slice(MOST_NODE_FAILURES));
  const failed = sum(hidden, ({ verdict }) => Number(verdict !== "ok"));
  return {
    shown: withEachRemedyOnce(whatIfs.filter((whatIf) => !hidden.has(whatIf))),
    rest: hidden.size === 0 ? [] : [
      `--fail-each also tried ${plural(hidden.size, "other node")}: ${hidden.size - failed} passed and ` +
      `${failed} failed. -o json has every answer.`,
    ],
  };
}

/** One remedy serves all the answers to a flag. */
function withEachRemedyOnce(whatIfs: WhatIf[]): WhatIf[] {
  const told = new Set<string>();
  return whatIfs.map((whatIf) => ({
    ...whatIf,
    stuck: whatIf.stuck.map((obstacle, index) => {
      const key = `${whatIf.question.type} ${nameOf(obstacle)}`;
      if (!obstacle.remedy || index >= MOST_OBSTACLES) return obstacle;
      if (told.has(key)) return { ...obstacle, remedy: undefined };
      told.add(key);
      return obstacle;
    }),
  }));
}

export function whatIfLines(whatIf: WhatIf): string[] {
  const impact = excerptLines(impactExcerpt(whatIf));
  return [`What if ${premise(whatIf)}? ${outcome(whatIf)}`, ...indented(impact), ...remarkLines(whatIf)];
}

/** All that stands under a what-if's table. */
export function remarkLines(whatIf: WhatIf): string[] {
  return [
    ...surgeLines(whatIf),
    ...warningLines(whatIf),
    ...obstacleLines(whatIf.stuck),
    ...seedLines(whatIf),
  ];
}

export function premise({ question, nodes }: WhatIf): string {
  const [is, s] = nodes.length === 1 ? ["is", "s"] : ["are", ""];
  const selector = /[=!(]/.test(question.nodes ?? "") ? ` (${question.nodes})` : "";
  const subject = listOf(nodes, 3) + selector;
  switch (question.type) {
    case "drain":
      return `${subject} ${is} drained`;
    case "drain-each":
      return `each of ${plural(nodes.length, "node")} is drained in turn`;
    case "fail":
      return `${subject} fail${s}`;
    case "fail-each":
      return `${subject} fails`;
    case "fail-each-zone":
      return `${question.target} (${listOf(nodes, 3)}) is lost`;
    case "rollout-all":
      return "every workload surges at once";
    case "rollout":
      return "every workload is rolled out";
    case "hpa-max":
      return "every HPA is at its maximum";
  }
}

export function outcome({ question, stuck, workloads, lost, seconds }: WhatIf): string {
  const podsOf = (...types: Obstacle["type"][]): number =>
    sum(stuck, ({ type, pods }) => types.includes(type) ? pods.length : 0);
  const count = (...types: Obstacle["type"][]): number =>
    stuck.filter(({ type }) => types.includes(type)).length;
  const placed = sum(workloads.flatMap(({ arrived }) => arrived), ({ pods }) => pods);
  const verb = troubleOf(question) === "rollout"
    ? "replaced"
    : question.type === "hpa-max"
    ? "added"
    : "moved";
  const progress = `${plural(placed, "pod")} ${verb}${seconds > 0 ? ` in ${goDuration(seconds)}` : ""}`;
  const down = workloads.filter(goesDown).length;
  const facts = [
    count("budget", "drain") > 0 && "the drain is blocked",
    count("rollout") > 0 && `${plural(count("rollout"), "rollout is", "rollouts are")} stuck`,
    podsOf("pod", "stranded") > 0 && `${plural(podsOf("pod", "stranded"), "pod does", "pods do")} not run`,
    count("refusal") > 0 && "pods are refused",
    count("short") > 0 && `${plural(count("short"), "workload is", "workloads are")} short of pods`,
    count("zone") > 0 && "there is no other zone",
    count("min-ready") > 0 &&
    `${plural(count("min-ready"), "workload falls", "workloads fall")} below --min-ready`,
    stuck.length === 0 && (placed > 0 ? progress : `nothing is ${verb}`),
    down > 0 && `${plural(down, "workload goes", "workloads go")} down`,
    lost.length > 0 && `${plural(lost.length, "pod is", "pods are")} lost`,
  ];
  return `${stuck.length > 0 ? "FAILED" : "OK"}: ${facts.filter(Boolean).join(", ")}.`;
}

function goesDown({ ready }: Impact): boolean {
  return ready.least === 0 && ready.before > 0;
}

/** Rows, of which the first holds the headings. */
export function impactExcerpt({ workloads }: WhatIf): Excerpt<string[]> {
  const shareOf = (ready: number, { wanted }: Impact): number => wanted > 0 ? ready / wanted : 1;
  const worstFirst = workloads.toSorted((a, b) =>
    shareOf(a.ready.after, a) - shareOf(b.ready.after, b) ||
    shareOf(a.ready.least, a) - shareOf(b.ready.least, b)
  );
  const rows = worstFirst.slice(0, MOST_ROWS).map((impact) => [
    nameOf(impact),
    String(impact.ready.before),
    `${impact.ready.least}${goesDown(impact) ? " (down)" : ""}`,
    `${impact.ready.after}/${impact.wanted}`,
    placementCell(impact.left, WIDEST_NODE_LIST),
    placementCell(impact.arrived, WIDEST_NODE_LIST),
  ]);
  return {
    shown: [["WORKLOAD", "READY", "LEAST", "AFTER", "FROM", "TO"], ...rows],
    rest: andMore(workloads.length - MOST_ROWS, "workload"),
  };
}

function warningLines({ question, lost, warnings }: WhatIf): string[] {
  const [has, it] = lost.length === 1 ? ["has", "it"] : ["have", "them"];
  const force = question.type.startsWith("drain") ? `; kubectl drain evicts ${it} only with --force` : "";
  const loss = `${listOf(lost.map(nameOf))} ${has} no controller to bring ${it} back${force}`;
  return [
    ...lost.length > 0 ? wrap(loss, "  warning: ", "    ") : [],
    ...warnings.slice(0, MOST_WARNINGS).flatMap((each) =>
      wrap(about(each, each.message), "  warning: ", "    ")
    ),
    ...indented(andMore(warnings.length - MOST_WARNINGS, "warning")),
  ];
}

function obstacleLines(stuck: Obstacle[]): string[] {
  let explained = 0;
  return [
    ...stuck.slice(0, MOST_OBSTACLES).flatMap((obstacle) => {
      const why = obstacle.explain && explained++ < MOST_EXPLAINED ? obstacle.explain() : undefined;
      const headline = !why
        ? obstacle.message
        : obstacle.type === "pod"
        ? `${plural(obstacle.pods.length, "pod is", "pods are")} ${why.phase}`
        : `${obstacle.message}. A replacement is ${why.phase}:`;
      return [
        ...wrap(about(obstacle, headline), "  error: ", "    "),
        ...why ? indented(troubleLines(asReported(why))) : [],
        ...remedyLines(obstacle),
      ];
    }),
    ...indented(andMore(stuck.length - MOST_OBSTACLES, "error")),
  ];
}

function remedyLines({ remedy }: Obstacle): string[] {
  const steps = remedy?.();
  if (!steps) return [];
  return [
    ...wrap(remedySentence({ steps, fixes: 0 }, 0), "    Remedy, seen to work on a copy: ", "      "),
    ...steps.flatMap(howToTake).map((line) => `      ${line}`),
  ];
}

function surgeLines({ surge }: WhatIf): string[] {
  if (!surge) return [];
  const peaks = (["cpu", "memory", "pods"] as const).map((resource) => {
    const { before, peak, allocatable } = surge[resource];
    const amount = (value: number): string =>
      resource === "pods" ? `${value}` : formatAmount(resource, value);
    return `${resource} ${amount(peak)} of ${amount(allocatable)} (from ${amount(before)})`;
  });
  const waits = surge.waits.toSorted((a, b) => Number(b.deadlocked) - Number(a.deadlocked));
  return [
    ...wrap(`${listOf(peaks)}.`, "  Peak: ", "    "),
    ...waits.slice(0, MOST_OBSTACLES).flatMap((wait) => {
      const pods = wait.pods.length > 0 ? plural(wait.pods.length, "new pod") : "new pods";
      const lead = wait.deadlocked ? "  deadlocked: " : "  delayed: ";
      return wrap(about(wait, `${pods} waited for ${wait.for}: ${wait.reason}`), lead, "    ");
    }),
    ...indented(andMore(waits.length - MOST_OBSTACLES, "wait")),
    ...waits.length === 0 ? ["  No new pod waited for room or quota."] : [],
  ];
}

/** A remark on the whole cluster has no object. */
function about(subject: Named, text: string): string {
  return subject.object ? `${nameOf(subject)}: ${text}` : text;
}

/** Keeps only the reasons that Kubernetes itself gives, since a report may hold many explanations. */
function asReported(why: PodExplanation): PodExplanation {
  const nodes = why.nodes.map((node) => ({
    ...node,
    rejections: node.rejections.filter(({ reported }) => reported),
  }));
  return { ...why, nodes };
}

function seedLines({ seed, seeds: { tried, failed } }: WhatIf): string[] {
  if (tried.length === 1) return ["  The input is large, so only one way of breaking ties was tried."];
  if (failed.length === 0 || failed.length === tried.length) return [];
  return wrap(
    `This turns on a tie, which Kubernetes breaks at random: ${failed.length} of ${tried.length} seeds fail. ` +
      `Shown is --seed ${seed}.`,
    "  ",
  );
}

function indented(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
