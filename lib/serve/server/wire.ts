/** What Podlab adds to the Kubernetes API: its own paths, and how a `podlab` command travels. */
import type { Colour } from "../../base/colour.ts";

export const PICTURE_PATH = "/podlab/v1/map";
export const COMMAND_PATH = "/podlab/v1/command";
export const MAX_COMMAND_BYTES = 3 << 20;

export interface SentCommand {
  name: string;
  words: string[];
  /** For a command that names none. */
  namespace: string;
  /** By path, what the client read, or why it could not. */
  files: Record<string, { text?: string; error?: string }>;
  stdin?: string;
}

export interface Output {
  stream: "out" | "err";
  text: string;
  colour?: Colour;
}

export interface SentResult {
  output: Output[];
  code: number;
}
