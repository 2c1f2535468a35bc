/** Refusals as `Status` objects. */
import { ApiError } from "../../api/errors.ts";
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

export function statusOf(error: unknown): Status {
  if (error instanceof StatusError) return error.status;
  if (error instanceof ApiError) return new StatusError(error.code, error.reason, error.message).status;
  if (error instanceof PodlabError) return badRequest(error.message).status;
  const message = `Internal error occurred: this is a bug in Podlab: ${error}`;
  return new StatusError(500, "InternalError", message).status;
}
