/** Writes the lists of docs/reference/coverage.md from the tables that `podlab check` goes by. */
import { COVERAGE, type Row } from "../../lib/advice/caveats/coverage.ts";

const START = "<!-- deno-fmt-ignore-start -->";
const LABELS: [Row["status"], string][] = [
  ["modelled", "Modelled"],
  ["not simulated", "Not simulated"],
  ["irrelevant", "Irrelevant"],
];

export function withCoverageTables(page: string): string {
  const sections = COVERAGE.flatMap(({ title, rows }) => [`## ${title}`, listByStatus(rows)]);
  return [page.slice(0, page.indexOf(START)) + START, ...sections, "<!-- deno-fmt-ignore-end -->\n"].join(
    "\n\n",
  );
}

function listByStatus(rows: Row[]): string {
  return LABELS.flatMap(([status, label]) => {
    const entries = rows.filter((row) => row.status === status).map(entry);
    // A condition covers all the names of its row, so a stronger mark shows where the row begins.
    const separator = status === "not simulated" ? "; " : ", ";
    return entries.length > 0 ? [`- **${label}:** ${entries.join(separator)}.`] : [];
  }).join("\n");
}

function entry({ names, only }: Row): string {
  const list = names.map((name) => `\`${name}\``).join(", ");
  return only ? `${list} if ${only.when}` : list;
}
