/** `-o junit`: a test case for each finding, and one for each workload and what-if that passes. */
import { isCaveat } from "../../advice/listing.ts";
import { formatPosition } from "../../base/errors.ts";
import { addCount } from "../../base/numbers.ts";
import { escapeMarkup } from "../markup.ts";
import { nameOf } from "../prose.ts";
import { type Digest, type Entry, fullText } from "./digest.ts";

interface Case {
  group: string;
  name: string;
  outcome?: "failure" | "error" | "skipped";
  children: string[];
}

export function junit({ command, verdict, headline, entries, passed }: Digest): string {
  const passes = (name: string): Case => ({ group: "passed", name, children: [] });
  const cases = [
    ...entries.map((entry) => caseOf(entry, verdict === "badInput")),
    ...passed.map(passes),
    // Many readers take a report with no test for a failure.
    ...verdict === "ok" ? [passes(`podlab ${command}`)] : [],
  ];
  const count = (outcome: Case["outcome"]): number => cases.filter((each) => each.outcome === outcome).length;
  const totals = {
    name: `podlab ${command}`,
    tests: cases.length,
    failures: count("failure"),
    errors: count("error"),
  };
  const seen = new Map<string, number>();
  const lines = cases.flatMap(({ group, name, children }) => {
    // Readers keep one case of each name.
    addCount(seen, `${group} ${name}`);
    const nth = seen.get(`${group} ${name}`)!;
    const start = `<testcase${
      attributes({ classname: `podlab.${group}`, name: nth > 1 ? `${name} (${nth})` : name })
    }`;
    return children.length === 0
      ? [`${start}/>`]
      : [`${start}>`, ...children.map((child) => `  ${child}`), "</testcase>"];
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes(totals)}>`,
    `  <testsuite${attributes({ ...totals, skipped: count("skipped") })}>`,
    ...[...lines, element("system-out", headline)].map((line) => `    ${line}`),
    "  </testsuite>",
    "</testsuites>\n",
  ].join("\n");
}

/** What Podlab could not verify is skipped, and any other warning passes with its text as output. */
function caseOf(entry: Entry, isBadInput: boolean): Case {
  const { rule, severity, message, field, whatIf, fails } = entry;
  const text = [formatPosition(entry), severity, fullText(entry)].filter(Boolean).join(": ");
  const title = { group: rule, name: [nameOf(entry), whatIf, field].filter(Boolean).join(" ") || rule };
  if (fails) {
    const outcome = isBadInput && ["unreadable", "too-large", "invalid-object"].includes(rule)
      ? "error"
      : "failure";
    return { ...title, outcome, children: [element(outcome, text, { type: rule, message })] };
  }
  if (isCaveat(entry)) {
    return { ...title, outcome: "skipped", children: [element("skipped", text, { message })] };
  }
  return { ...title, children: [element("system-out", text)] };
}

function element(name: string, text: string, values = {}): string {
  return `<${name}${attributes(values)}>${escapeMarkup(text)}</${name}>`;
}

/** A parser would turn a bare tab in a value into a space. */
function attributes(values: Record<string, string | number>): string {
  return Object.entries(values).map(([name, value]) =>
    ` ${name}="${escapeMarkup(String(value)).replaceAll("\t", "&#9;")}"`
  ).join("");
}
