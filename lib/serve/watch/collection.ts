/** Answers a GET of a collection, in the form that the client asks for. */
import { without } from "../../base/records.ts";
import type { Call } from "../http/exchange.ts";
import { json } from "../http/respond.ts";
import { pageOf } from "./list.ts";
import { serveWatch } from "./watch.ts";

export function serveCollection(call: Call): Response {
  const { kind, apiVersion, builtIn } = call.resource;
  if (call.verb === "watch") {
    return serveWatch(call, {
      key: "",
      contentType: "application/json",
      show: (object) => object,
      bookmark: (metadata) => ({ kind, apiVersion, metadata }),
    });
  }
  const { metadata, items } = pageOf(call);
  const shown = builtIn ? items.map((item) => without(item, "kind", "apiVersion")) : items;
  return json({ kind: `${kind}List`, apiVersion, metadata, items: shown });
}
