/** POSIX regular expressions, as grep and sed take them. */
import { UsageError } from "../../kubectl/framework/command.ts";
import { escapeRegExp } from "../script/patterns.ts";

export type Dialect = "basic" | "extended" | "fixed" | "perl";

/** The members of each `[:class:]`, as ranges. */
const CLASSES = new Map(Object.entries({
  alnum: "0-9A-Za-z",
  alpha: "A-Za-z",
  blank: "\t ",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: "\t-\r ",
  xdigit: "0-9A-Fa-f",
}));

export function expandClasses(text: string): string {
  return text.replace(/\[:(\w+):\]/g, (whole, name: string) => {
    const members = CLASSES.get(name);
    if (members === undefined) throw new UsageError(`invalid character class ${whole}`);
    return members;
  });
}

/** The empty group that stands where a Perl expression has `\K`. */
export const KEEP = "keepFromHere";

/** The source of the same expression in JavaScript. */
export function translate(pattern: string, dialect: Dialect): string {
  if (dialect === "perl") {
    return pattern.replace(/\\./gs, (token) => token === "\\K" ? `(?<${KEEP}>)` : token);
  }
  if (dialect === "fixed") return escapeRegExp(pattern);
  const tokens = pattern.match(/\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\?./gs) ?? [];
  return tokens.map((token, index) => {
    if (token.length > 2) return `[${expandClasses(token.slice(1, -1)).replace(/[\\\]]/g, "\\$&")}]`;
    if (token === "\\<" || token === "\\>") return token === "\\<" ? "\\b(?=\\w)" : "\\b(?<=\\w)";
    if (/^\\[^\W\dbBsSwWnt]$/.test(token)) return token[1];
    return dialect === "basic" ? basicToken(token, tokens[index - 1], tokens[index + 1]) : token;
  }).join("");
}

/** In a basic expression a backslash makes an operator, and an anchor out of place is ordinary. */
function basicToken(token: string, before = "\\(", after = "\\)"): string {
  if (/^\\?[+?(){}|]$/.test(token)) return token.length === 2 ? token[1] : `\\${token}`;
  const isFirst = before === "\\(" || before === "\\|";
  const isLast = after === "\\)" || after === "\\|";
  const isOrdinary = token === "^"
    ? !isFirst
    : token === "$"
    ? !isLast
    : token === "*" && (isFirst || before === "^");
  return isOrdinary ? `\\${token}` : token;
}

export function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    throw new UsageError("invalid regular expression");
  }
}
