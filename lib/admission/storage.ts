/** Gives a claim the default StorageClass, and guards claims and volumes against deletion while in use. */
import { byKey, isKind } from "../api/metadata.ts";
import { namedClass } from "../api/storage.ts";
import type { KubeObject, Objects, StorageClass } from "../api/types.ts";
import { own } from "../base/records.ts";
import { timeOf } from "../base/time.ts";
import type { AdmissionPlugin } from "./plugin.ts";

export const DEFAULT_CLASS = "storageclass.kubernetes.io/is-default-class";
const BETA_DEFAULT_CLASS = "storageclass.beta.kubernetes.io/is-default-class";
export const CLAIM_PROTECTION = "kubernetes.io/pvc-protection";
export const VOLUME_PROTECTION = "kubernetes.io/pv-protection";

export const storage: AdmissionPlugin = {
  mutate(object, cluster, old) {
    if (old) return object;
    if (isKind(object, "PersistentVolume")) return withFinalizer(object, VOLUME_PROTECTION);
    if (!isKind(object, "PersistentVolumeClaim")) return object;
    const adopted = namedClass(object) === undefined && defaultStorageClass(cluster);
    const spec = adopted ? { ...object.spec, storageClassName: adopted.metadata.name } : object.spec;
    return withFinalizer({ ...object, spec }, CLAIM_PROTECTION);
  },
};

export function isDefaultClass({ metadata }: StorageClass): boolean {
  return [DEFAULT_CLASS, BETA_DEFAULT_CLASS].some((key) => own(metadata.annotations, key) === "true");
}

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
