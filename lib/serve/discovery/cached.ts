/** Documents that a client may keep, and ask again by their hash. */
import { hashText } from "../../base/hash.ts";

export function hashOf(text: string): string {
  return [1, 2].map((seed) => hashText(text, seed).toString(16).padStart(8, "0")).join("").toUpperCase();
}

/** Answers 304 to a client that has the document with this hash. */
export function cached(
  request: Request,
  hash: string,
  body: () => BodyInit,
  more: Record<string, string>,
): Response {
  const headers = { ETag: `"${hash}"`, Vary: "Accept", ...more };
  return request.headers.get("If-None-Match") === headers.ETag
    ? new Response(null, { status: 304, headers })
    : new Response(body(), { headers });
}
