/** A list, now or at a past version, whole or a page at a time. */
import { byKey, keyOf } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { inServedVersion } from "../../apiserver/custom_resources.ts";
import { filterOf } from "../../apiserver/reading.ts";
import { request } from "../../apiserver/request.ts";
import { compareText } from "../../base/text.ts";
import type { Call } from "../http/exchange.ts";
import { badRequest } from "../http/status.ts";
import { journalOf, latestVersion } from "./journal.ts";
import { expired, type ListQuery, listQueryOf, parseVersion, tooLarge } from "./options.ts";
import { decodeToken, encodeToken, LATEST, type Place } from "./token.ts";

export interface Page {
  metadata: { resourceVersion: string; continue?: string; remainingItemCount?: number };
  items: KubeObject[];
}

const TOKEN_TOO_OLD = "The provided continue parameter is too old to display a consistent list result. " +
  "You can start a new list without the continue parameter, or use the continue token in this response to " +
  "retrieve the remainder of the results. Continuing with the provided token results in an inconsistent " +
  "list - objects that were created, modified, or deleted between the time the first chunk was returned " +
  "and now may show up in the list.";

export function pageOf(call: Call): Page {
  const asked = listQueryOf(call);
  const { version, after } = placeOf(call, asked);
  const all = objectsAt(call, asked, version);
  const rest = after ? all.filter((object) => compareText(keyOf(object), after) > 0) : all;
  const metadata = { resourceVersion: String(version) };
  // The API server answers version 0 from its cache, which does not page.
  const limit = asked.resourceVersion === "0" && !asked.token ? 0 : asked.limit;
  if (limit <= 0 || rest.length <= limit) return { metadata, items: rest };
  const { labelSelector, fieldSelector } = asked.selection.options!;
  return {
    metadata: {
      ...metadata,
      continue: encodeToken({ version, after: keyOf(rest[limit - 1]) }),
      ...!labelSelector && !fieldSelector && { remainingItemCount: rest.length - limit },
    },
    items: rest.slice(0, limit),
  };
}

function placeOf({ world, resource }: Call, { resourceVersion, match, token, limit }: ListQuery): Place {
  const latest = latestVersion(world, resource.id);
  const { floor } = journalOf(world).logOf(resource.id);
  if (token) {
    const { version, after } = decodeToken(token);
    if (resourceVersion && resourceVersion !== "0") {
      throw badRequest("specifying resource version is not allowed when using continue");
    }
    if (version === LATEST) return { version: latest, after };
    if (version > latest) throw tooLarge(version, latest);
    if (version >= floor) return { version, after };
    const error = expired(TOKEN_TOO_OLD);
    error.status.metadata.continue = encodeToken({ version: LATEST, after });
    throw error;
  }
  const version = parseVersion(resourceVersion, (why) => badRequest(`invalid resource version: ${why}`));
  // A version with a limit and no match has always meant that very version.
  const isExact = match === "Exact" || !match && limit > 0 && version > 0;
  if (version > latest) throw tooLarge(version, latest, isExact ? undefined : 1);
  if (isExact && version < floor) throw expired("The resourceVersion for the provided list is too old.");
  return { version: isExact ? version : latest, after: "" };
}

/** What is there now, with each object that has been written since `version` put back as it was. */
function objectsAt({ world, resource }: Call, { selection }: ListQuery, version: number): KubeObject[] {
  const current = request(world, selection);
  const past = new Map<string, KubeObject | undefined>();
  for (const { before, after } of journalOf(world).logOf(resource.id).since(version)) {
    const key = keyOf((before ?? after)!);
    if (!past.has(key)) past.set(key, before);
  }
  if (past.size === 0) return current;
  const matches = filterOf(world, selection);
  const restored = [...past.values()].flatMap((old) =>
    old && matches(old) ? [inServedVersion(world, resource, old)] : []
  );
  return current.filter((object) => !past.has(keyOf(object))).concat(restored).sort(byKey);
}
