/** The columns of dynamic resource allocation. Classes and templates have only a name and an age. */
import type { ResourceClaim } from "../../../api/types.ts";
import { AGE, column, type ColumnsByKind, NAME } from "./column.ts";

function stateOf({ metadata, status }: ResourceClaim): string {
  const states = [
    metadata.deletionTimestamp && "deleted",
    status?.allocation && "allocated",
    status?.allocation && status.reservedFor?.length && "reserved",
  ];
  return states.filter(Boolean).join(",") || "pending";
}

export const DEVICE_COLUMNS: ColumnsByKind = {
  ResourceClaim: [NAME, column("STATE", stateOf), AGE],
  ResourceSlice: [
    NAME,
    column("NODE", ({ spec }) => spec?.nodeName),
    column("DRIVER", ({ spec }) => spec?.driver),
    column("POOL", ({ spec }) => spec?.pool?.name),
    AGE,
  ],
};
