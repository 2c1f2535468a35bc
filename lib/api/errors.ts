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

/** What is wrong with one field. */
export interface FieldError {
  /** As the API server prints it: `spec.containers[0].resources.limits[cpu]`. */
  path: string;
  /** The API server's words after the path: `Required value`. */
  message: string;
  /** Podlab's own advice, such as where a misplaced field belongs. */
  hint?: string;
}

/** The API server's reasons for refusing a request. */
export type ApiReason =
  | "AlreadyExists"
  | "BadRequest"
  | "Conflict"
  | "Forbidden"
  | "InternalError"
  | "Invalid"
  | "MethodNotAllowed"
  | "NotFound"
  | "TooManyRequests";

/** A refusal by the API server, in its own words. */
export class ApiError extends PodlabError {
  /** The class's name. */
  override name = "ApiError";
  /** The reason that kubectl prints in brackets. */
  readonly reason: ApiReason;
  /** The fields at fault. */
  readonly causes: FieldError[];
  /** The object that an Invalid error is about. */
  readonly subject?: { kind: string; name: string };

  /** `message` is the API server's whole message. */
  constructor(
    reason: ApiReason,
    message: string,
    causes: FieldError[] = [],
    subject?: { kind: string; name: string },
  ) {
    super(message);
    this.reason = reason;
    this.causes = causes;
    this.subject = subject;
  }
}

/** The parts of a kind's name that messages use. */
interface KindName {
  kind: string;
  plural: string;
  group: string;
}

/** `deployments.apps`, or `pods` for the core group. */
export function inGroup(word: string, group: string): string {
  return group ? `${word}.${group}` : word;
}

/** `deployments.apps "web"` */
const named = (kind: KindName, name: string): string =>
  `${inGroup(kind.plural, kind.group)} ${JSON.stringify(name)}`;

/** A write that Kubernetes would take, but that is past one of Podlab's limits. */
export class LimitError extends ApiError {
  override name = "LimitError";

  constructor(kind: KindName, name: string, cause: FieldError) {
    super("Forbidden", `${named(kind, name)} is forbidden: ${cause.path}: ${cause.message}`, [cause]);
  }
}

/** Joins messages as the API server does: one alone, several as `[a, b]`, none repeated. */
export function aggregate(messages: string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length === 1 ? distinct[0] : `[${distinct.join(", ")}]`;
}

export function notFound(kind: KindName, name: string): ApiError {
  return new ApiError("NotFound", `${named(kind, name)} not found`);
}

export function alreadyExists(kind: KindName, name: string): ApiError {
  return new ApiError("AlreadyExists", `${named(kind, name)} already exists`);
}

export function conflict(kind: KindName, name: string, why: string): ApiError {
  return new ApiError("Conflict", `Operation cannot be fulfilled on ${named(kind, name)}: ${why}`);
}

export function forbidden(kind: KindName, name: string, why: string): ApiError {
  return new ApiError("Forbidden", `${named(kind, name)} is forbidden: ${why}`);
}

export function invalid(kind: KindName, name: string, causes: FieldError[]): ApiError {
  const detail = aggregate(causes.map(({ path, message }) => `${path}: ${message}`));
  const message = `${inGroup(kind.kind, kind.group)} ${JSON.stringify(name)} is invalid: ${detail}`;
  return new ApiError("Invalid", message, causes, { kind: kind.kind, name });
}
