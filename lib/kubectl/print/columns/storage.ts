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

const STATUS = column<Storage>("STATUS", (each) => isTerminating(each) ? "Terminating" : each.status?.phase);
const CLASSES: Column<Storage>[] = [
  column("STORAGECLASS", classNameOf),
  column("VOLUMEATTRIBUTESCLASS", ({ spec }) => spec.volumeAttributesClassName ?? UNSET),
];
const VOLUME_MODE = wide<Storage>("VOLUMEMODE", ({ spec }) => spec.volumeMode ?? UNSET);

export const STORAGE_COLUMNS: ColumnsByKind = {
  PersistentVolume: [
    NAME,
    column("CAPACITY", ({ spec }) => spec.capacity?.storage ?? "0"),
    column("ACCESS MODES", ({ spec }) => formatAccessModes(spec.accessModes)),
    column("RECLAIM POLICY", ({ spec }) => spec.persistentVolumeReclaimPolicy),
    STATUS,
    column("CLAIM", claimOf),
    ...CLASSES,
    column("REASON", ({ status }) => status?.reason),
    AGE,
    VOLUME_MODE,
  ],
  PersistentVolumeClaim: [
    NAME,
    STATUS,
    column("VOLUME", ({ spec }) => spec.volumeName),
    column("CAPACITY", claimCapacity),
    column("ACCESS MODES", ({ status }) => formatAccessModes(status?.accessModes)),
    ...CLASSES,
    AGE,
    VOLUME_MODE,
  ],
  StorageClass: [
    column("NAME", (each) => `${each.metadata.name}${isDefaultClass(each) ? " (default)" : ""}`),
    column("PROVISIONER", ({ provisioner }) => provisioner),
    column("RECLAIMPOLICY", ({ reclaimPolicy }) => reclaimPolicy ?? "Delete"),
    column("VOLUMEBINDINGMODE", ({ volumeBindingMode }) => volumeBindingMode ?? "Immediate"),
    column("ALLOWVOLUMEEXPANSION", ({ allowVolumeExpansion }) => allowVolumeExpansion ?? false),
    AGE,
  ],
};
