/** What a page asks of the engine in its worker, and what it gets back. */
import type { Content } from "../lesson/lesson.ts";
import type { Judgement } from "../shell/programs.ts";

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

/** The same actions in the same order always make the same session, and have the same outcomes. */
export type Action =
  | Setup
  | { type: "command"; text: string }
  | Check
  /** Its output is SVG. */
  | { type: "picture"; command: string }
  /** Takes the session as the start of the challenge of the lesson with this file. */
  | { type: "challenge"; lesson: string };

export interface Check {
  type: "check";
  manifests: string;
  nodes?: string;
  zones?: number;
}

export interface Outcome {
  /** Both streams together. */
  output: string;
  code: number;
  /** Set when `clear` ran: the log is to be emptied before `output` is shown. */
  clears?: true;
  /** The picture in `output`, drawn for a phone. */
  narrow?: string;
  findings?: LineFinding[];
  /** Set when `podlab solved` ran. It has the hints that were asked for so far. */
  judgement?: Judgement & { hints: string[] };
}

export interface LineFinding {
  file: string;
  line: number;
  severity: "error" | "warning" | "info";
  message: string;
}

/** A line of the log. */
export interface Entry {
  action: Action;
  /** Which of its lesson's parts it performs. What the reader typed has none. */
  part?: number;
  /** The editor whose text it hands to the engine. */
  field?: string;
  /** Missing until the engine has done it. */
  outcome?: Outcome;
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
  /** What the page's work is saved under. */
  name: string;
  /** A lesson's files, clusters, commands and pictures, in order. */
  parts: Entry[];
  log: Entry[];
  /** The cluster after the log: with one node to a row, with two, and so on. */
  views: View[];
}

export interface Engine {
  /** Forgets every action. */
  restart(): void;
  /** Must come before that lesson's challenge. */
  loadGoal(lesson: string): Promise<void>;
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

/** Sent now and then during long work. */
export interface Progress {
  /** How many steps the model has taken for the action in hand. */
  steps: number;
}

export type Answer = { id: number; result: unknown } | { id: number; failure: string };
