/** The `continue` token: a version and a place, so the server keeps nothing for a list that is under way. */
import { asFields } from "../../base/records.ts";
import { badRequest } from "../http/status.ts";

export interface Place {
  /** `LATEST` goes on from whatever is there now. */
  version: number;
  /** The key of the last object that was sent. */
  after: string;
}

export const LATEST = -1;
const FORMAT = "meta.k8s.io/v1";

export function encodeToken({ version, after }: Place): string {
  const text = JSON.stringify({ v: FORMAT, rv: version, start: encodeURIComponent(after) });
  return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function decodeToken(token: string): Place {
  try {
    const { v, rv, start } = asFields(JSON.parse(atob(token.replaceAll("-", "+").replaceAll("_", "/"))));
    if (v === FORMAT && Number.isInteger(rv) && rv !== 0 && typeof start === "string" && start) {
      return { version: Math.max(LATEST, rv as number), after: decodeURIComponent(start) };
    }
  } catch {
    // Whichever layer is broken, the answer is the same.
  }
  throw badRequest("invalid continue token: continue key is not valid");
}
