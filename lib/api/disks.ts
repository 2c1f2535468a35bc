/** The storage behind a volume, as a CSI driver knows it. The clouds' in-tree types are handed to such drivers. */
import { asFields, own } from "../base/records.ts";
import type { Objects, PersistentVolume, PersistentVolumeClaim, Pod, Volume } from "./types.ts";

/** The CSI driver that the volumes which Podlab makes name. */
export const STAND_IN_DRIVER = "stand-in.podlab";
/** On a volume that was made on demand: the provisioner of its class. */
export const PROVISIONED_BY = "pv.kubernetes.io/provisioned-by";

export interface Disk {
  driver: string;
  /** Tells it from the driver's other volumes. */
  handle: string;
  /** The in-tree plugin that it was written for. */
  plugin?: string;
}

/** Each in-tree type, the field that names the disk, and the plugin's name after `kubernetes.io/`. */
const MIGRATED = [
  ["awsElasticBlockStore", "volumeID", "aws-ebs", "ebs.csi.aws.com"],
  ["azureDisk", "diskURI", "azure-disk", "disk.csi.azure.com"],
  ["azureFile", "shareName", "azure-file", "file.csi.azure.com"],
  ["cinder", "volumeID", "cinder", "cinder.csi.openstack.org"],
  ["gcePersistentDisk", "pdName", "gce-pd", "pd.csi.storage.gke.io"],
  ["portworxVolume", "volumeID", "portworx-volume", "pxd.portworx.com"],
  ["vsphereVolume", "volumePath", "vsphere-volume", "csi.vsphere.vmware.com"],
].map(([type, field, plugin, driver]) => ({ type, field, plugin: `kubernetes.io/${plugin}`, driver }));

export function provisionedDisk(provisioner: string, handle: string): Disk {
  const { driver = provisioner, plugin } = MIGRATED.find(({ plugin }) => plugin === provisioner) ?? {};
  return { driver, handle, plugin };
}

/** Of a volume that is written into a pod, or of the spec of a PersistentVolume. */
export function inTreeDisk(source: Volume | PersistentVolume["spec"]): Disk | undefined {
  const known = MIGRATED.find(({ type }) => type in source);
  if (!known) return undefined;
  const name = String(asFields(asFields(source)[known.type])[known.field]);
  return { driver: known.driver, handle: name.replace(/^aws:\/\/[^/]*\//, ""), plugin: known.plugin };
}

/** A volume that Podlab made counts as one of the provisioner that it stood in for. */
export function diskOf({ metadata, spec }: PersistentVolume): Disk | undefined {
  if (!spec.csi) return inTreeDisk(spec);
  const { driver, volumeHandle: handle } = spec.csi;
  if (driver !== STAND_IN_DRIVER) return { driver, handle };
  return provisionedDisk(own(metadata.annotations, PROVISIONED_BY) ?? driver, handle);
}

export const idOf = ({ driver, handle }: Disk): string => `${driver}^${handle}`;

/** The claim of one of a pod's volumes, if it is of a type that has one. */
export function claimNameOf(
  pod: Pod,
  { name, persistentVolumeClaim, ephemeral }: Volume,
): string | undefined {
  return persistentVolumeClaim?.claimName ?? (ephemeral && `${pod.metadata.name}-${name}`);
}

export function claimOf(
  pod: Pod,
  volume: Volume,
  objects: Pick<Objects, "get">,
): PersistentVolumeClaim | undefined {
  const name = claimNameOf(pod, volume);
  return name === undefined ? undefined : objects.get("PersistentVolumeClaim", pod.metadata.namespace, name);
}

export function volumeOf(
  { spec }: PersistentVolumeClaim,
  objects: Pick<Objects, "get">,
): PersistentVolume | undefined {
  return spec.volumeName ? objects.get("PersistentVolume", undefined, spec.volumeName) : undefined;
}
