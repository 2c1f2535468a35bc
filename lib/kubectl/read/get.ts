/** `kubectl get` */
import { type KindInfo, kindOf } from "../../api/schema/kinds.ts";
import { warnIfDeprecated } from "../../api/schema/versions.ts";
import type { KubeObject } from "../../api/types.ts";
import { formatTable } from "../../base/table.ts";
import { addressOf } from "../../client/calls.ts";
import { type Call, type Command, flag, UsageError } from "../framework/command.ts";
import { printErrors, printWarning } from "../framework/errors.ts";
import type { Column } from "../print/columns/column.ts";
import { sortByField } from "../print/columns/custom.ts";
import { asList, OUTPUT_FLAGS, outputFormat, type Printer } from "../shared/output.ts";
import { SUBRESOURCE_FLAG, subresourceOf } from "../shared/subresource.ts";
import {
  findTargets,
  isNotFound,
  LISTING_FLAGS,
  nothingFound,
  requireType,
  type Targets,
} from "../shared/targets.ts";
import { type ColumnsFor, headerRows, listingFor, rowOf } from "./listing.ts";
import { WATCH_FLAGS, watchObjects } from "./watch.ts";

export const getCommand: Command = {
  name: "get",
  summary: "List objects, or print them in full",
  usage: "kubectl get (TYPE[,TYPE...] [NAME...] | TYPE/NAME... | -f FILE) [-o FORMAT]",
  flags: [
    ...LISTING_FLAGS,
    ...OUTPUT_FLAGS.map((each) =>
      each.name === "output"
        ? { ...each, help: `${each.help}, wide or custom-columns=HEADER:PATH,...` }
        : each
    ),
    ...WATCH_FLAGS,
    SUBRESOURCE_FLAG,
    flag.boolean("watch-only", "Print the changes, without the list before them"),
    flag.boolean("output-watch-events", "Say whether each change is ADDED, MODIFIED or DELETED"),
    flag.list("label-columns", "Show these labels as columns", "L"),
    flag.boolean("show-labels", "Show all labels in the last column"),
    flag.boolean("show-kind", "Put the type before each name"),
    flag.boolean("no-headers", "Leave out the line of headers"),
    flag.string("sort-by", "Sort by a field, as in .spec.nodeName"),
    flag.boolean("ignore-not-found", "Say nothing of objects that do not exist"),
  ],
  run(call: Call): number {
    const { flags, io } = call;
    requireType(call, "get");
    const listing = listingFor(call);
    const targets = findTargets(call, call.args, { allByDefault: true });
    for (const kind of new Set(targets.queries.map(({ kind }) => kind))) {
      warnIfDeprecated(kind, (message) => printWarning(call.io, message));
    }
    const subresource = subresourceOf(call);
    // Both subresources show the whole object, so all there is to ask is whether its kind has one.
    for (const object of subresource ? targets.objects : []) {
      call.client.request({ verb: "get", ...addressOf(object), subresource });
    }
    const quiet = flags.boolean("ignore-not-found");
    const errors = targets.errors.filter((error) => !(quiet && isNotFound(error)));
    if (flags.boolean("watch") || flags.boolean("watch-only")) {
      if (errors.length === 0) watchObjects(call, targets, listing);
    } else if (listing.print) printWhole(call, targets, listing.print);
    else if (targets.objects.length > 0) printTables(call, targets, listing.columns);
    else if (errors.length === 0 && !quiet) printEmptyTable(call, targets, listing.columns);
    return printErrors(io, errors);
  },
};

/** One object that was asked for by name prints alone, and anything else as a List. */
function printWhole(call: Call, { objects, queries }: Targets, print: Printer): void {
  const single = queries.length === 1 && queries[0].name !== undefined;
  if (objects.length === 0 && (single || call.flags.boolean("ignore-not-found"))) return;
  call.io.out(print(single ? objects[0] : asList(sorted(call, objects))));
}

function printEmptyTable(call: Call, { queries }: Targets, columnsFor: ColumnsFor): void {
  if (outputFormat(call)[0].startsWith("custom-columns") && queries.length > 0) {
    call.io.out(formatTable(headerRows(call, columnsFor(queries[0].kind, false))));
  } else {
    call.io.err(
      nothingFound(queries.every(({ namespace }) => namespace) ? queries[0]?.namespace : undefined),
    );
  }
}

function sorted({ flags }: Call, objects: KubeObject[]): KubeObject[] {
  const field = flags.string("sort-by");
  const result = field ? sortByField(objects, field) : objects;
  if (result) return result;
  throw new UsageError(
    `couldn't find any field with path "{.${field!.replace(/^\{?\.?|\}$/g, "")}}" in the list of objects`,
  );
}

/** One table for each run of objects that have the same columns. */
function printTables(call: Call, { objects, queries }: Targets, columnsFor: ColumnsFor): void {
  const listed = queries.filter(({ name }) => name === undefined).map(({ kind }) => kind.id);
  const withKind = new Set([...listed, ...objects.map((object) => kindOf(object).id)]).size > 1;
  // Only discovery knows whether a custom kind has a namespace.
  const kindAsked = (object: KubeObject): KindInfo => {
    const usual = kindOf(object);
    return usual.builtIn ? usual : queries.find(({ kind }) => kind.id === usual.id)!.kind;
  };
  const tables: { kind: KindInfo; columns: Column[]; objects: KubeObject[] }[] = [];
  for (const object of objects) {
    const [kind, last] = [kindAsked(object), tables.at(-1)];
    const columns = last?.kind.id === kind.id ? last.columns : columnsFor(kind, withKind);
    if (columns === last?.columns) last.objects.push(object);
    else tables.push({ kind, columns, objects: [object] });
  }
  const texts = tables.map(({ columns, objects }) =>
    formatTable([
      ...headerRows(call, columns),
      ...sorted(call, objects).map((object) => rowOf(columns, object, call.client.now())),
    ])
  );
  call.io.out(texts.join(call.flags.boolean("no-headers") ? "" : "\n"));
}
