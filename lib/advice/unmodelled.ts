/** The fields that bear on placement in a real cluster, and that Podlab does not model. */
import type { FieldError } from "../api/errors.ts";
import { isRecord } from "../api/records.ts";
import type { KubeObject, Objects, PodSpec, Volume } from "../api/types.ts";

export const DEFAULT_SCHEDULER = "default-scheduler";

/** In-tree volume types that a CSI driver attaches, and that so count against a node's attach limit. */
const ATTACHED_DISKS = [
  "awsElasticBlockStore",
  "azureDisk",
  "cinder",
  "gcePersistentDisk",
  "portworxVolume",
  "vsphereVolume",
];

const IGNORED_KINDS = new Map<string, FieldError>([
  ["CSIStorageCapacity", { path: "capacity", message: "storage capacity tracking is not modelled" }],
]);

/** Paths are relative to the pod's spec. */
export function unmodelledFields(objects: Objects, namespace: string, spec: PodSpec): FieldError[] {
  const { resourceClaims = [], schedulerName = DEFAULT_SCHEDULER, volumes = [] } = spec;
  const fields: FieldError[] = [];
  if (resourceClaims.length > 0) {
    fields.push({
      path: "resourceClaims",
      message: "dynamic resource allocation is not modelled, so the pod is placed as if it claimed no device",
    });
  }
  if (schedulerName !== DEFAULT_SCHEDULER) {
    fields.push({
      path: "schedulerName",
      message: `only ${DEFAULT_SCHEDULER} is modelled, so a pod left to "${schedulerName}" gets no node`,
    });
  }
  const attached = volumes.findIndex((volume) => isAttached(objects, namespace, volume));
  if (attached >= 0) {
    fields.push({
      path: `volumes[${attached}]`,
      message: "CSI attach limits are not modelled, so a node takes any number of such volumes",
    });
  }
  return fields;
}

/** The same for an object that is no pod, with whole paths. */
export function unmodelledInObject({ kind, spec }: KubeObject): FieldError[] {
  const drivers = kind === "CSINode" && isRecord(spec) && Array.isArray(spec.drivers) ? spec.drivers : [];
  const limited = drivers.findIndex((driver) => isRecord(driver) && driver.allocatable !== undefined);
  if (limited >= 0) {
    return [{ path: `spec.drivers[${limited}].allocatable`, message: "CSI attach limits are not modelled" }];
  }
  const hard = kind === "ResourceQuota" && isRecord(spec) && isRecord(spec.hard) ? spec.hard : {};
  if (Object.keys(hard).some((name) => name.endsWith(".deviceclass.resource.k8s.io/devices"))) {
    return [{ path: "spec.hard", message: "a quota on the devices of a DeviceClass is not modelled" }];
  }
  const ignored = IGNORED_KINDS.get(kind);
  return ignored ? [ignored] : [];
}

function isAttached(objects: Objects, namespace: string, volume: Volume): boolean {
  const claimName = volume.persistentVolumeClaim?.claimName;
  const volumeName = claimName && objects.get("PersistentVolumeClaim", namespace, claimName)?.spec.volumeName;
  const bound = volumeName ? objects.get("PersistentVolume", "", volumeName)?.spec : undefined;
  return bound?.csi !== undefined || ATTACHED_DISKS.some((type) => type in (bound ?? volume));
}

const KINDS_WITHOUT_CONTROLLER = new Set(["CronJob", "Job", "StatefulSet"]);

/** Whether a controller makes the workload's pods. The other kinds are only stored. */
export function isSimulated({ kind }: KubeObject): boolean {
  return !KINDS_WITHOUT_CONTROLLER.has(kind);
}
