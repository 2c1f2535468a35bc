/** grep. */
import { type Flags, UsageError } from "../../kubectl/framework/command.ts";
import type { Shell } from "../programs.ts";
import { parseOptions, readEach, splitLines, wholeNumber, writeLines } from "./builtin.ts";
import { compile, KEEP, translate } from "./regex.ts";

const OPTIONS =
  "E/extended-regexp F/fixed-strings P/perl-regexp i/ignore-case v/invert-match w/word-regexp " +
  "x/line-regexp c/count n/line-number o/only-matching q/quiet h/no-filename e/regexp: m/max-count: " +
  "a/text A/after-context: B/before-context: C/context:";

const DIALECTS = { "fixed-strings": "fixed", "perl-regexp": "perl", "extended-regexp": "extended" } as const;

export function grep(words: string[], shell: Shell): number {
  const meant = words.filter((word) => !/^--(colou?r(=never|=auto)?|line-buffered)$/.test(word));
  const { args, flags } = parseOptions(meant, OPTIONS);
  const patterns = flags.has("regexp") ? flags.list("regexp") : args.splice(0, 1);
  if (patterns.length === 0) throw new UsageError("usage: grep [OPTION]... PATTERN [FILE]...");
  const wanted = matcher(patterns.flatMap((pattern) => pattern.split("\n")), flags);
  const limit = flags.has("max-count") ? wholeNumber(flags.string("max-count")!) : Infinity;
  let status = 1;
  for (const { path, text } of readEach(shell, args)) {
    const lines = splitLines(text);
    const limited = <T>(match: () => T): T => shell.session.limitMatching(text.length, match);
    const isHit = (index: number): boolean =>
      lines[index].search(wanted) >= 0 !== flags.boolean("invert-match");
    const hits = limited(() => [...lines.keys()].filter(isHit)).slice(0, limit);
    if (hits.length > 0) status = 0;
    if (flags.boolean("quiet")) continue;
    const labels = args.length > 1 && !flags.boolean("no-filename") ? [path] : [];
    const count = [...labels, hits.length].join(":");
    writeLines(
      shell,
      flags.boolean("count") ? [count] : limited(() => show(lines, hits, labels, wanted, flags)),
    );
  }
  return status;
}

function matcher(patterns: string[], flags: Flags): RegExp {
  const dialect = Object.entries(DIALECTS).find(([flag]) => flags.boolean(flag))?.[1] ?? "basic";
  if (dialect === "perl" && patterns.some((pattern) => pattern.includes("\\K") && /\\[1-9]/.test(pattern))) {
    throw new UsageError("\\K is not supported beside a back-reference: use a lookbehind");
  }
  const any = `(?:${patterns.map((pattern) => translate(pattern, dialect)).join("|")})`;
  const source = flags.boolean("line-regexp")
    ? `^${any}$`
    : flags.boolean("word-regexp")
    ? `(?<!\\w)${any}(?!\\w)`
    : any;
  return compile(source, flags.boolean("ignore-case") ? "dgsi" : "dgs");
}

/** What comes before a `\K` is matched, and not shown. */
function keptPart(match: RegExpExecArray): string {
  const start = match.indices?.groups?.[KEEP]?.[0] ?? match.index;
  return match[0].slice(start - match.index);
}

function show(lines: string[], hits: number[], labels: string[], wanted: RegExp, flags: Flags): string[] {
  const format = (index: number, separator: string, text: string): string =>
    [...labels, ...flags.boolean("line-number") ? [index + 1] : [], text].join(separator);
  if (flags.boolean("only-matching")) {
    return hits.flatMap((hit) =>
      [...lines[hit].matchAll(wanted)].map(keptPart).filter(Boolean).map((text) => format(hit, ":", text))
    );
  }
  const context = ["before-context", "after-context"].map((name) =>
    flags.string(name) ?? flags.string("context")
  );
  const [before, after] = context.map((count) => wholeNumber(count ?? "0"));
  const [shown, isHit] = [[] as string[], new Set(hits)];
  let next = 0;
  for (const hit of hits) {
    if (hit - before > next && shown.length > 0 && context.some(Boolean)) shown.push("--");
    for (next = Math.max(next, hit - before); next <= hit + after && next < lines.length; next++) {
      shown.push(format(next, isHit.has(next) ? ":" : "-", lines[next]));
    }
  }
  return shown;
}
