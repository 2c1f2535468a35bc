/** A stretch of a user's file that knows where it stands. */
import { InputError } from "../base/errors.ts";

export interface Source {
  text: string;
  file?: string;
  /** The line that `text` starts on. */
  line: number;
}

export function countLines(text: string, from = 0, to = text.length): number {
  const stretch = text.slice(from, to);
  let count = 0;
  for (let at = stretch.indexOf("\n"); at >= 0; at = stretch.indexOf("\n", at + 1)) count++;
  return count;
}

export function lineAt(source: Source, offset: number): number {
  return source.line + countLines(source.text, 0, offset);
}

export function errorAt(source: Source, offset: number, detail: string): InputError {
  return new InputError(detail, { file: source.file, line: lineAt(source, offset) });
}

export type Span = [start: number, end: number];

/** Cuts out stretches that are given in order, counting each line once. */
export function cut({ text, file, line }: Source, spans: Span[]): Source[] {
  let counted = 0;
  return spans.map(([start, end]) => {
    line += countLines(text, counted, start);
    counted = start;
    return { text: text.slice(start, end), file, line };
  });
}
