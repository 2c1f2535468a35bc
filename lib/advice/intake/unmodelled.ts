/** The fields that bear on placement in a real cluster, and that Podlab does not model. */
import type { FieldError } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import type { JobSpec, KubeObject, Objects, PodSpec, Volume } from "../../api/types.ts";
import { DEFAULT_SCHEDULER } from "../../api/well_known.ts";
import { isRecord } from "../../base/records.ts";
import { STAND_IN_DRIVER } from "../../controllers/storage/provisioner.ts";
import { isManagedElsewhere } from "../../world/jobs.ts";

/** In-tree volume types that a CSI driver attaches, and that so count against a node's attach limit. */
const ATTACHED_DISKS = [
  "awsElasticBlockStore",
  "azureDisk",
  "cinder",
  "gcePersistentDisk",
  "portworxVolume",
  "vsphereVolume",
];

/** Paths are relative to the pod's spec. */
export function unmodelledFields(objects: Objects, namespace: string, spec: PodSpec): FieldError[] {
  const { resourceClaims = [], schedulerName = DEFAULT_SCHEDULER, volumes = [] } = spec;
  const attached = volumes.findIndex((volume) => isAttached(objects, namespace, volume));
  return [
    resourceClaims.length > 0 && {
      path: "resourceClaims",
      message: "dynamic resource allocation is not modelled, so the pod is placed as if it claimed no device",
    },
    schedulerName !== DEFAULT_SCHEDULER && {
      path: "schedulerName",
      message: `only ${DEFAULT_SCHEDULER} is modelled, so a pod left to "${schedulerName}" gets no node`,
    },
    attached >= 0 && {
      path: `volumes[${attached}]`,
      message: "CSI attach limits are not modelled, so a node takes any number of such volumes",
    },
  ].filter((field) => field !== false);
}

/** The same for an object that is no pod, with whole paths. */
export function unmodelledInObject(object: KubeObject): FieldError[] {
  if (isKind(object, "Job")) return unmodelledInJob("spec", object.spec);
  if (isKind(object, "CronJob")) {
    return unmodelledInJob("spec.jobTemplate.spec", object.spec.jobTemplate.spec);
  }
  const { kind, spec } = object;
  const drivers = kind === "CSINode" && isRecord(spec) && Array.isArray(spec.drivers) ? spec.drivers : [];
  const limited = drivers.findIndex((driver) => isRecord(driver) && driver.allocatable !== undefined);
  if (limited >= 0) {
    return [{ path: `spec.drivers[${limited}].allocatable`, message: "CSI attach limits are not modelled" }];
  }
  const hard = kind === "ResourceQuota" && isRecord(spec) && isRecord(spec.hard) ? spec.hard : {};
  if (Object.keys(hard).some((name) => name.endsWith(".deviceclass.resource.k8s.io/devices"))) {
    return [{ path: "spec.hard", message: "a quota on the devices of a DeviceClass is not modelled" }];
  }
  if (kind !== "CSIStorageCapacity") return [];
  return [{ path: "capacity", message: "storage capacity tracking is not modelled" }];
}

function unmodelledInJob(prefix: string, spec: JobSpec): FieldError[] {
  const field = (name: string, message: string): FieldError => ({ path: `${prefix}.${name}`, message });
  return [
    spec.backoffLimitPerIndex !== undefined &&
    field("backoffLimitPerIndex", "only the whole Job's backoffLimit is modelled"),
    spec.successPolicy !== undefined &&
    field("successPolicy", "it is not modelled, so every index must succeed"),
    isManagedElsewhere({ spec }) &&
    field("managedBy", "no such controller runs here, so the Job gets no pods"),
  ].filter((each) => each !== false);
}

function isAttached(objects: Objects, namespace: string, volume: Volume): boolean {
  const claimName = volume.persistentVolumeClaim?.claimName;
  const volumeName = claimName && objects.get("PersistentVolumeClaim", namespace, claimName)?.spec.volumeName;
  const bound = volumeName ? objects.get("PersistentVolume", "", volumeName)?.spec : undefined;
  if (bound?.csi?.driver === STAND_IN_DRIVER) return false;
  return bound?.csi !== undefined || ATTACHED_DISKS.some((type) => type in (bound ?? volume));
}

/** Whether a controller makes the workload's pods. A CronJob's schedule never fires. */
export function isSimulated({ kind }: KubeObject): boolean {
  return kind !== "CronJob";
}
