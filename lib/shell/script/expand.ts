/** Turns words into text: variables, substitutions, field splitting and file names. */
import { InputError } from "../../base/errors.ts";
import { MAX_TEXT_LENGTH } from "../../manifest/limits.ts";
import type { Session } from "../programs.ts";
import { calculate } from "./arithmetic.ts";
import { expandBraces } from "./braces.ts";
import { matchFiles, quotePattern, removeAffix } from "./patterns.ts";
import { Exit, hasOption } from "./state.ts";
import type { Script, Word, WordPart } from "../../manifest/script/syntax.ts";

export interface Scope {
  session: Session;
  /** Runs `$(...)`, and gives its output. */
  capture(body: Script): string;
}

/** A script is run with no arguments. */
const SPECIAL_DEFAULTS = new Map([["?", "0"], ["#", "0"], ["0", "podlab"], ["$", "1"], ["@", ""], ["*", ""]]);

export function append(text: string, more: string): string {
  if (text.length + more.length <= MAX_TEXT_LENGTH) return text + more;
  throw new InputError(`the text is longer than ${MAX_TEXT_LENGTH >> 20} MiB`);
}

/** One string, as for an assignment or a heredoc. */
export function expandText(scope: Scope, word: Word): string {
  return word.reduce((text, part) => append(text, expandPart(scope, part)), "");
}

/** Any number of arguments. */
export function expandWords(scope: Scope, words: Word[]): string[] {
  return words.flatMap(expandBraces).flatMap((word) => splitFields(scope, word)).flatMap((pieces) => {
    const isPattern = pieces.some(({ text, quoted }) => !quoted && /[*?[]/.test(text));
    const paths = isPattern ? matchFiles(scope.session.files, patternOf(pieces)) : [];
    return paths.length > 0 ? paths : [pieces.reduce((all, { text }) => append(all, text), "")];
  });
}

interface Piece {
  text: string;
  quoted: boolean;
}

function patternOf(pieces: Piece[]): string {
  return pieces.map(({ text, quoted }) => quoted ? quotePattern(text) : text).join("");
}

/** Only what an unquoted expansion gives is split. */
function splitFields(scope: Scope, word: Word): Piece[][] {
  const fields: Piece[][] = [[]];
  for (const part of word) {
    const [whole, { quoted }] = [expandPart(scope, part), part];
    const texts = quoted || part.type === "text" ? [whole] : whole.split(separatorOf(scope.session));
    texts.forEach((text, index) => {
      if (index > 0) fields.push([]);
      if (quoted || text !== "") fields.at(-1)!.push({ text, quoted });
    });
  }
  return fields.filter((pieces) => pieces.length > 0);
}

/** What IFS splits at: a run of its blanks, or one of its other characters. */
export function separatorOf({ variables }: Session): RegExp {
  const characters = variables.get("IFS") ?? " \t\n";
  const blanks = characters.replace(/\S/g, "");
  const others = characters.replace(/\s/g, "").replace(/\W/g, "\\$&");
  return new RegExp(`[${blanks}]*[${others}][${blanks}]*|[${blanks}]+`);
}

function expandPart(scope: Scope, part: WordPart): string {
  switch (part.type) {
    case "text":
      return part.text;
    case "command":
      return scope.capture(part.body).replace(/(?<!\n)\n+$/, "");
    case "arithmetic":
      return String(calculate(expandText(scope, part.expression), scope.session.variables));
    case "variable":
      return expandVariable(scope, part.name, part.operator, part.operand);
  }
}

function expandVariable(scope: Scope, name: string, operator = "", operand: Word = []): string {
  const { session } = scope;
  const value = session.variables.get(name) ?? SPECIAL_DEFAULTS.get(name);
  const isMissing = value === undefined || (value === "" && operator.startsWith(":"));
  switch (operator.replace(":", "")) {
    case "-":
      return isMissing ? expandText(scope, operand) : value;
    case "+":
      return isMissing ? "" : expandText(scope, operand);
    case "=":
      if (isMissing) session.variables.set(name, expandText(scope, operand));
      return session.variables.get(name) ?? "";
    case "?":
      if (isMissing) {
        throw new Exit(1, `${name}: ${expandText(scope, operand) || "parameter null or not set"}`);
      }
      return value;
  }
  if (value === undefined && hasOption(session, "nounset")) throw new Exit(1, `${name}: unbound variable`);
  if (operator === "length") return String([...value ?? ""].length);
  if (operator === "") return value ?? "";
  const pattern = patternOf(operand.map((part) => ({ text: expandPart(scope, part), quoted: part.quoted })));
  return removeAffix(value ?? "", operator, pattern);
}
