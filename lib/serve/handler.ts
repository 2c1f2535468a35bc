/** The Kubernetes API over HTTP, as a `fetch` function. */
import { fieldManagement } from "../apiserver/field_management/field_management.ts";
import { startServedControllers } from "../controllers/served/served.ts";
import type { World } from "../world/world.ts";
import { dispatch } from "./dispatch.ts";
import { readBytes } from "./http/body.ts";
import { refusal } from "./http/respond.ts";
import { pathOf } from "./http/route.ts";
import { warningHeaders } from "./http/warnings.ts";
import { journalOf } from "./watch/journal.ts";

export type Handler = (request: Request) => Promise<Response>;

/** The handler never rejects: whatever goes wrong is answered with a `Status`. */
export function handlerOf(world: World): Handler {
  startServedControllers(world);
  journalOf(world);
  world.hooks.fields = fieldManagement;
  return async (request) => {
    const warnings = new Set<string>();
    const warn = (text: string): void => void warnings.add(text);
    let response: Response;
    try {
      const url = new URL(request.url);
      const bytes = await readBytes(request);
      response = await dispatch({ world, request, path: pathOf(url), query: url.searchParams, bytes, warn });
    } catch (error) {
      response = refusal(error);
    }
    for (const header of warningHeaders([...warnings])) response.headers.append("Warning", header);
    if (!response.headers.has("Cache-Control")) response.headers.set("Cache-Control", "no-cache, private");
    return response;
  };
}
