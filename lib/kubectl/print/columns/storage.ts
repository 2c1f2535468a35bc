/** The columns of volumes, claims and storage classes. */
import { isTerminating } from "../../../api/metadata.ts";
import { classNameOf, isDefaultClass } from "../../../api/storage.ts";
import type { PersistentVolume, PersistentVolumeClaim } from "../../../api/types.ts";
import { AGE, type Column, column, type ColumnsByKind, NAME, UNSET, wide } from "./column.ts";

export type Storage = PersistentVolume | PersistentVolumeClaim;

const ACCESS_MODES = {
  ReadWriteOnce: "RWO",
  ReadOnlyMany: "ROX",
  ReadWriteMany: "RWX",
  ReadWriteOncePod: "RWOP",
};

export function formatAccessModes(modes: string[] = []): string {
  return Object.entries(ACCESS_MODES).flatMap(([mode, short]) => modes.includes(mode) ? short : []).join(",");
}

export function claimOf({ spec: { claimRef } }: PersistentVolume): string {
  return claimRef ? `${claimRef.namespace ?? ""}/${claimRef.name ?? ""}` : "";
}

export function claimCapacity({ spec, status }: PersistentVolumeClaim): string {
  return spec.volumeName ? status?.capacity?.storage ?? "0" : "";
}

const STATUS = column<Storage>("Status", (each) => isTerminating(each) ? "Terminating" : each.status?.phase);
const CLASSES: Column<Storage>[] = [
  column("StorageClass", classNameOf),
  column("VolumeAttributesClass", ({ spec }) => spec.volumeAttributesClassName ?? UNSET),
];
const VOLUME_MODE = wide<Storage>("VolumeMode", ({ spec }) => spec.volumeMode ?? UNSET);

export const STORAGE_COLUMNS: ColumnsByKind = {
  PersistentVolume: [
    NAME,
    column("Capacity", ({ spec }) => spec.capacity?.storage ?? "0"),
    column("Access Modes", ({ spec }) => formatAccessModes(spec.accessModes)),
    column("Reclaim Policy", ({ spec }) => spec.persistentVolumeReclaimPolicy),
    STATUS,
    column("Claim", claimOf),
    ...CLASSES,
    column("Reason", ({ status }) => status?.reason),
    AGE,
    VOLUME_MODE,
  ],
  PersistentVolumeClaim: [
    NAME,
    STATUS,
    column("Volume", ({ spec }) => spec.volumeName),
    column("Capacity", claimCapacity),
    column("Access Modes", ({ status }) => formatAccessModes(status?.accessModes)),
    ...CLASSES,
    AGE,
    VOLUME_MODE,
  ],
  StorageClass: [
    { ...NAME, cell: (each) => `${each.metadata.name}${isDefaultClass(each) ? " (default)" : ""}` },
    column("Provisioner", ({ provisioner }) => provisioner),
    column("ReclaimPolicy", ({ reclaimPolicy }) => reclaimPolicy ?? "Delete"),
    column("VolumeBindingMode", ({ volumeBindingMode }) => volumeBindingMode ?? "Immediate"),
    column("AllowVolumeExpansion", ({ allowVolumeExpansion }) => allowVolumeExpansion ?? false),
    AGE,
  ],
};
