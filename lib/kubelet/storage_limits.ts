/** Nothing stops a write past an ephemeral-storage limit. The kubelet notices later, and evicts the whole pod. */
import { isCritical } from "../api/pods.ts";
import { formatQuantity, toUnits } from "../api/quantity.ts";
import { podLimits } from "../api/resources.ts";
import { limitOf, type PodLoad, totalOf } from "./load.ts";

const RESOURCE = "ephemeral-storage";

/** The message to evict the pod with, if it is over a limit. */
export function storageViolation(load: PodLoad): string | undefined {
  const { pod, containers } = load;
  const used = totalOf(load, "ephemeralStorage");
  if (used === 0 || isCritical(pod)) return;
  const total = podLimits(pod.spec).get(RESOURCE);
  if (total !== undefined && used > toUnits(total)) {
    return `Pod ephemeral local storage usage exceeds the total limit of containers ${
      formatQuantity(total)
    }. `;
  }
  const over = pod.spec.containers.find((container) =>
    (containers.get(container.name)?.ephemeralStorage ?? 0) > limitOf(container, RESOURCE)
  );
  return over &&
    `Container ${over.name} exceeded its local ephemeral storage limit "${
      over.resources!.limits![RESOURCE]
    }". `;
}
