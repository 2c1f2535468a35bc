import type { Client } from "../api/request.ts";
import type { Event } from "../api/types.ts";
import { timeOf } from "../base/time.ts";
import { list } from "./calls.ts";

/** In the order in which they last happened. Within one second, that is the order of their writes. */
export function listEvents(client: Client, namespace?: string, fieldSelector?: string): Event[] {
  return (list(client, "Event", namespace, { fieldSelector }) as Event[]).sort((a, b) =>
    timeOf(a.lastTimestamp) - timeOf(b.lastTimestamp) ||
    Number(a.metadata.resourceVersion) - Number(b.metadata.resourceVersion)
  );
}
