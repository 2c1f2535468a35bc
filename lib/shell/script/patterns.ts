/** Patterns with `*`, `?` and `[...]`, for file names and for `${name#pattern}`. */
import { withCommas } from "../../base/text.ts";
import { type Files, UsageError } from "../../kubectl/framework/command.ts";
import { MAX_FOLDER_ENTRIES } from "../../manifest/limits.ts";

/** Quoted text stands for itself. */
export function quotePattern(text: string): string {
  return text.replace(/[\\*?[]/g, "\\$&");
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

function patternToRegExp(pattern: string): RegExp {
  const stretches = [""];
  for (const [token] of pattern.matchAll(/\*+|\[[!^]?[^\]]+\]|\\?./gs)) {
    if (token.startsWith("*")) stretches.push("");
    else stretches[stretches.length - 1] += oneCharacter(token);
  }
  const [first, ...others] = stretches;
  // Between two stars, the earliest match is as good as any. A lookahead keeps to it, so nothing backtracks.
  const rest = others.map((stretch, i) =>
    i === others.length - 1 ? `.*${stretch}` : `(?=(.*?${stretch}))\\${i + 1}`
  );
  return new RegExp(`^${first}${rest.join("")}$`, "s");
}

function oneCharacter(token: string): string {
  if (token === "?") return ".";
  if (token.length <= 2) return escapeRegExp(token.at(-1)!);
  const [, negated, members] = /^\[([!^]?)(.+)\]$/s.exec(token)!;
  const ordered = members.replace(/(.)-(.)/gs, (range, low, high) => low <= high ? range : "");
  return `[${negated && "^"}${escapeRegExp(ordered)}]`;
}

/** The paths that match, in order. */
export function matchFiles(files: Files, pattern: string): string[] {
  let prefixes = [""];
  let count = 0;
  for (const segment of pattern.split("/")) {
    const wanted = patternToRegExp(segment);
    prefixes = prefixes.flatMap((prefix) => {
      const names = /^\.{0,2}$/.test(segment)
        ? [segment]
        : (files.list(prefix || ".") ?? []).filter((name) =>
          wanted.test(name) && (name[0] !== "." || segment[0] === ".")
        );
      if ((count += names.length) > MAX_FOLDER_ENTRIES) {
        throw new UsageError(
          `a pattern leads to more than ${withCommas(MAX_FOLDER_ENTRIES)} files and folders`,
        );
      }
      return names.sort().map((name) => `${prefix}${name}/`);
    });
  }
  return prefixes.map((prefix) => prefix.slice(0, -1));
}

/** `${value#pattern}`, and likewise `##`, `%` and `%%`. */
export function removeAffix(value: string, operator: string, pattern: string): string {
  const wanted = patternToRegExp(pattern);
  for (let step = 0; step <= value.length; step++) {
    const length = operator.length === 2 ? value.length - step : step;
    const at = operator[0] === "#" ? length : value.length - length;
    const [head, tail] = [value.slice(0, at), value.slice(at)];
    if (wanted.test(operator[0] === "#" ? head : tail)) return operator[0] === "#" ? tail : head;
  }
  return value;
}
