/** `-o markdown`: a comment for a pull request. */
import { isCaveat, type Listed } from "../../advice/listing.ts";
import { formatPosition } from "../../base/errors.ts";
import { unicodeEscape } from "../../base/text.ts";
import type { Table } from "../diff.ts";
import { nameOf } from "../prose.ts";
import { type Digest, printable } from "./digest.ts";

/**
 * In characters. Four lists and four tables of these sizes leave room under GitHub's limit of 65,536,
 * and no section can crowd out another.
 */
const MOST = { faults: 24_000, list: 7_000, table: 4_000, text: 700 };

export function markdown({ command, headline, entries, fixed, tables }: Digest): string {
  const others = entries.filter(({ fails }) => !fails);
  const blocks = [
    [`### Podlab ${command}`],
    [headline.replace(/^[A-Z ]+:/, "**$&**")],
    ...list(command === "diff" ? "New faults" : "Faults", entries.filter(({ fails }) => fails), MOST.faults),
    ...tables.flatMap(table),
    ...list("Warnings and notes", others.filter((each) => !isCaveat(each)), MOST.list),
    ...list(
      `${command === "diff" ? "Newly assumed" : "Assumed"} or not simulated`,
      others.filter(isCaveat),
      MOST.list,
    ),
    ...list("Fixed", fixed, MOST.list),
  ];
  return `${blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
}

function list(title: string, findings: Listed[], most: number): string[][] {
  return findings.length === 0
    ? []
    : [[`#### ${title} (${findings.length})`], ...within(most, [], findings, item)];
}

function item(finding: Listed): string {
  const { severity, message, hint, causes = [] } = finding;
  const [name, position] = [nameOf(finding), formatPosition(finding)];
  return [
    `- **${severity}**${name && ` in ${code(name)}`}${position && ` at ${code(position)}`}`,
    code(message),
    ...hint ? [`Hint: ${code(hint)}`] : [],
    ...causes.map(({ text }) => `Rule: ${code(text)}`),
  ].join("\\\n  ");
}

function table({ headings, rows }: Table): string[][] {
  if (rows.length === 0) return [];
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  // Parsers disagree on an escaped bar that follows a backslash.
  const cell = (text: string): string => code(text.replaceAll("|", unicodeEscape("|")));
  const head = [row(headings), row(headings.map(() => "---"))];
  return within(MOST.table, head, rows, (cells) => row(cells.map(cell)));
}

/** The block of as many items as fit, and a block that says how many do not. */
function within<T>(most: number, head: string[], items: T[], write: (item: T) => string): string[][] {
  const lines: string[] = [];
  let room = most;
  for (const each of items) {
    const line = write(each);
    if ((room -= line.length + 1) < 0) break;
    lines.push(line);
  }
  const hidden = items.length - lines.length;
  return [[...head, ...lines], hidden > 0 ? [`And ${hidden} more, which \`-o json\` lists.`] : []];
}

/** Only in a code span does a code host leave mentions, issue numbers, links and emoji alone. */
function code(words: string): string {
  const whole = printable(words).replace(/[\n\t\u2028\u2029]/g, " ").trim();
  const text = whole.length > MOST.text ? `${printable(whole.slice(0, MOST.text))}...` : whole;
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return text && fence + pad + text + pad + fence;
}
