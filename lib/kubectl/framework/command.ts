/** What a command of the shell is, and what it is given. */
import type { ProjectUse } from "../../manifest/own_files.ts";
import type { Client } from "../../api/request.ts";
import type { KubeObject } from "../../api/types.ts";
import type { Colour } from "../../base/colour.ts";
import { PodlabError } from "../../base/errors.ts";
import { escapeForLog } from "../../base/log_text.ts";
import type { BlockedPod } from "../../client/drain.ts";

/** The files that commands see. A front end maps it to a disk, and a lesson to its fences. */
export interface Files {
  /** Throws an InputError when the file cannot be read. */
  read(path: string): string;
  write(path: string, text: string): void;
  /** The names in a folder, or undefined when `path` is no folder. */
  list(path: string): string[] | undefined;
  /** Only a disk has links and devices. Follows links, and throws an InputError when `path` leads nowhere. */
  stat?(path: string): FileFacts;
}

export interface FileFacts {
  /** A pipe, a socket and a device are special. */
  type: "file" | "folder" | "special";
  /** The same for every path that leads there. */
  identity: string;
}

export interface Io {
  /** What a pipe or heredoc feeds the command. */
  stdin?: string;
  /** Where a heredoc's first line stands, so that errors name the script's own line. */
  stdinOrigin?: { file?: string; line: number };
  /** Both take text with its newlines. Only a terminal heeds the colour. */
  out(text: string, colour?: Colour): void;
  err(text: string): void;
  /** Where `out` escapes its text, this does not: it is for commands that are meant for a CI runner. */
  verbatim?(text: string): void;
  /** Empties the screen, where there is one. */
  clear?(): void;
  /** Told when `exit` ends the script, so that a prompt can end too. */
  leave?(): void;
  /** Whether the command ended in `&`. */
  background?: boolean;
  /** Told of the steps of long work. */
  progress?(steps: number): void;
}

/** The same streams, for text that is only to be read: it must not move the cursor or command a CI runner. */
export function escaping(io: Io): Io {
  return {
    ...io,
    verbatim: io.verbatim ?? io.out,
    out: (text, colour) => io.out(escapeForLog(text), colour),
    err: (text) => io.err(escapeForLog(text)),
  };
}

/** What kubectl reads and changes of the shell that runs it. */
export interface Environment {
  files: Files;
  variables: Map<string, string>;
  /** The namespace of commands that name none. */
  namespace: string;
  /** Commands that go on in the background, such as a watch. */
  jobs: { stop(): void }[];
}

/** What Podlab can add, in sentences, when a command is stuck. */
export interface Hints {
  /** `unlimited` says that the drain had no timeout. */
  drain(node: string, blocked: BlockedPod[], unlimited: boolean): string[];
  rollout(workload: KubeObject): string[];
}

/** What the shell gives each command. */
export interface Context {
  session: Environment;
  client: Client;
  /** Decides the names that kubectl makes up. */
  seed: number;
  hints?: Hints;
  io: Io;
}

export interface FlagSpec {
  name: string;
  short?: string;
  /** "list" may be repeated. "optional" takes a value only after `=`, and is otherwise `bare`. */
  type: "boolean" | "string" | "list" | "optional";
  bare?: string;
  /** Its values name files, which a project file gives relative to itself. */
  isPath?: boolean;
  help: string;
}

const flagOf = (type: FlagSpec["type"]) => (name: string, help: string, short?: string): FlagSpec => ({
  name,
  short,
  type,
  help,
});

/** Declares a flag, as in `flag.boolean("watch", "print each change", "w")`. */
export const flag = { boolean: flagOf("boolean"), string: flagOf("string"), list: flagOf("list") };

export interface Flags {
  has(name: string): boolean;
  boolean(name: string, fallback?: boolean): boolean;
  string(name: string): string | undefined;
  /** Throws a UsageError when the value is no whole number. */
  integer(name: string): number | undefined;
  list(name: string): string[];
  /** Set when a project file was read for more of them. */
  project?: ProjectUse;
}

/** One use of a command. */
export interface Call extends Context {
  /** The words that are not flags, after the command's own name and before any `--`. */
  args: string[];
  /** The words after `--`. */
  rest: string[];
  flags: Flags;
  /** From `-n`, or else the session's. */
  namespace: string;
}

/** A verb of `kubectl` or `podlab`. The dispatcher parses its flags, prints its errors and settles after it. */
export interface Command<C extends Call = Call> {
  /** One word, or two as in "create deployment". */
  name: string;
  aliases?: string[];
  summary: string;
  usage: string;
  /** Besides `--namespace` and `--help`, which every command takes. */
  flags: FlagSpec[];
  /** Returns the exit code; none means 0. */
  run(call: C): number | void;
}

/** A command that was used wrongly. kubectl prints it after `error: `. */
export class UsageError extends PodlabError {
  override name = "UsageError";
}
