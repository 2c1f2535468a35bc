/** `podlab check --html`: one page that needs nothing else. It shortens most long lists as the text report does. */
import type { CaveatRow } from "../../advice/caveats/caveats.ts";
import { CAVEAT_HEADINGS } from "../caveats.ts";
import type { CheckReport, Setback } from "../../advice/check.ts";
import { clusterMap } from "../../advice/cluster_map.ts";
import type { Finding } from "../../advice/findings.ts";
import { nodeUsage } from "../../advice/node_usage.ts";
import type { Advice, Remedy } from "../../advice/remedies/remedies.ts";
import type { Inquiry, WhatIf } from "../../advice/what_if/seeds.ts";
import type { PodExplanation } from "../../advice/why/pod.ts";
import { formatPosition } from "../../base/errors.ts";
import { mapSvg } from "../pictures/map_svg.ts";
import { asTyped, type Excerpt, listOf } from "../prose.ts";
import { howToTake, remediesHeading, remedySentence, untriedSentences, withSharedOnce } from "../remedies.ts";
import {
  explainSetbacks,
  findingExcerpt,
  lastLine,
  setbackDetail,
  setbackHeadline,
  summary,
} from "../report.ts";
import { ruleLines } from "../why/causes.ts";
import { nodeRows, workloadExcerpt } from "../report_tables.ts";
import { impactExcerpt, outcome, premise, remarkLines, whatIfExcerpt } from "../what_if.ts";
import { legendFor } from "../why/why.ts";
import { asides, type Child, element, type Markup, preformatted, section, table } from "./elements.ts";
import { pageHtml } from "./page.ts";

/** `paths` names the input. */
export function reportHtml(inquiry: Inquiry, paths: string[]): string {
  const { report, whatIfs, caveats, verdict } = inquiry;
  const verdicts = [lastLine(inquiry), summary(report)];
  const input = listOf(paths.map((path) => path === "-" ? "stdin" : path));
  const asked = whatIfExcerpt(whatIfs);
  const body = [
    element(
      `header.card.${toneOf(verdict)}`,
      element("h1", verdicts[0]),
      ...whatIfs.length > 0 ? [element("p", `Before any what-if, ${verdicts[1]}`)] : [],
      element("p.aside", `podlab check of ${input}, with seed ${report.world.seed}`),
    ),
    ...section("Map", map(report)),
    ...section("Findings", findings(report.findings)),
    ...section("Pods that do not run", setbacks(report.setbacks)),
    ...section("Remedies", remedies(report.advise())),
    ...section("What-ifs", [...asked.shown.map(whatIfCard), ...asked.rest.map((text) => element("p", text))]),
    ...CAVEAT_HEADINGS.flatMap(([list, heading]) => section(heading, caveatTable(caveats[list]))),
    ...section("Workloads", excerptTable(workloadExcerpt(report.workloads))),
    ...section("Nodes", table(nodeRows(nodeUsage(report.world.store)))),
  ];
  return pageHtml(verdicts[0], body);
}

function toneOf(verdict: CheckReport["verdict"]): string {
  return verdict === "ok" ? "ok" : "error";
}

function map({ world, workloads }: CheckReport): Markup[] {
  if (world.store.list("Node").length === 0 && workloads.length === 0) return [];
  const drawn = clusterMap(world);
  // Shrunk to a phone's width, the wide one could not be read.
  return [
    element("div.wide", { markup: mapSvg(drawn) }),
    element("div.narrow", { markup: mapSvg(drawn, { columns: 1 }) }),
  ];
}

function excerptTable({ shown, rest }: Excerpt<string[]>): Markup[] {
  return [...table(shown), ...asides(rest)];
}

function caveatTable(rows: CaveatRow[]): Markup[] {
  return table([
    ["OBJECT", "NAMESPACE", "WHAT", "WHERE"],
    ...rows.map((
      row,
    ) => [asTyped(row.object), row.namespace ?? "", element("p.wraps", row.message), formatPosition(row)]),
  ]);
}

function findings(all: Finding[]): Markup[] {
  return (["error", "warning", "note"] as const).flatMap((severity) => {
    const { shown, rest } = findingExcerpt(all, severity);
    return [...shown.map(findingCard), ...asides(rest)];
  });
}

function findingCard(finding: Finding): Markup {
  return element(
    `article.card.${finding.severity}`,
    element("p", ...label(finding), finding.object && ` ${asTyped(finding.object)}`),
    element("p", finding.message),
    ...asides(finding.hint ? [`Hint: ${finding.hint}`] : []),
    ...preformatted(ruleLines(finding.causes, "  ")),
  );
}

function label(finding: Finding): Child[] {
  const position = formatPosition(finding);
  return [element("strong", finding.severity), ...position ? [" ", element("code", position)] : []];
}

function setbacks(all: Setback[]): Markup[] {
  const { shown, rest } = explainSetbacks(all);
  return [
    ...shown.map((why, index) => setbackCard(all[index], why)),
    ...asides([...rest, ...legendFor(shown)]),
  ];
}

function setbackCard(setback: Setback, why: PodExplanation): Markup {
  return element(
    "article.card.error",
    element("p", ...label(setback.findings[0])),
    element("h3", setbackHeadline(setback, why)),
    ...preformatted(setbackDetail(setback, why)),
  );
}

function remedies(advice: Advice[]): Markup[] {
  return [
    ...withSharedOnce(advice).filter(({ remedies }) => remedies.length > 0).map((
      { object, remedies, missing },
    ) =>
      element(
        "article.card.note",
        element("h3", remediesHeading(object)),
        element("ul", ...remedies.map((remedy) => remedyItem(remedy, missing))),
      )
    ),
    ...asides(untriedSentences(advice.filter(({ triedAll }) => !triedAll))),
  ];
}

function remedyItem(remedy: Remedy, missing: number): Markup {
  return element("li", remedySentence(remedy, missing), ...preformatted(remedy.steps.flatMap(howToTake)));
}

function whatIfCard(whatIf: WhatIf): Markup {
  return element(
    `article.card.${toneOf(whatIf.verdict)}`,
    element("h3", `What if ${premise(whatIf)}?`),
    element("p", element("strong", outcome(whatIf))),
    ...excerptTable(impactExcerpt(whatIf)),
    ...preformatted(remarkLines(whatIf)),
  );
}
