/** What a column of `kubectl get` is, and the columns that many kinds share. */
import type { ConfigMap, Kinds, KubeObject, Labels, Secret, ServiceAccount } from "../../../api/types.ts";
import { sortedEntries } from "../../../base/records.ts";
import { ageSince } from "../age.ts";

export const NONE = "<none>";
export const UNSET = "<unset>";

/** Undefined leaves the cell blank. */
type Cell = string | number | boolean | undefined;

export interface Column<T = KubeObject> {
  header: string;
  /** As the API server's Table has it, such as `Up-to-date`. */
  name: string;
  /** The type that the Table declares, which its cells do not always have. */
  type: string;
  format?: string;
  description?: string;
  /** Shown only with `-o wide`. */
  wide?: boolean;
  cell(object: T, now: number): Cell;
}

type Listed = Kinds & { ConfigMap: ConfigMap; Secret: Secret; ServiceAccount: ServiceAccount };
export type ColumnsByKind = { [K in keyof Listed]?: Column<Listed[K]>[] };

export function column<T>(name: string, cell: (object: T, now: number) => Cell, type = "string"): Column<T> {
  return { header: name.toUpperCase(), name, type, cell };
}

export function wide<T>(name: string, cell: (object: T, now: number) => Cell): Column<T> {
  return { ...column(name, cell), wide: true };
}

export const NAME: Column = { ...column("Name", ({ metadata }) => metadata.name), format: "name" };
export const AGE: Column = column("Age", ({ metadata }, now) => ageSince(metadata.creationTimestamp, now));

/** `a=1,b=2`, or `<none>`. */
export function formatLabels(labels: Labels | undefined): string {
  return sortedEntries(labels).map(([key, value]) => `${key}=${value}`).join(",") || NONE;
}

const MOST_LISTED = 3;

/** `a,b,c + 2 more...` */
export function firstFew(values: (string | number)[], total = values.length): string {
  return values.slice(0, MOST_LISTED).join(",") +
    (total > MOST_LISTED ? ` + ${total - MOST_LISTED} more...` : "");
}

/** The columns of a kind that Podlab stores but has no type for. `T` has the fields that they read. */
export function columnsFor<T>(...columns: Column<KubeObject & T>[]): Column[] {
  return columns;
}
