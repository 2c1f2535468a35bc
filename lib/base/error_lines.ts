/** Errors of several lines. */
import { InputError, type Position } from "./errors.ts";
import { oneLine } from "./log_text.ts";

/** An error whose line breaks are all Podlab's own. */
export class InputErrorInLines extends InputError {
  constructor(lines: string[], { file, line }: Position = {}) {
    super(lines.map(oneLine).join("\n"), { file: file && oneLine(file), line });
  }
}

/** The message, in which nothing that came from the input starts a line. */
export function errorLines(error: Error): string[] {
  return error instanceof InputErrorInLines ? error.message.split("\n") : [oneLine(error.message)];
}

const MOST_ERRORS_JOINED = 100;

/** Throws the first error, if there is one, with each of the others on a line below it. */
export function throwAll([first, ...others]: InputError[]): void {
  if (first === undefined) return;
  const more = others.length - MOST_ERRORS_JOINED;
  const lines = others.slice(0, MOST_ERRORS_JOINED).map(({ message }) => message);
  throw new InputErrorInLines([first.detail, ...lines, ...more > 0 ? [`and ${more} more`] : []], first);
}
