/** The parameters of a list or a watch, refused in the API server's words. */
import { aggregate } from "../../api/errors.ts";
import type { ApiRequest } from "../../api/request.ts";
import { type Call, flag } from "../http/exchange.ts";
import { badRequest, StatusError } from "../http/status.ts";

export interface ListQuery {
  /** Which objects are asked for. */
  selection: ApiRequest<"list">;
  /** As it was given; "" if it was not. */
  resourceVersion: string;
  match: string;
  token: string;
  limit: number;
  timeoutSeconds: number;
  bookmarks: boolean;
  sendInitialEvents?: boolean;
}

export function listQueryOf({ query, resource, route: { namespace, name }, verb }: Call): ListQuery {
  const text = (key: string): string => query.get(key) ?? "";
  const options = { labelSelector: text("labelSelector"), fieldSelector: text("fieldSelector") };
  if (name && options.fieldSelector && !options.fieldSelector.split(",").some(isNameTerm(name))) {
    throw badRequest("fieldSelector metadata.name doesn't match requested name");
  }
  const asked: ListQuery = {
    selection: { verb: "list", resource, namespace, name, options },
    resourceVersion: text("resourceVersion"),
    match: text("resourceVersionMatch"),
    token: text("continue"),
    limit: integer(query.get("limit")),
    timeoutSeconds: integer(query.get("timeoutSeconds")),
    bookmarks: flag(query, "allowWatchBookmarks"),
    sendInitialEvents: query.has("sendInitialEvents") ? flag(query, "sendInitialEvents") : undefined,
  };
  const causes = (verb === "watch" ? watchFaults(asked) : listFaults(asked)).filter((cause) =>
    cause !== false
  );
  if (causes.length === 0) return asked;
  const detail = aggregate(causes.map(({ field, message }) => `${field}: ${message}`));
  const details = { group: "meta.k8s.io", kind: "ListOptions", causes };
  throw new StatusError(422, "Invalid", `ListOptions.meta.k8s.io "" is invalid: ${detail}`, details);
}

const isNameTerm = (name: string) => (term: string): boolean =>
  term.replace("==", "=") === `metadata.name=${name}`;

function integer(text: string | null): number {
  if (text === null || /^[+-]?\d+$/.test(text)) return Number(text);
  throw badRequest(`strconv.ParseInt: parsing ${JSON.stringify(text)}: invalid syntax`);
}

const MATCH = "resourceVersionMatch";

type Cause = Record<"reason" | "message" | "field", string>;

function forbidden(why: string, field = MATCH): Cause {
  return { reason: "FieldValueForbidden", message: `Forbidden: ${why}`, field };
}

function unsupported(match: string, values: string[]): Cause | false {
  const [given, ...known] = [match, ...values].map((value) => JSON.stringify(value));
  const message = `Unsupported value: ${given}: supported values: ${known.join(", ")}`;
  return match !== "" && !values.includes(match) &&
    { reason: "FieldValueNotSupported", message, field: MATCH };
}

function besideToken({ match, token }: ListQuery): Cause | false {
  return match !== "" && token !== "" && forbidden(`${MATCH} is forbidden when continue is provided`);
}

function listFaults(asked: ListQuery): (Cause | false)[] {
  const { match, resourceVersion, sendInitialEvents } = asked;
  return [
    match !== "" && !resourceVersion && forbidden(`${MATCH} is forbidden unless resourceVersion is provided`),
    besideToken(asked),
    unsupported(match, ["Exact", "NotOlderThan", ""]),
    match === "Exact" && resourceVersion === "0" &&
    forbidden(`${MATCH} "exact" is forbidden for resourceVersion "0"`),
    sendInitialEvents !== undefined &&
    forbidden("sendInitialEvents is forbidden for list", "sendInitialEvents"),
  ];
}

function watchFaults(asked: ListQuery): (Cause | false)[] {
  const { match, sendInitialEvents } = asked;
  return [
    sendInitialEvents === undefined
      ? match !== "" && forbidden(`${MATCH} is forbidden for watch unless sendInitialEvents is provided`)
      : match !== "NotOlderThan" && forbidden(`sendInitialEvents requires setting ${MATCH} to NotOlderThan`),
    unsupported(match, ["NotOlderThan"]),
    besideToken(asked),
  ];
}

/** 0 stands for no version in particular. A list and a watch refuse a malformed one differently. */
export function parseVersion(text: string, refusal: (why: string) => Error): number {
  if (/^\d*$/.test(text) && BigInt(text) < 2n ** 64n) return Number(text);
  const [quoted, fault] = [
    JSON.stringify(text),
    /^\d+$/.test(text) ? "value out of range" : "invalid syntax",
  ];
  throw refusal(`resourceVersion: Invalid value: ${quoted}: strconv.ParseUint: parsing ${quoted}: ${fault}`);
}

export function expired(message: string): StatusError {
  return new StatusError(410, "Expired", message);
}

export function tooLarge(version: number, latest: number, retryAfterSeconds?: number): StatusError {
  const causes = [{ reason: "ResourceVersionTooLarge", message: "Too large resource version" }];
  const message = `Timeout: Too large resource version: ${version}, current: ${latest}`;
  return new StatusError(504, "Timeout", message, { causes, retryAfterSeconds });
}
