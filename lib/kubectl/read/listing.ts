/** Prints objects as the tables of `kubectl get`, or in the format of `-o`. */
import type { DefinedVersion } from "../../api/custom/definition.ts";
import { kindById, type KindInfo } from "../../api/schema/kinds.ts";
import type { KubeObject } from "../../api/types.ts";
import { asFields, own } from "../../base/records.ts";
import { type Call, UsageError } from "../framework/command.ts";
import { type Column, column, formatLabels } from "../print/columns/column.ts";
import { columnsOf } from "../print/columns/columns.ts";
import { customColumns } from "../print/columns/custom.ts";
import { definedColumns } from "../print/columns/defined.ts";
import { outputFormat, type Printer, printerFor } from "../shared/output.ts";
import { kindName } from "../shared/targets.ts";

/** `withKind` puts the type before each name. */
export type ColumnsFor = (kind: KindInfo, withKind: boolean) => Column[];

/** A table has columns for each kind; any other format has a printer. */
export type Listing = { columns: ColumnsFor; print?: undefined } | { print: Printer };

export function listingFor(call: Call): Listing {
  const [format, argument] = outputFormat(call);
  if (format === "" || format === "wide") {
    return { columns: (kind, withKind) => tableColumns(call, kind, format === "wide", withKind) };
  }
  if (call.flags.boolean("show-labels")) {
    throw new UsageError(`--show-labels option cannot be used with ${call.flags.string("output")} printer`);
  }
  if (format !== "custom-columns" && format !== "custom-columns-file") {
    return { print: printerFor(call, ["custom-columns", "custom-columns-file", "wide"])! };
  }
  const columns = customColumns(
    format === "custom-columns" ? argument : specOfFile(call.session.files.read(argument)),
  );
  return { columns: () => columns };
}

/** The file has a line of headers, and under it a line of paths. */
function specOfFile(text: string): string {
  const [headers, paths = []] = text.trim().split("\n").map((line) => line.trim().split(/\s+/));
  if (headers.length !== paths.length) {
    throw new UsageError(
      `number of headers (${headers.length}) and field specifications (${paths.length}) don't match`,
    );
  }
  return headers.map((header, i) => `${header}:${paths[i]}`).join(",");
}

function ownColumns({ client }: Call, kind: KindInfo, wide: boolean): Column[] {
  if (kind.builtIn) return columnsOf(kind.id, wide);
  const resource = kindById("CustomResourceDefinition");
  const [definition] = client.request({ verb: "list", resource, name: `${kind.plural}.${kind.group}` });
  const versions = asFields(definition?.spec).versions as DefinedVersion[] | undefined;
  const defined = versions?.find(({ name }) => name === kind.version)?.additionalPrinterColumns;
  return definedColumns(defined).filter((column) => wide || !column.wide);
}

function tableColumns(call: Call, kind: KindInfo, wide: boolean, withKind: boolean): Column[] {
  const { flags } = call;
  const columns = ownColumns(call, kind, wide).map((each): Column =>
    each.header === "NAME" && (withKind || flags.boolean("show-kind"))
      ? column("NAME", (object, now) => `${kindName(kind)}/${each.cell(object, now)}`)
      : each
  );
  if (kind.namespaced && flags.boolean("all-namespaces")) {
    columns.unshift(column("NAMESPACE", ({ metadata }) => metadata.namespace ?? ""));
  }
  for (const key of flags.list("label-columns").flatMap((keys) => keys.split(","))) {
    columns.push(
      column(key.split("/").at(-1)!.toUpperCase(), ({ metadata }) => own(metadata.labels, key) ?? ""),
    );
  }
  if (flags.boolean("show-labels")) {
    columns.push(column("LABELS", ({ metadata }) => formatLabels(metadata.labels)));
  }
  return columns;
}

export function headerRows({ flags }: Call, columns: Column[]): string[][] {
  return flags.boolean("no-headers") ? [] : [columns.map(({ header }) => header)];
}

export function rowOf(columns: Column[], object: KubeObject, now: number): string[] {
  return columns.map(({ cell }) => String(cell(object, now) ?? ""));
}
