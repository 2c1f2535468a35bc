/** The Kubernetes API over HTTP, as a `fetch` function. */
import { settle } from "../world/loop.ts";
import type { World } from "../world/world.ts";
import { dispatch } from "./dispatch.ts";
import { refusal } from "./http/respond.ts";
import { journalOf } from "./watch/journal.ts";

export type Handler = (request: Request) => Promise<Response>;

/** The handler never rejects: whatever goes wrong is answered with a `Status`. */
export function handlerOf(world: World): Handler {
  journalOf(world);
  return async (request) => {
    const warnings = new Set<string>();
    let response: Response;
    try {
      const { pathname, searchParams: query } = new URL(request.url);
      const path = decodeURIComponent(pathname).replace(/(?<=.)\/$/, "");
      const bytes = new Uint8Array(await request.arrayBuffer());
      response = await dispatch({ world, request, path, query, bytes, warn: (text) => warnings.add(text) });
      if (request.method !== "GET") settle(world);
    } catch (error) {
      response = refusal(error);
    }
    for (const text of warnings) {
      response.headers.append("Warning", `299 - ${JSON.stringify(text.replace(/[^ -~]/g, "?"))}`);
    }
    return response;
  };
}
