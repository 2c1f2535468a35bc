/** Refusals as `Status` objects. */
import { ApiError, type FieldError } from "../../api/errors.ts";
import { PodlabError } from "../../base/errors.ts";

export interface StatusDetails {
  name?: string;
  group?: string;
  kind?: string;
  uid?: string;
  causes?: { reason?: string; message?: string; field?: string }[];
  retryAfterSeconds?: number;
}

export interface Status {
  kind: "Status";
  apiVersion: "v1";
  metadata: { continue?: string };
  status: "Success" | "Failure";
  message?: string;
  reason?: string;
  details?: StatusDetails;
  code?: number;
}

/** A refusal that only HTTP has, such as 406, 410 or 415. Throw it, or an ApiError, from anywhere. */
export class StatusError extends PodlabError {
  override name = "StatusError";
  readonly status: Status;

  constructor(code: number, reason: string | undefined, message: string, details?: StatusDetails) {
    super(message);
    this.status = { ...status("Failure"), message, reason, details, code };
  }
}

export function status(outcome: Status["status"]): Status {
  return { kind: "Status", apiVersion: "v1", metadata: {}, status: outcome };
}

export function badRequest(message: string): StatusError {
  return new StatusError(400, "BadRequest", message);
}

export function noSuchPath(): StatusError {
  return new StatusError(404, "NotFound", "the server could not find the requested resource", {});
}

export function methodNotAllowed(): StatusError {
  const message = "the server does not allow this method on the requested resource";
  return new StatusError(405, "MethodNotAllowed", message, {});
}

/** For what Kubernetes does and Podlab does not. kubectl prints the message of such a Status as it is. */
export function notSimulated(message: string): StatusError {
  return new StatusError(501, "NotImplemented", message);
}

export function statusOf(error: unknown): Status {
  if (error instanceof StatusError) return error.status;
  if (error instanceof ApiError) return fromApiError(error).status;
  if (error instanceof PodlabError) return badRequest(error.message).status;
  return bug(error).status;
}

export function bug(error: unknown): StatusError {
  const message = `this is a bug in Podlab, and the request has changed nothing: ${error}`;
  return new StatusError(500, "InternalError", `Internal error occurred: ${message}`, {
    causes: [{ message }],
  });
}

function fromApiError({ code, reason, message, causes, details }: ApiError): StatusError {
  const { about, cause, undecodable, isUnforeseen } = details;
  if (reason === "Conflict" && causes.length > 0) {
    const conflicts = causes.map(({ path, message }) => ({
      reason: "FieldManagerConflict",
      message,
      field: path,
    }));
    return new StatusError(code, reason, message, { causes: conflicts });
  }
  if (isUnforeseen) return new StatusError(code, undefined, message);
  if (reason === "Invalid" && undecodable !== undefined && message.startsWith("patch: ")) {
    const fault = { reason: "FieldValueInvalid", message: message.slice("patch: ".length), field: "patch" };
    return new StatusError(code, reason, ` "" is invalid: ${message}`, { causes: [fault] });
  }
  const listed = cause ? [cause] : about && reason === "Invalid" ? causes.map(causeOf) : [];
  const said: StatusDetails = {
    name: about?.name || undefined,
    group: about?.group || undefined,
    kind: about?.kind || undefined,
    causes: listed.length > 0 ? listed : undefined,
  };
  return new StatusError(code, reason, message, reason === "BadRequest" ? undefined : said);
}

function causeOf(
  { path, message, reason = "Invalid" }: FieldError,
): NonNullable<StatusDetails["causes"]>[number] {
  if (!path) return { message };
  return { reason: reason === "InternalError" ? reason : `FieldValue${reason}`, message, field: path };
}
