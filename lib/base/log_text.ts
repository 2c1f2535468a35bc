/** Keeps text that came from the input from forging lines or commands in a log. */
import { escapeControls, unicodeEscape } from "./text.ts";

/** For text that is one line, whatever its parts hold. */
export function oneLine(text: string): string {
  return escapeControls(text).replaceAll("\n", "\\n");
}

/**
 * The second sign of what a CI runner obeys in a log: `::` at the start of a line, even after blanks, and
 * `##[`, `##vso[` or `##teamcity[` anywhere.
 */
const COMMAND_SIGNS = /:(?<=^[\t\p{Zs}\p{Cf}]*::)|#(?<=##)(?=\w*\[)/gmu;

/** Makes text safe for a terminal and for a CI log. JSON keeps its value, and so does XML if `spell` gives entities. */
export function escapeForLog(text: string, spell = unicodeEscape): string {
  const shown = escapeControls(text);
  return shown.includes("::") || shown.includes("##") ? shown.replace(COMMAND_SIGNS, spell) : shown;
}
