/** A small sed: `s///`, `p`, `d` and `q`, with an address or a range. */
import { UsageError } from "../../kubectl/framework/command.ts";
import type { Shell } from "../programs.ts";
import { parseOptions, readEach, splitLines } from "./builtin.ts";
import { unescape } from "../../manifest/script/escapes.ts";
import { compile, type Dialect, translate } from "./regex.ts";

/** A line's number, the last line, or a pattern. */
type Address = number | "$" | RegExp;

interface Instruction {
  from?: Address;
  to?: Address;
  negated: boolean;
  action: string;
  /** Undefined when nothing matched. */
  substitute?(text: string): string | undefined;
  prints: boolean;
  inRange: boolean;
}

const ADDRESS = String.raw`\d+|\$|/(?:\\.|[^\\/])+/`;
const INSTRUCTION = String.raw`[\s;]*(?:(?<from>${ADDRESS})(?:,(?<to>${ADDRESS}))?)?\s*(?<not>!?)` +
  String
    .raw`(?:(?<action>[pdq])|s(?<mark>[^\\\n])(?<pattern>(?:\\.|\[[^\]\n]*\]|(?!\k<mark>)[^\\[])+)\k<mark>` +
  String.raw`(?<replacement>(?:\\.|(?!\k<mark>)[^\\])*)\k<mark>(?<flags>[giIp\d]*))[ \t]*(?:[;\n]\s*|$)`;

export function sed(words: string[], shell: Shell): void {
  const { args, flags } = parseOptions(
    words,
    "n/quiet E/regexp-extended r i/in-place u/unbuffered e/expression:",
  );
  const scripts = flags.has("expression") ? flags.list("expression") : args.splice(0, 1);
  if (scripts.length === 0) throw new UsageError("usage: sed [-nEi] SCRIPT [FILE]...");
  const dialect = flags.boolean("regexp-extended") || flags.boolean("r") ? "extended" : "basic";
  const apply = (text: string): string =>
    shell.session.limitMatching(
      text.length,
      () => edit(text, parseScript(scripts.join("\n"), dialect), flags.boolean("quiet")),
    );
  const inputs = readEach(shell, args);
  if (!flags.boolean("in-place")) return shell.out(apply(inputs.map(({ text }) => text).join("")));
  if (args.length === 0) throw new UsageError("no input files");
  for (const { path, text } of inputs) shell.session.files.write(path, apply(text));
}

function parseScript(script: string, dialect: Dialect): Instruction[] {
  const matches = [...script.matchAll(new RegExp(INSTRUCTION, "gsy"))];
  if (matches.map(([text]) => text).join("") !== script) {
    throw new UsageError("this script is not supported: Podlab's sed has s///, p, d and q");
  }
  const address = (text?: string): Address | undefined => {
    if (text === undefined || text === "$") return text;
    return text.startsWith("/") ? compile(translate(text.slice(1, -1), dialect), "s") : Number(text);
  };
  return matches.map(({ groups }) => {
    const { from, to, not, action = "s", pattern, replacement, flags = "" } = groups!;
    return {
      from: address(from),
      to: address(to),
      negated: not === "!",
      action,
      substitute: action === "s" ? substitution(translate(pattern, dialect), replacement, flags) : undefined,
      prints: action === "p" || flags.includes("p"),
      inRange: false,
    };
  });
}

function substitution(
  source: string,
  replacement: string,
  flags: string,
): (text: string) => string | undefined {
  const pattern = compile(source, /i/i.test(flags) ? "gsi" : "gs");
  const first = Number(/\d+/.exec(flags)?.[0] ?? 1);
  if (/\\[ULEul]/.test(replacement)) throw new UsageError("changing case is not supported");
  const fill = (match: RegExpExecArray): string =>
    replacement.replace(/&|\\./gs, (token) => {
      if (token === "&" || /\d/.test(token)) return match[Number(token[1] ?? 0)] ?? "";
      return /[nt]/.test(token) ? unescape(token, "echo") : token[1];
    });
  return (text) => {
    // An empty match just after another does not count.
    const matches = [...text.matchAll(pattern)].filter((match, index, all) =>
      match[0] !== "" || index === 0 || all[index - 1].index + all[index - 1][0].length < match.index
    ).slice(first - 1, flags.includes("g") ? undefined : first);
    if (matches.length === 0) return undefined;
    return matches.reduceRight(
      (edited, match) =>
        edited.slice(0, match.index) + fill(match) + edited.slice(match.index + match[0].length),
      text,
    );
  };
}

function selects(instruction: Instruction, line: string, number: number, isLast: boolean): boolean {
  const { from, to, inRange } = instruction;
  const isAt = (address: Address): boolean =>
    address instanceof RegExp ? address.test(line) : address === "$" ? isLast : address === number;
  if (from === undefined) return true;
  if (!inRange && !isAt(from)) return false;
  instruction.inRange = to !== undefined && (typeof to === "number" ? number < to : !(inRange && isAt(to)));
  return true;
}

function edit(text: string, instructions: Instruction[], quiet: boolean): string {
  const lines = splitLines(text);
  let output = "";
  for (let [index, line] of lines.entries()) {
    const isLast = index === lines.length - 1;
    const newline = isLast && !text.endsWith("\n") ? "" : "\n";
    let ending;
    for (const instruction of instructions) {
      if (selects(instruction, line, index + 1, isLast) === instruction.negated) continue;
      const edited = instruction.substitute ? instruction.substitute(line) : line;
      if (edited === undefined) continue;
      line = edited;
      if (instruction.prints) output += line + (quiet ? newline : "\n");
      if ((ending = /[dq]/.exec(instruction.action)?.[0])) break;
    }
    if (!quiet && ending !== "d") output += line + newline;
    if (ending === "q") break;
  }
  return output;
}
