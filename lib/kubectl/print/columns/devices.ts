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
  ResourceClaim: [NAME, column("State", stateOf), AGE],
  ResourceSlice: [
    NAME,
    column("Node", ({ spec }) => spec?.nodeName),
    column("Driver", ({ spec }) => spec?.driver),
    column("Pool", ({ spec }) => spec?.pool?.name),
    AGE,
  ],
};
