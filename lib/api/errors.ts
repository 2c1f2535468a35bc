/** The API server's refusals. */
import { PodlabError } from "../base/errors.ts";
import type { Rule } from "./rules.ts";

/** What is wrong with one field. */
export interface FieldError {
  /** As the API server prints it: `spec.containers[0].resources.limits[cpu]`. */
  path: string;
  /** The API server's words after the path: `Required value`. */
  message: string;
  /** Podlab's own advice, such as where a misplaced field belongs. */
  hint?: string;
  /** The kind of fault, when validation found it. */
  reason?: FieldReason;
  /** The value that the message quotes. */
  value?: unknown;
  /** The field that this one is judged by, so that the fault may lie there. */
  hingesOn?: "selector" | "manualSelector" | "key";
  /** Set when the message spells out the path itself. */
  namesPath?: boolean;
}

/** Kubernetes' types of field error, without their `FieldValue` prefix. */
export type FieldReason =
  | "Duplicate"
  | "Forbidden"
  | "InternalError"
  | "Invalid"
  | "NotFound"
  | "NotSupported"
  | "Required"
  | "TooLong"
  | "TooMany"
  | "TypeInvalid";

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
  | "RequestEntityTooLarge"
  | "TooManyRequests";

const HTTP_CODES: Record<ApiReason, number> = {
  AlreadyExists: 409,
  BadRequest: 400,
  Conflict: 409,
  Forbidden: 403,
  InternalError: 500,
  Invalid: 422,
  MethodNotAllowed: 405,
  NotFound: 404,
  RequestEntityTooLarge: 413,
  TooManyRequests: 429,
};

/** What a refusal's message says, for code that must act on it. */
export interface ApiDetails {
  /** Why the body could not be decoded as its kind. */
  undecodable?: string;
  /** The API server serves no such kind in this version. */
  unknownKind?: { apiVersion: string; kind: string };
  /** The object that does not exist. */
  missing?: { kind: string; name: string };
  /** The object that the refusal is about, as the API server's `Status` names it. */
  about?: { kind: string; group: string; name: string };
  /** A cause that is no fault in a field, such as a disruption budget. */
  cause?: { reason: string; message: string; field?: string };
  /** The API server did not foresee the fault, so its answer names no reason. */
  isUnforeseen?: boolean;
  /** The rules that refuse the write, and the objects that impose them. */
  rules?: Rule[];
}

/** A refusal by the API server, in its own words. */
export class ApiError extends PodlabError {
  /** The class's name. */
  override name = "ApiError";
  /** The reason that kubectl prints in brackets. */
  readonly reason: ApiReason;
  /** The HTTP status of the response. */
  readonly code: number;
  /** What the message says, as data. */
  readonly details: ApiDetails;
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
    details: ApiDetails = {},
  ) {
    super(message);
    this.code = HTTP_CODES[reason];
    this.details = details;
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

const about = ({ plural, group }: KindName, name: string): ApiDetails => ({
  about: { kind: plural, group, name },
});

/** A write that Kubernetes would take, but that is past one of Podlab's limits. */
export class LimitError extends ApiError {
  override name = "LimitError";

  constructor(kind: KindName, name: string, cause: FieldError) {
    super(
      "Forbidden",
      `${named(kind, name)} is forbidden: ${cause.path}: ${cause.message}`,
      [cause],
      undefined,
      about(kind, name),
    );
  }
}

/** Joins messages as the API server does: one alone, several as `[a, b]`, none repeated. */
export function aggregate(messages: string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length === 1 ? distinct[0] : `[${distinct.join(", ")}]`;
}

export function notFound(kind: KindName, name: string): ApiError {
  const missing = { kind: kind.kind, name };
  return new ApiError("NotFound", `${named(kind, name)} not found`, [], undefined, {
    missing,
    ...about(kind, name),
  });
}

export function alreadyExists(kind: KindName, name: string, isLeaving = false): ApiError {
  return new ApiError(
    "AlreadyExists",
    `${isLeaving ? "object is being deleted: " : ""}${named(kind, name)} already exists`,
    [],
    undefined,
    about(kind, name),
  );
}

export function unforeseen(message: string, causes: FieldError[] = []): ApiError {
  return new ApiError("InternalError", message, causes, undefined, { isUnforeseen: true });
}

export function conflict(kind: KindName, name: string, why: string): ApiError {
  const message = `Operation cannot be fulfilled on ${named(kind, name)}: ${why}`;
  return new ApiError("Conflict", message, [], undefined, about(kind, name));
}

export function forbidden(kind: KindName, name: string, why: string, rules?: Rule[]): ApiError {
  return new ApiError(
    "Forbidden",
    `${named(kind, name)} is forbidden: ${why}`,
    [],
    undefined,
    { ...about(kind, name), ...rules && { rules } },
  );
}

export function invalid(kind: KindName, name: string, causes: FieldError[]): ApiError {
  const detail = aggregate(causes.map(({ path, message }) => `${path}: ${message}`));
  const message = `${inGroup(kind.kind, kind.group)} ${JSON.stringify(name)} is invalid: ${detail}`;
  const subject = { kind: kind.kind, name };
  return new ApiError("Invalid", message, causes, subject, { about: { ...subject, group: kind.group } });
}

/** Makes a write, and returns the refusal if there is one. */
export function attempt(write: () => unknown): ApiError | undefined {
  try {
    write();
  } catch (error) {
    if (error instanceof ApiError) return error;
    throw error;
  }
}
