/** The columns of storage drivers and of what they attach. */
import { AGE, type Column, column, columnsFor, NAME, NONE, UNSET } from "./column.ts";

type Switch = "attachRequired" | "podInfoOnMount" | "storageCapacity" | "requiresRepublish";

interface Driver {
  spec?: Partial<Record<Switch, boolean>> & {
    tokenRequests?: { audience: string }[];
    volumeLifecycleModes?: string[];
  };
}

interface Attachment {
  spec?: { attacher?: string; nodeName?: string; source?: { persistentVolumeName?: string } };
  status?: { attached?: boolean };
}

export const DRIVER_COLUMNS: Record<string, Column[]> = {
  CSIDriver: columnsFor<Driver>(
    NAME,
    column("AttachRequired", ({ spec }) => spec?.attachRequired ?? true, "boolean"),
    column("PodInfoOnMount", ({ spec }) => spec?.podInfoOnMount ?? false, "boolean"),
    column("StorageCapacity", ({ spec }) => spec?.storageCapacity ?? false, "boolean"),
    column("TokenRequests", ({ spec }) => spec?.tokenRequests?.map((it) => it.audience).join(",") ?? UNSET),
    column("RequiresRepublish", ({ spec }) => spec?.requiresRepublish ?? false, "boolean"),
    column("Modes", ({ spec }) => (spec?.volumeLifecycleModes ?? ["Persistent"]).join(",") || NONE),
    AGE,
  ),
  CSINode: columnsFor<{ spec?: { drivers?: unknown[] } }>(
    NAME,
    column("Drivers", ({ spec }) => spec?.drivers?.length ?? 0, "integer"),
    AGE,
  ),
  VolumeAttachment: columnsFor<Attachment>(
    NAME,
    { ...column<Attachment>("Attacher", ({ spec }) => spec?.attacher), format: "name" },
    column("PV", ({ spec }) => spec?.source?.persistentVolumeName),
    column("Node", ({ spec }) => spec?.nodeName),
    column("Attached", ({ status }) => status?.attached ?? false, "boolean"),
    AGE,
  ),
  VolumeAttributesClass: columnsFor<{ driverName?: string }>(
    NAME,
    column("DriverName", ({ driverName }) => driverName),
    AGE,
  ),
};
