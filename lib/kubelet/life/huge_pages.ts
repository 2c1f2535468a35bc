/** Volumes of huge pages. The pod's cgroup limits them together, by the size of page. */
import { parseQuantity, toUnits } from "../../api/quantity.ts";
import { isHugePages, podLimits } from "../../api/resources.ts";
import type { PodSpec, Volume } from "../../api/types.ts";

export const isOfHugePages = (volume: Volume | undefined): boolean =>
  volume?.emptyDir?.medium?.startsWith("HugePages") ?? false;

/** In bytes. The medium `HugePages` names no size, and takes that of the pod's limit. */
export function hugePagesOf(spec: PodSpec, volume: Volume): { page: number; limit: number } | undefined {
  if (!isOfHugePages(volume)) return;
  const size = volume.emptyDir!.medium!.slice("HugePages".length);
  for (const [resource, limit] of podLimits(spec)) {
    if (!isHugePages(resource) || (size && resource !== `hugepages${size}`)) continue;
    return { page: toUnits(parseQuantity(resource.slice("hugepages-".length))), limit: toUnits(limit) };
  }
}
