/** Answers a GET of a collection, in the form that the client asks for. */
import type { Call } from "../http/exchange.ts";
import { answer, outputOf } from "../output/output.ts";
import { pageOf } from "./list.ts";
import { serveWatch } from "./watch.ts";

export function serveCollection(call: Call): Response {
  const output = outputOf(call);
  if (call.verb === "watch") return serveWatch(call, output);
  const { metadata, items } = pageOf(call);
  return answer(output, output.list(items, metadata));
}
