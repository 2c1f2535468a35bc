/** What a page asks of the engine in its worker, and what it gets back. */
import type { Content } from "../lesson/lesson.ts";

/** The name that commands know the playground's manifests by. */
export const PLAYGROUND_FILE = "manifests.yaml";

/** The playground's words and class for each exit code of a check. */
export const VERDICTS = [
  { words: "The check passes", style: "good" },
  { words: "Something does not run", style: "bad" },
  { words: "The input has a fault", style: "bad" },
];

/** A lesson's file or `cluster:` directive. */
export type Setup = Extract<Content, { type: "file" | "cluster" }>;

/** Changes the session. The same actions in the same order always make the same session. */
export type Action =
  | Setup
  | { type: "command"; text: string }
  | { type: "check"; manifests: string; nodes?: string; zones?: number };

export interface Outcome {
  /** Both streams together. */
  output: string;
  code: number;
  /** Set when `clear` ran: the log is to be emptied before `output` is shown. */
  clears?: true;
}

export interface View {
  /** How long the cluster has run, as kubectl shows an age. */
  age: string;
  /** Its nodes and pods, counted in a line. */
  summary: string;
  /** SVG. */
  map: string;
  /** SVG, for each autoscaler that has made a decision. */
  curves: string[];
}

/** How a page's session starts. The build runs it, and writes this into the page. */
export interface Opening {
  actions: Action[];
  /** The cluster after them: with one node to a row, with two, and so on. */
  views: View[];
}

export interface Engine {
  /** Does nothing, so its answer says that the engine has loaded and caught up. */
  ready(): void;
  act(action: Action): Outcome;
  /** `columns` is how many nodes fit side by side. */
  view(columns: number): View;
  /** `pod` is namespace/name. */
  why(pod: string): string;
  /** The words that the line's last could become. */
  complete(line: string): string[];
}

/** A worker's first message. */
export const LOADED = "loaded";

export interface Question {
  id: number;
  method: keyof Engine;
  args: unknown[];
}

export type Answer = { id: number; result: unknown } | { id: number; failure: string };
