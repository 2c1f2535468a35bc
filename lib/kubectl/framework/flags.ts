/** Command-line flags, by the rules that kubectl follows. */
import { entry } from "../../base/records.ts";
import { type Flags, type FlagSpec, UsageError } from "./command.ts";

export interface ParsedFlags {
  args: string[];
  /** The words after `--`. */
  rest: string[];
  flags: Flags;
}

const TRUE = /^(1|t|T|true|True|TRUE)$/;
const FALSE = /^(0|f|F|false|False|FALSE)$/;

/** Flags and arguments may mix. `-owide`, `-o=wide`, `-o wide`, `--output=wide` and `-Aowide` all work. */
export function parseFlags(words: string[], specs: FlagSpec[]): ParsedFlags {
  const values = new Map<string, string[]>();
  const args: string[] = [];
  let next = 0;

  const set = (spec: FlagSpec, attached: string | undefined, missing: string): void => {
    const value = attached ?? bareValue(spec) ?? words[next++];
    if (value === undefined) throw new UsageError(`flag needs an argument: ${missing}`);
    if (spec.type === "boolean" && !TRUE.test(value) && !FALSE.test(value)) {
      throw invalid(spec, value, "Bool");
    }
    entry(values, spec.name, (): string[] => []).push(value);
  };
  const readLong = (word: string): void => {
    const [, name, value] = /^--([^=]*)(?:=(.*))?$/s.exec(word)!;
    if (name === "" || name.startsWith("-")) throw new UsageError(`bad flag syntax: ${word}`);
    const spec = specs.find((spec) => spec.name === name.replaceAll("_", "-"));
    if (!spec) throw new UsageError(`unknown flag: --${name}`);
    set(spec, value, word);
  };
  const readShort = (word: string): void => {
    for (let letters = word.slice(1); letters !== ""; letters = letters.slice(1)) {
      const where = `'${letters[0]}' in -${letters}`;
      const spec = specs.find(({ short }) => short === letters[0]);
      if (!spec) throw new UsageError(`unknown shorthand flag: ${where}`);
      if (letters[1] === "=" && letters.length > 2) return set(spec, letters.slice(2), where);
      if (bareValue(spec) === undefined) return set(spec, letters.slice(1) || undefined, where);
      set(spec, undefined, where);
    }
  };

  while (next < words.length) {
    const word = words[next++];
    if (word === "--") break;
    if (word.startsWith("--")) readLong(word);
    else if (word.startsWith("-") && word !== "-") readShort(word);
    else args.push(word);
  }
  return { args, rest: words.slice(next), flags: flagsOf(values, specs) };
}

function bareValue({ type, bare = "" }: FlagSpec): string | undefined {
  return type === "boolean" ? "true" : type === "optional" ? bare : undefined;
}

function invalid({ name, short }: FlagSpec, value: string, type: "Bool" | "Int"): UsageError {
  const [quoted, flag] = [JSON.stringify(value), `${short ? `-${short}, ` : ""}--${name}`];
  return new UsageError(
    `invalid argument ${quoted} for "${flag}" flag: strconv.Parse${type}: parsing ${quoted}: invalid syntax`,
  );
}

function flagsOf(values: Map<string, string[]>, specs: FlagSpec[]): Flags {
  const last = (name: string): string | undefined => values.get(name)?.at(-1);
  return {
    has: (name) => values.has(name),
    boolean: (name, fallback = false) => values.has(name) ? TRUE.test(last(name)!) : fallback,
    string: last,
    list: (name) => values.get(name) ?? [],
    integer(name: string): number | undefined {
      const value = last(name);
      if (value === undefined) return undefined;
      if (!/^[-+]?\d+$/.test(value)) throw invalid(specs.find((spec) => spec.name === name)!, value, "Int");
      return Number(value);
    },
  };
}
