/** The volumes that a kubelet cannot use, and its words for each. Models its volume manager. */
import { claimNameOf, claimOf, volumeOf } from "../../api/disks.ts";
import { controllerOf, keyOf } from "../../api/metadata.ts";
import { allContainers } from "../../api/pods.ts";
import { isReachableFrom } from "../../api/storage.ts";
import type { PersistentVolume, Pod, Volume } from "../../api/types.ts";
import { type Source, usedVolumes } from "./references.ts";

/** The API server still accepts these types, and no kubelet has a plugin for them. */
const REMOVED = [
  "cephfs",
  "flocker",
  "glusterfs",
  "photonPersistentDisk",
  "quobyte",
  "rbd",
  "scaleIO",
  "storageos",
];

export type VolumeCause =
  | { type: "plugin"; source: string; persistentVolume?: PersistentVolume }
  | { type: "missingClaim" | "unboundClaim" | "foreignClaim"; claim: string }
  | { type: "mode" | "affinity"; persistentVolume: PersistentVolume };

export interface VolumeFault {
  volume: Volume;
  cause: VolumeCause;
  message: string;
  /** Set when the kubelet gets as far as mounting it. Each such fault has an event of its own. */
  isAtMount?: true;
}

type Fault = Omit<VolumeFault, "volume">;

/** The common types that need no storage from outside the node, and so have none of these faults. */
export function isSelfContained({ emptyDir, hostPath, configMap, secret, projected }: Volume): boolean {
  return Boolean(emptyDir ?? hostPath ?? configMap ?? secret ?? projected);
}

export function volumeFaults(pod: Pod, source: Source, volumes = usedVolumes(pod.spec)): VolumeFault[] {
  return volumes.flatMap((volume) => {
    if (isSelfContained(volume)) return [];
    const claim = claimNameOf(pod, volume);
    const fault = claim === undefined ? pluginFault(volume, source) : claimFault(pod, volume, claim, source);
    return fault ? [{ ...fault, volume }] : [];
  });
}

/** A FlexVolume's driver is a program on the node, which is there only if it is assumed to be. */
function pluginFault(volume: Volume, { assumesAbsent }: Source, bound?: PersistentVolume): Fault | undefined {
  const [name, fields] = bound ? [bound.metadata.name, bound.spec] : [volume.name, volume];
  if ("gitRepo" in fields) {
    const message =
      `MountVolume.SetUp failed for volume "${name}" : git-repo volume plugin has been disabled; ` +
      "if necessary, it may be re-enabled by enabling the feature-gate `GitRepoVolumeDriver`";
    return { cause: { type: "plugin", source: "gitRepo" }, message, isAtMount: true };
  }
  const source = [...REMOVED, ...assumesAbsent ? [] : ["flexVolume"]].find((type) => type in fields);
  return source === undefined ? undefined : {
    cause: { type: "plugin", source, persistentVolume: bound },
    message: `failed to get Plugin from volumeSpec for volume "${name}" err=no volume plugin matched`,
  };
}

function claimFault(pod: Pod, volume: Volume, name: string, source: Source): Fault | undefined {
  const { objects } = source;
  const key = `${pod.metadata.namespace}/${name}`;
  const unusable = (type: "missingClaim" | "unboundClaim", problem: string): Fault => (
    { cause: { type, claim: name }, message: `error processing PVC ${key}: ${problem}` }
  );
  const claim = claimOf(pod, volume, objects);
  if (!claim) {
    return unusable(
      "missingClaim",
      `failed to fetch PVC from API server: persistentvolumeclaims "${name}" not found`,
    );
  }
  const persistentVolume = volumeOf(claim, objects);
  if (claim.status?.phase !== "Bound" || !persistentVolume) {
    return unusable("unboundClaim", "PVC is not bound");
  }
  if (volume.ephemeral && controllerOf(claim)?.uid !== pod.metadata.uid) {
    const message = `PVC ${key} was not created for pod ${keyOf(pod)} (pod is not owner)`;
    return { cause: { type: "foreignClaim", claim: name }, message };
  }
  return modeFault(pod, volume, persistentVolume) ?? pluginFault(volume, source, persistentVolume) ??
    affinityFault(pod, persistentVolume, source);
}

/** A PersistentVolume that Podlab inferred from a dump has no mode. */
function modeFault(pod: Pod, { name }: Volume, persistentVolume: PersistentVolume): Fault | undefined {
  const { volumeMode } = persistentVolume.spec;
  const wrongList = volumeMode === "Block" ? "volumeMounts" : "volumeDevices";
  const isMisused = allContainers(pod.spec).some((each) => each[wrongList]?.some((use) => use.name === name));
  if (!volumeMode || !isMisused) return undefined;
  const message = `volume ${name} has volumeMode ${volumeMode}, but is specified in ${wrongList}`;
  return { cause: { type: "mode", persistentVolume }, message };
}

function affinityFault(pod: Pod, persistentVolume: PersistentVolume, { objects }: Source): Fault | undefined {
  const node = objects.get("Node", undefined, pod.spec.nodeName ?? "");
  if (!node || isReachableFrom(persistentVolume, node)) return undefined;
  const { metadata: { name }, spec: { volumeMode } } = persistentVolume;
  const message =
    `${volumeMode === "Block" ? "Map" : "Mount"}Volume.NodeAffinity check failed for volume "${name}" : ` +
    "no matching NodeSelectorTerms";
  return { cause: { type: "affinity", persistentVolume }, message, isAtMount: true };
}

/** The messages of the FailedMount events. */
export function faultMessages(faults: VolumeFault[]): string[] {
  const late = faults.filter(({ isAtMount }) => isAtMount).map(({ message }) => message);
  const early = faults.filter(({ isAtMount }) => !isAtMount);
  if (early.length === 0) return late;
  const names = (some: VolumeFault[]): string => some.map(({ volume }) => volume.name).sort().join(" ");
  const problems = [...new Set(early.map(({ message }) => message))].sort().join("; ");
  return [
    `Unable to attach or mount volumes: unmounted volumes=[${names(faults)}], unattached volumes=[], ` +
    `failed to process volumes=[${names(early)}]: ${problems}`,
    ...late,
  ];
}
