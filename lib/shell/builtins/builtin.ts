/** What a built-in command is, and what the text tools share. */
import { type FlagSpec, UsageError } from "../../kubectl/framework/command.ts";
import { type ParsedFlags, parseFlags } from "../../kubectl/framework/flags.ts";
import type { Shell } from "../programs.ts";

/** `spec` lists flags as "v/invert-match e/regexp:", where a colon marks one that takes a value. */
export function parseOptions(words: string[], spec: string): ParsedFlags {
  const specs = spec.split(" ").filter(Boolean).map((entry): FlagSpec => {
    const [short, name = short] = entry.replace(":", "").split("/");
    return { name, short, type: entry.endsWith(":") ? "list" : "boolean", help: "" };
  });
  try {
    const parsed = parseFlags(words, specs);
    return { ...parsed, args: [...parsed.args, ...parsed.rest] };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const supported = specs.map(({ short }) => `-${short}`).join(" ") || "no flags";
    throw new UsageError(`${error.message} (Podlab supports ${supported})`);
  }
}

/** Uses up standard input. */
export function takeInput({ input }: Shell): string {
  const text = input.text ?? "";
  input.text &&= "";
  return text;
}

/** The text of each file, or of standard input when none is named. */
export function readEach(shell: Shell, paths: string[]): { path: string; text: string }[] {
  return (paths.length > 0 ? paths : ["-"]).map((path) => ({
    path,
    text: path === "-" ? takeInput(shell) : path === "/dev/null" ? "" : shell.session.files.read(path),
  }));
}

export function splitLines(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function readLines(shell: Shell, paths: string[]): string[] {
  return readEach(shell, paths).flatMap(({ text }) => splitLines(text));
}

export function writeLines({ out }: Shell, lines: string[]): void {
  if (lines.length > 0) out(lines.join("\n") + "\n");
}

export function wholeNumber(text: string): number {
  if (!/^\s*[-+]?\d+\s*$/.test(text)) throw new UsageError(`${JSON.stringify(text)} is not a whole number`);
  return Number(text);
}
