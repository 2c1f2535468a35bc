/** Writes the tables of docs/reference/coverage.md from those that `podlab check` goes by. */
import { COVERAGE, type Row } from "../../lib/advice/caveats/coverage.ts";

const START = "<!-- deno-fmt-ignore-start -->";
const ORDER: Row["status"][] = ["modelled", "not simulated", "irrelevant"];

export function withCoverageTables(page: string): string {
  const tables = COVERAGE.flatMap(({ title, rows }) => [
    `## ${title}`,
    [
      "| Name | Status | Notes |",
      "| --- | --- | --- |",
      ...ORDER.flatMap((status) => rows.filter((row) => row.status === status).map(rowLine)),
    ].join("\n"),
  ]);
  return [page.slice(0, page.indexOf(START)) + START, ...tables, "<!-- deno-fmt-ignore-end -->\n"].join(
    "\n\n",
  );
}

function rowLine({ names, status, note, only }: Row): string {
  const cells = [
    names.map((name) => `\`${name}\``).join(", "),
    only ? `${status}, if ${only.when}` : status,
    note,
  ];
  return `| ${cells.join(" | ")} |`;
}
