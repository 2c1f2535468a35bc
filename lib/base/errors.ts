/** The errors that Podlab expects. Anything else that is thrown is a bug. */

/** The base of every error that is the input's fault, and so is shown with no stack trace. */
export class PodlabError extends Error {
  /** The class's name. */
  override name = "PodlabError";
}

/** Where something stands in a user's file. Lines count from 1. */
export interface Position {
  /** The path, as the user gave it. */
  file?: string;
  /** Counted from 1. */
  line?: number;
}

/** Text that cannot be read: a manifest, a quantity, a selector, a script. */
export class InputError extends PodlabError {
  /** The class's name. */
  override name = "InputError";
  /** The file that holds the fault, when known. */
  readonly file?: string;
  /** The line of the fault, when known. */
  readonly line?: number;
  /** What is wrong, without the position. */
  readonly detail: string;

  /** The message is `detail`, after the position if there is one. */
  constructor(detail: string, position: Position = {}) {
    const where = formatPosition(position);
    super(where ? `${where}: ${detail}` : detail);
    this.detail = detail;
    this.file = position.file;
    this.line = position.line;
  }
}

/** What `read` gives, or the InputError that it throws. */
export function orFault<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

const MOST_ERRORS_JOINED = 100;

/** Throws the first error, if there is one, with each of the others on a line below it. */
export function throwAll([first, ...others]: InputError[]): void {
  if (first === undefined) return;
  const more = others.length - MOST_ERRORS_JOINED;
  const lines = others.slice(0, MOST_ERRORS_JOINED).map(({ message }) => message);
  throw new InputError([first.detail, ...lines, ...more > 0 ? [`and ${more} more`] : []].join("\n"), first);
}

export function formatPosition({ file, line }: Position): string {
  if (line === undefined) return file ?? "";
  return file === undefined ? `line ${line}` : `${file}:${line}`;
}
