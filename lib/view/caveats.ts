/** What a check assumed and what it did not simulate, in a few lines however much there is. */
import type { CaveatRow, Caveats } from "../advice/caveats/caveats.ts";
import { groupBy } from "../base/records.ts";
import { asTyped, listOf, wrap } from "./prose.ts";

export const CAVEAT_HEADINGS = [["assumed", "Assumed"], ["notSimulated", "Not simulated"]] as const;

const MOST_REASONS = 5;
/** Shared among a list's reasons. */
const MOST_NAMES = 12;
const FEWEST_NAMES = 4;

export function caveatLines(caveats: Caveats): string[] {
  return CAVEAT_HEADINGS.flatMap(([list, heading]) =>
    caveats[list].length === 0 ? [] : [`${heading}:`, ...listLines(caveats[list])]
  );
}

function listLines(rows: CaveatRow[]): string[] {
  const groups = [...groupBy(rows, ({ message }) => message).values()];
  const shown = groups.length > MOST_REASONS ? groups.slice(0, MOST_REASONS - 1) : groups;
  const rest = groups.slice(shown.length).flat();
  const most = Math.max(FEWEST_NAMES, Math.floor(MOST_NAMES / shown.length));
  const isCut = rest.length > 0 || shown.some((group) => namesIn(group).length > most);
  return [
    ...shown.map((group) => `${listOf(namesIn(group), most)}: ${group[0].message}`),
    ...rest.length > 0 ? [`for other reasons, ${listOf(namesIn(rest), most)}`] : [],
    ...isCut ? ["-o json and --html list them all"] : [],
  ].flatMap((sentence) => wrap(sentence, "  ", "    "));
}

/** The first of each kind comes first, so that a list that is cut short still shows every kind. */
function namesIn(rows: CaveatRow[]): string[] {
  const names = new Set(rows.map(({ object }) => asTyped(object)));
  const kinds = [...groupBy(names, (name) => name.split("/")[0]).values()];
  return [...kinds.map(([first]) => first), ...kinds.flatMap((each) => each.slice(1))];
}
