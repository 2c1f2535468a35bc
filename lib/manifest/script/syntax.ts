/** A parsed script. */

/** Quoted parts are neither split into fields nor taken as patterns. */
export type WordPart =
  & { quoted: boolean }
  & (
    | { type: "text"; text: string }
    | { type: "variable"; name: string; operator?: string; operand?: Word }
    | { type: "command"; body: Script }
    | { type: "arithmetic"; expression: Word }
  );

export type Word = WordPart[];

export interface Redirect {
  /** 0, 1 or 2. */
  stream: number;
  operator: "<" | "<<" | "<<<" | ">" | ">>" | ">&";
  /** A file, a stream's number, or a heredoc's body. */
  target: Word;
  line: number;
}

export interface SimpleCommand {
  type: "simple";
  assignments: { name: string; value: Word }[];
  words: Word[];
}

export type CompoundCommand =
  | { type: "for"; name: string; words: Word[]; body: Script }
  | { type: "while"; until: boolean; condition: Script; body: Script }
  | { type: "if"; branches: { condition: Script; body: Script }[]; otherwise: Script }
  | { type: "group"; subshell: boolean; body: Script };

export type Stage = (SimpleCommand | CompoundCommand) & { redirects: Redirect[]; line: number };

export interface Pipeline {
  /** What joins it to the pipeline before. */
  after?: "&&" | "||";
  negated: boolean;
  stages: Stage[];
}

export interface Statement {
  pipelines: Pipeline[];
  background: boolean;
}

export type Script = Statement[];
