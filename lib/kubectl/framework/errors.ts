/** Prints errors in kubectl's words, and then what Podlab can add: the file, the line and a hint. */
import { ApiError, type FieldError } from "../../api/errors.ts";
import { formatPosition, type PodlabError } from "../../base/errors.ts";
import { oneLine } from "../../base/log_text.ts";
import type { Document } from "../../manifest/documents.ts";
import { type Io, UsageError } from "./command.ts";

const OWN_PREFIX = "podlab: ";

/** An error that kubectl tells in its own words, with no "Error from server". */
export class ClientError extends UsageError {
  override name = "ClientError";
  readonly causes: FieldError[];

  constructor(message: string, causes: FieldError[] = []) {
    super(message);
    this.causes = causes;
  }
}

/** Faults that were found together. kubectl prints several of them with no `error: `. */
export class ErrorList extends UsageError {
  override name = "ErrorList";
  readonly count: number;

  constructor(messages: string[]) {
    super(messages.join("\n"));
    this.count = messages.length;
  }
}

/** An error, with the manifest that caused it. */
export interface Failure {
  error: PodlabError;
  document?: Document;
  /** What kubectl was doing, put before the server's message: `error when creating "STDIN": `. */
  context?: string;
}

/** Prints one error, or several, which kubectl words differently. Returns the exit code. */
export function printErrors(io: Io, errors: (PodlabError | Failure)[]): number {
  const failures = errors.map((error): Failure => error instanceof Error ? { error } : error);
  const lines = failures.length === 1 ? [alone(failures[0])] : failures.map(amongOthers);
  for (const { error, document } of failures) {
    const causes = error instanceof ApiError || error instanceof ClientError ? error.causes : [];
    lines.push(...new Set(causes.flatMap((cause) => note(cause, document))));
  }
  for (const line of lines) io.err(`${line}\n`);
  return failures.length === 0 ? 0 : 1;
}

/** Prints a remark of Podlab's own. */
export function printNote(io: Io, message: string): void {
  io.err(`${OWN_PREFIX}${oneLine(message)}\n`);
}

export function printWarning(io: Io, message: string, field?: FieldError, document?: Document): void {
  const lines = [`Warning: ${message}`, ...field?.hint ? note(field, document) : []];
  for (const line of lines) io.err(`${oneLine(line)}\n`);
}

function alone(failure: Failure): string {
  const { error } = failure;
  if (error instanceof ErrorList && error.count > 1) return error.message;
  if (!(error instanceof ApiError)) return `error: ${error.message}`;
  if (error.reason !== "Invalid") return amongOthers(failure);
  if (!error.subject) return `The request is invalid: ${error.message}`;
  const faults = [...new Set(error.causes.map(({ path, message }) => `${path}: ${message}`))];
  const list = faults.length === 1 ? faults[0] : faults.map((fault) => `\n* ${fault}`).join("");
  return `The ${error.subject.kind} ${JSON.stringify(error.subject.name)} is invalid: ${list}`;
}

function amongOthers({ error, context = "" }: Failure): string {
  if (!(error instanceof ApiError)) return error.message;
  const reason = error.details.isUnforeseen ? "" : ` (${error.reason})`;
  return `Error from server${reason}: ${context}${error.message}`;
}

/** Nothing, when Podlab knows no more than kubectl has said. */
function note(cause: FieldError, document: Document | undefined): string[] {
  if (!(document && cause.path) && !cause.hint) return [];
  const place = document
    ? formatPosition({ file: document.file, line: document.lineOf(cause.path) }) + ": "
    : "";
  return [oneLine(OWN_PREFIX + place + [cause.path, cause.hint].filter(Boolean).join(": "))];
}
