/** `kubectl events` */
import { kindById } from "../../api/schema/kinds.ts";
import type { Event } from "../../api/types.ts";
import { listEvents } from "../../client/events.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { eventAge } from "../print/columns/cluster.ts";
import { asList, OUTPUT_FLAGS, printerFor } from "../shared/output.ts";
import { ALL_NAMESPACES_FLAG, nothingFound, resolveKind } from "../shared/targets.ts";
import { growingTable, keepWatching, WATCH_FLAGS } from "./watch.ts";

const HEADER = ["LAST SEEN", "TYPE", "REASON", "OBJECT", "MESSAGE"];

export const eventsCommand: Command = {
  name: "events",
  summary: "List what has happened in the last hour, oldest first",
  usage: "kubectl events [--for TYPE/NAME] [--types Warning] [-w]",
  flags: [
    ALL_NAMESPACES_FLAG,
    ...OUTPUT_FLAGS,
    ...WATCH_FLAGS,
    flag.string("for", "Only the events of this TYPE/NAME"),
    flag.list("types", "Only Normal or only Warning events"),
    flag.boolean("no-headers", "Leave out the line of headers"),
  ],
  run(call: Call): void {
    const { flags, io, client } = call;
    const namespace = flags.boolean("all-namespaces") ? undefined : call.namespace;
    const wanted = eventFilter(call);
    const events = listEvents(client, namespace).filter(wanted);
    const print = printerFor(call);
    const header = namespace ? HEADER : ["NAMESPACE", ...HEADER];
    const printRows = growingTable(call, flags.boolean("no-headers") ? [] : [header]);
    const rowOf = (event: Event): string[] => [
      ...namespace ? [] : [event.metadata.namespace!],
      eventAge(event, client.now()),
      event.type,
      event.reason,
      `${event.involvedObject.kind}/${event.involvedObject.name}`,
      event.message.trim(),
    ];
    const show = (batch: Event[]): void =>
      print ? batch.forEach((event) => io.out(print(event))) : printRows(batch.map(rowOf));

    if (flags.boolean("watch")) {
      show(events);
      const query = { kind: kindById("Event"), namespace };
      keepWatching(call, query, ({ after }) => show([after as Event].filter(wanted)));
    } else if (events.length === 0) {
      io.err(namespace ? nothingFound(namespace, "events") : "No events found.\n");
    } else if (print) io.out(print({ ...asList(events), kind: "EventList", metadata: {} }));
    else show(events);
  },
};

function eventFilter({ flags, client }: Call): (event: Event) => boolean {
  const types = flags.list("types").flatMap((each) => each.toLowerCase().split(","));
  if (types.some((type) => type !== "normal" && type !== "warning")) {
    throw new UsageError("valid --types are Normal or Warning");
  }
  const about = flags.string("for")?.split("/");
  if (about && (about.length !== 2 || about.includes(""))) {
    throw new UsageError("--for must be in resource/name form");
  }
  const kind = about && resolveKind(client, about[0]).kind;
  return ({ type, involvedObject }) =>
    (types.length === 0 || types.includes(type.toLowerCase())) &&
    (!about || (involvedObject.kind === kind && involvedObject.name === about[1]));
}
