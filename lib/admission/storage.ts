/** Gives a claim the default StorageClass, and guards claims and volumes against deletion while in use. */
import { byKey, isKind } from "../api/metadata.ts";
import { isDefaultClass, namedClass } from "../api/storage.ts";
import type { KubeObject, Objects, StorageClass } from "../api/types.ts";
import { timeOf } from "../base/time.ts";
import type { AdmissionPlugin } from "./plugin.ts";

export const CLAIM_PROTECTION = "kubernetes.io/pvc-protection";
export const VOLUME_PROTECTION = "kubernetes.io/pv-protection";

export const defaultClass: AdmissionPlugin = {
  mutate(claim, cluster, old) {
    if (old || !isKind(claim, "PersistentVolumeClaim")) return claim;
    const adopted = namedClass(claim) === undefined && defaultStorageClass(cluster);
    return adopted ? { ...claim, spec: { ...claim.spec, storageClassName: adopted.metadata.name } } : claim;
  },
};

export const useProtection: AdmissionPlugin = {
  mutate(object, _cluster, old) {
    if (old) return object;
    if (isKind(object, "PersistentVolume")) return withFinalizer(object, VOLUME_PROTECTION);
    return isKind(object, "PersistentVolumeClaim") ? withFinalizer(object, CLAIM_PROTECTION) : object;
  },
};

/** Of several defaults, the newest wins. */
export function defaultStorageClass(cluster: Objects): StorageClass | undefined {
  const created = ({ metadata }: StorageClass): number => timeOf(metadata.creationTimestamp);
  return cluster.list("StorageClass")
    .filter(isDefaultClass)
    .sort((a, b) => created(b) - created(a) || byKey(a, b))[0];
}

function withFinalizer(object: KubeObject, finalizer: string): KubeObject {
  const finalizers = [...new Set([...object.metadata.finalizers ?? [], finalizer])];
  return { ...object, metadata: { ...object.metadata, finalizers } };
}
