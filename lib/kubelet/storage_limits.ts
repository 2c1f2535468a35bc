/** Nothing stops a write past a limit on disk. The kubelet notices later, and evicts the whole pod. */
import { isCritical } from "../api/pods.ts";
import { formatQuantity, parseQuantity, toUnits } from "../api/quantity.ts";
import { podLimits } from "../api/resources.ts";
import { limitOf, type PodLoad, totalOf } from "./load.ts";

const RESOURCE = "ephemeral-storage";

/** A limit that is passed. */
export interface StorageViolation {
  type: "storageLimit";
  scope: "emptyDir" | "pod" | "container";
  /** Of the volume, the pod or the container. */
  name: string;
  /** As a quantity. */
  limit: string;
  /** Bytes. */
  usage: number;
}

/** The first that the kubelet comes to: it checks each emptyDir, then the pod, then each container. */
export function storageViolation(load: PodLoad): StorageViolation | undefined {
  const { pod, containers, emptyDirs } = load;
  const used = totalOf(load, "ephemeralStorage");
  if (used === 0 || isCritical(pod)) return;
  const total = podLimits(pod.spec).get(RESOURCE);
  const limits: Omit<StorageViolation, "type">[] = [];
  for (const { name, emptyDir } of pod.spec.volumes ?? []) {
    const size = parseQuantity(emptyDir?.sizeLimit ?? 0);
    const usage = emptyDirs?.get(name)?.ephemeralStorage ?? 0;
    if (size.nanos > 0n) limits.push({ scope: "emptyDir", name, limit: formatQuantity(size), usage });
  }
  if (total) {
    limits.push({ scope: "pod", name: pod.metadata.name, limit: formatQuantity(total), usage: used });
  }
  for (
    const { name, resources } of pod.spec.containers.filter((each) => limitOf(each, RESOURCE) < Infinity)
  ) {
    const usage = containers.get(name)?.ephemeralStorage ?? 0;
    limits.push({ scope: "container", name, limit: resources!.limits![RESOURCE], usage });
  }
  const passed = limits.find(({ usage, limit }) => usage > toUnits(parseQuantity(limit)));
  return passed && { type: "storageLimit", ...passed };
}

export function violationMessage({ scope, name, limit }: StorageViolation): string {
  switch (scope) {
    case "emptyDir":
      return `Usage of EmptyDir volume "${name}" exceeds the limit "${limit}". `;
    case "pod":
      return `Pod ephemeral local storage usage exceeds the total limit of containers ${limit}. `;
    case "container":
      return `Container ${name} exceeded its local ephemeral storage limit "${limit}". `;
  }
}
