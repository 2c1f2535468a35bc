/** Which volumes must be attached to a node, and can be attached to only one at a time. */
import { asFields, stableJson, without } from "../base/records.ts";
import { claimOf, type Disk, diskOf, idOf, inTreeDisk, volumeOf } from "./disks.ts";
import type { Objects, PersistentVolume, Pod, Volume } from "./types.ts";

export interface ExclusiveDisk {
  /** The same for every volume that leads to this storage. */
  id: string;
  /** What events call it. */
  name: string;
  /** The pod's volume. */
  volume: Volume;
  /** Absent for a disk that is written into the pod. */
  persistentVolume?: PersistentVolume;
}

/** Well-known providers of folders and file shares. Manifests seldom bring the CSIDriver that would say so. */
const NEVER_ATTACHED = new Set([
  "efs.csi.aws.com",
  "file.csi.azure.com",
  "filestore.csi.storage.gke.io",
  "k8s.io/minikube-hostpath",
  "microk8s.io/hostpath",
  "nfs.csi.k8s.io",
  "openebs.io/local",
  "rancher.io/local-path",
  "smb.csi.k8s.io",
]);

function needsAttaching({ driver }: Disk, objects: Objects): boolean {
  const declared = objects.get("CSIDriver", undefined, driver);
  if (declared) return declared.spec.attachRequired !== false;
  return !NEVER_ATTACHED.has(driver) && !driver.endsWith("nfs-subdir-external-provisioner");
}

/** The kubelet's own plugins for iSCSI and Fibre Channel attach too, with no driver. */
export function attachmentIdOf(volume: PersistentVolume): string | undefined {
  const disk = diskOf(volume);
  if (disk) return idOf(disk);
  const { iscsi, fc } = asFields(volume.spec);
  return iscsi || fc ? stableJson(without(asFields(iscsi ?? fc), "readOnly", "fsType")) : undefined;
}

/** It is the volume's access modes that count, and not those that its claim asked for. */
function throughClaim(pod: Pod, volume: Volume, objects: Objects): ExclusiveDisk | undefined {
  const claim = claimOf(pod, volume, objects);
  const persistentVolume = claim?.status?.phase === "Bound" ? volumeOf(claim, objects) : undefined;
  if (!persistentVolume || persistentVolume.spec.accessModes?.some((mode) => mode.endsWith("Many"))) return;
  const [id, disk] = [attachmentIdOf(persistentVolume), diskOf(persistentVolume)];
  if (id === undefined || (disk && !needsAttaching(disk, objects))) return;
  return { id, name: persistentVolume.metadata.name, volume, persistentVolume };
}

function inline(volume: Volume, objects: Objects): ExclusiveDisk | undefined {
  const disk = inTreeDisk(volume);
  const { azureFile, azureDisk, gcePersistentDisk, portworxVolume } = asFields(volume);
  if (!disk || azureFile || asFields(gcePersistentDisk ?? portworxVolume).readOnly) return;
  if (!needsAttaching(disk, objects)) return;
  return { id: idOf(disk), name: azureDisk ? disk.handle : `${disk.driver}-${disk.handle}`, volume };
}

export function exclusiveDisksOf(pod: Pod, objects: Objects): ExclusiveDisk[] {
  return (pod.spec.volumes ?? []).flatMap((volume) =>
    throughClaim(pod, volume, objects) ?? inline(volume, objects) ?? []
  );
}
