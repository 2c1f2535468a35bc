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

export function formatPosition({ file, line }: Position): string {
  if (line === undefined) return file ?? "";
  return file === undefined ? `line ${line}` : `${file}:${line}`;
}
