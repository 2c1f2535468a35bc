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
  /** Shown only with `-o wide`. */
  wide?: boolean;
  cell(object: T, now: number): Cell;
}

type Listed = Kinds & { ConfigMap: ConfigMap; Secret: Secret; ServiceAccount: ServiceAccount };
export type ColumnsByKind = { [K in keyof Listed]?: Column<Listed[K]>[] };

export function column<T>(header: string, cell: (object: T, now: number) => Cell): Column<T> {
  return { header, cell };
}

export function wide<T>(header: string, cell: (object: T, now: number) => Cell): Column<T> {
  return { header, cell, wide: true };
}

export const NAME: Column = column("NAME", ({ metadata }) => metadata.name);
export const AGE: Column = column("AGE", ({ metadata }, now) => ageSince(metadata.creationTimestamp, now));

/** `a=1,b=2`, or `<none>`. */
export function formatLabels(labels: Labels | undefined): string {
  return sortedEntries(labels).map(([key, value]) => `${key}=${value}`).join(",") || NONE;
}
