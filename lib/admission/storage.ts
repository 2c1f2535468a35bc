/** Gives a claim the default StorageClass, and guards claims and volumes against deletion while in use. */
import { byKey, isKind } from "../api/metadata.ts";
import { timeOf } from "../api/time.ts";
import type { KubeObject, Objects, StorageClass } from "../api/types.ts";
import type { AdmissionPlugin } from "./plugin.ts";

export const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
export const CLAIM_PROTECTION = "kubernetes.io/pvc-protection";
export const VOLUME_PROTECTION = "kubernetes.io/pv-protection";

export const storage: AdmissionPlugin = {
  mutate(object, cluster, old) {
    if (old) return object;
    if (object.kind === "PersistentVolume") return withFinalizer(object, VOLUME_PROTECTION);
    if (!isKind(object, "PersistentVolumeClaim")) return object;
    const storageClassName = object.spec.storageClassName ?? defaultStorageClass(cluster)?.metadata.name;
    const spec = storageClassName === undefined ? object.spec : { ...object.spec, storageClassName };
    return withFinalizer({ ...object, spec }, CLAIM_PROTECTION);
  },
};

/** Of several defaults, the newest wins. */
export function defaultStorageClass(cluster: Objects): StorageClass | undefined {
  const created = ({ metadata }: StorageClass): number => timeOf(metadata.creationTimestamp);
  return cluster.list("StorageClass")
    .filter(({ metadata }) => metadata.annotations?.[DEFAULT_CLASS] === "true")
    .sort((a, b) => created(b) - created(a) || byKey(a, b))[0];
}

function withFinalizer(object: KubeObject, finalizer: string): KubeObject {
  const finalizers = [...new Set([...object.metadata.finalizers ?? [], finalizer])];
  return { ...object, metadata: { ...object.metadata, finalizers } };
}
