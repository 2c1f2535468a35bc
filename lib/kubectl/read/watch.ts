/** `--watch`. With `&` it prints while later commands run; without, it lets virtual time pass. */
import type { Change, KubeObject } from "../../api/types.ts";
import { formatTable } from "../../base/table.ts";
import { goDuration, parseGoDuration } from "../../base/time.ts";
import { type Call, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import type { Query, Targets } from "../shared/targets.ts";
import { headerRows, type Listing, rowOf } from "./listing.ts";

export const WATCH_FLAGS: FlagSpec[] = [
  flag.boolean("watch", "After the list, print each change. End the line with & to go on meanwhile", "w"),
  flag.string("request-timeout", "How much virtual time a watch lasts, as in 5m"),
];

/** Nobody can press Ctrl-C in a script, so a watch in the foreground ends after this long. */
const LONGEST_WATCH_SECONDS = 600;

type ChangeType = "ADDED" | "MODIFIED" | "DELETED";

export function watchObjects(call: Call, { objects, queries }: Targets, listing: Listing): void {
  const { flags, io, client } = call;
  if (queries.length !== 1) {
    const severalKinds = new Set(queries.map(({ kind }) => kind.id)).size > 1;
    throw new UsageError(
      severalKinds
        ? "you may only specify a single resource type"
        : `watch is only supported on individual resources and resource collections, but ${queries.length} resources were found`,
    );
  }
  if (flags.has("sort-by")) {
    io.err("warning: --watch requested, --sort-by will be ignored for watch events\n");
  }
  const [query] = queries;
  const withTypes = flags.boolean("output-watch-events");
  const columns = listing.print ? [] : listing.columns(query.kind, false);
  const header = headerRows(call, columns).map((row) => withTypes ? ["EVENT", ...row] : row);
  const printRows = growingTable(call, header);
  const show = (type: ChangeType, changed: KubeObject[]): void => {
    if (listing.print) {
      for (const object of changed) io.out(listing.print(withTypes ? { type, object } : object));
    } else {
      printRows(
        changed.map((object) => [...withTypes ? [type] : [], ...rowOf(columns, object, client.now())]),
      );
    }
  };
  if (!flags.boolean("watch-only")) show("ADDED", objects);
  keepWatching(
    call,
    query,
    ({ before, after }) => show(!after ? "DELETED" : before ? "MODIFIED" : "ADDED", [(after ?? before)!]),
  );
}

/** Prints rows as they come, with the header before the first. */
export function growingTable({ io }: Call, header: string[][]): (rows: string[][]) => void {
  const widths: number[] = [];
  return (rows) => {
    if (rows.length > 0) io.out(formatTable(widths.length === 0 ? [...header, ...rows] : rows, widths));
  };
}

export function keepWatching(
  { flags, io, session, client }: Call,
  { kind, namespace, name, options }: Query,
  tell: (change: Change) => void,
): void {
  const timeout = requestTimeout(flags.string("request-timeout") ?? "0");
  if (io.background && timeout > 0) {
    throw new UsageError("Podlab does not support --request-timeout on a watch in the background");
  }
  // An event that expires is no news.
  const onChange = (change: Change): void => {
    if (change.after || kind.id !== "Event") tell(change);
  };
  const stop = client.request({
    verb: "watch",
    resource: kind,
    namespace,
    name,
    options: { ...options, onChange },
  });
  if (io.background) return void session.jobs.push({ stop });
  try {
    if (timeout > 0) return void client.wait(timeout);
    const start = client.now();
    client.wait();
    while (client.nextDue() <= start + LONGEST_WATCH_SECONDS) {
      client.wait(Math.max(0, client.nextDue() - client.now()));
    }
    const [lasted, limit] = [client.now() - start, LONGEST_WATCH_SECONDS].map((seconds) =>
      goDuration(seconds)
    );
    io.err(
      `podlab: the watch stopped after ${lasted}, as nothing more is due within ${limit} of its start. ` +
        "End the line with & to watch what later commands do.\n",
    );
  } finally {
    stop();
  }
}

function requestTimeout(text: string): number {
  const seconds = parseGoDuration(/^\d+$/.test(text) ? `${text}s` : text);
  if (seconds !== undefined) return seconds;
  throw new UsageError(
    "Invalid timeout value. Timeout must be a single integer in seconds, or an integer followed by a corresponding time unit (e.g. 1s | 2m | 3h)",
  );
}
