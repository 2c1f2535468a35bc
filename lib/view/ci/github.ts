/** `-o github`: workflow commands, which GitHub Actions shows as annotations. */
import { FINDING_RULES } from "../../advice/finding_rules.ts";
import { escapeForLog, oneLine } from "../../base/log_text.ts";
import { type Digest, type Entry, fullText, levelOf, printable } from "./digest.ts";
import { isFile } from "./paths.ts";

const COMMANDS = { error: "error", warning: "warning", note: "notice" };

export function github({ entries, headline }: Digest): string {
  return `${[...entries.map(annotation), escapeForLog(oneLine(headline))].join("\n")}\n`;
}

function annotation(entry: Entry): string {
  const { file, line, rule } = entry;
  const properties = Object.entries({ ...isFile(file) && { file, line }, title: FINDING_RULES[rule] })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${encode(String(value), /[%\n:,]/g)}`);
  return `::${COMMANDS[levelOf(entry)]} ${properties.join(",")}::${encode(fullText(entry), /[%\n]/g)}`;
}

function encode(text: string, signs: RegExp): string {
  return escapeForLog(printable(text).replace(signs, encodeURIComponent));
}
