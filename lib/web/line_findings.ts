/** What an editor can mark on its lines. */
import type { CheckReport } from "../advice/check.ts";
import type { LineFinding } from "./protocol.ts";

const MOST_FINDINGS = 200;
const PLACED =
  /^[ \t]*(?:podlab: )?(?:(error|warning|note):? +)?([\w./-]+\.\w+):(\d+)(?::\d+)?: +(?:(error|warning|note): +)?(.+)/gim;

export function findingsOf({ findings, setbacks }: CheckReport): LineFinding[] {
  return [...findings, ...setbacks.flatMap((setback) => setback.findings)]
    .flatMap(({ file, line, severity, object, message, hint }): LineFinding[] =>
      file === undefined || line === undefined ? [] : [{
        file,
        line,
        severity: severityOf(severity),
        message: `${object && `${object}: `}${message}${hint ? ` (${hint})` : ""}`,
      }]
    ).slice(0, MOST_FINDINGS);
}

/** A script gives only text, so this reads its `FILE:LINE: message` lines, as an editor reads a compiler's. */
export function findingsIn(output: string): LineFinding[] {
  return [...output.matchAll(PLACED)].slice(0, MOST_FINDINGS).map((
    [, before, file, line, after, message],
  ) => ({
    file,
    line: Number(line),
    severity: severityOf((before ?? after ?? "error").toLowerCase()),
    message,
  }));
}

function severityOf(word: string): LineFinding["severity"] {
  return word === "error" || word === "warning" ? word : "info";
}
