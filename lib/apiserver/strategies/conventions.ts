/** The ways in which kinds differ in how they are updated and deleted. */
import type { KindInfo } from "../../api/schema/kinds.ts";

const CREATED_BY_UPDATE = [
  ...["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"],
  ...["Endpoints", "Event", "Lease", "LimitRange", "RuntimeClass", "Service"],
];

const UPDATED_BY_VERSION = [
  ...["APIService", "CustomResourceDefinition", "Lease", "PodDisruptionBudget", "RuntimeClass"],
  ...["CSIDriver", "CSINode", "CSIStorageCapacity", "VolumeAttachment"],
];

const SHOWN_WHEN_DELETED = [
  ...["PersistentVolume", "PersistentVolumeClaim", "Pod", "PodTemplate", "ResourceQuota"],
  ...["Service", "ServiceAccount"],
  ...["CSIDriver", "CSINode", "StorageClass", "VolumeAttachment", "VolumeAttributesClass"],
];

/** Whether an update of an object that does not exist creates it. */
export function isCreatedByUpdate({ id }: KindInfo): boolean {
  return CREATED_BY_UPDATE.includes(id);
}

/** Whether an update must name the resourceVersion that it replaces. */
export function isUpdatedByVersion({ id, group, builtIn }: KindInfo): boolean {
  return !builtIn || group === "admissionregistration.k8s.io" || UPDATED_BY_VERSION.includes(id);
}

/** Whether a finished deletion is answered with the object, and not with a Status. */
export function isShownWhenDeleted({ id, group }: KindInfo): boolean {
  return group === "resource.k8s.io" || SHOWN_WHEN_DELETED.includes(id);
}

/** Whether a deletion that names no policy leaves what the object owns. kubectl always names one. */
export function orphansByDefault({ id }: KindInfo): boolean {
  return id === "Job" || id === "ReplicationController";
}
