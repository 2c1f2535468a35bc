/** A parsed lesson. Lines count from 1. */
import type { Goal } from "./challenge.ts";

export interface Lesson {
  file: string;
  text: string;
  /** The first heading. */
  title: string;
  blocks: Block[];
  /** What its challenge asks for. `withGoal` in lessons/challenges/index.ts adds it. */
  goal?: Goal;
}

export type Block =
  & {
    line: number;
    /** As written, with any fence marks. */
    markdown: string;
    /** Whether it stands inside `<details>`, as a challenge's solution does. */
    folded: boolean;
    /** The task runs from the heading `## Challenge` to the fold that holds the solution. */
    challenge?: "task" | "solution";
  }
  & Content;

export type Content =
  | { type: "prose" }
  | { type: "file"; name: string; text: string }
  | { type: "excerpt"; path: string; text: string }
  | { type: "cluster"; nodes?: string; seed?: number; metrics?: "none"; scheduler?: string }
  /** Marks its scene as one that lessons/experiments.md links to. */
  | { type: "experiments"; ids: string[] }
  | Picture
  | Transcript;

/** An image of the lesson's cluster as it stands at this point. */
export interface Picture {
  type: "picture";
  /** The image's alternative text, which says what to see in it. */
  caption: string;
  /** From the lesson's folder, as in `pictures/08-taint.svg`. */
  path: string;
  /** What draws it when `-o svg` is added, as in `podlab map`. */
  command: string;
}

export interface Transcript {
  type: "console";
  commands: LessonCommand[];
  expectations: Expectation[];
  /** What a control plane alone lacks to replay it: a real kubelet, or minutes of real time. */
  needs?: Need;
  /** What stands before each of its lines, as in a list item. */
  indent: string;
}

export type Need = "kubelet" | "time";

export interface LessonCommand {
  /** Without the prompt. It may have many lines. */
  text: string;
  line: number;
  /** The output that the lesson shows, line by line. */
  output: string[];
  outputLine: number;
}

export interface Expectation {
  /** As written, for messages. */
  directive: string;
  line: number;
  holds(output: string): boolean;
}
