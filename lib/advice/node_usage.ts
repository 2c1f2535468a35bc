/** How much of each node is spoken for. */
import { byKey } from "../api/metadata.ts";
import { isFinished } from "../api/pods.ts";
import { reservedSpec } from "../api/resize.ts";
import { amountIn, requestedAmounts } from "../api/resources.ts";
import type { Objects } from "../api/types.ts";

/** In millicores, bytes or pods. */
export interface Share {
  requested: number;
  allocatable: number;
}

export interface NodeUsage {
  name: string;
  pods: Share;
  cpu: Share;
  memory: Share;
}

/** Counts every pod that holds room, whoever made it. Sorted by name. */
export function nodeUsage(objects: Objects): NodeUsage[] {
  const usage = new Map(
    objects.list("Node").sort(byKey).map(({ metadata: { name }, status }) => {
      const share = (resource: string): Share => ({
        requested: 0,
        allocatable: amountIn(status?.allocatable, resource),
      });
      return [name, { name, pods: share("pods"), cpu: share("cpu"), memory: share("memory") }];
    }),
  );
  for (const pod of objects.list("Pod")) {
    const node = usage.get(pod.spec.nodeName ?? "");
    if (!node || isFinished(pod)) continue;
    const amounts = requestedAmounts(reservedSpec(pod));
    node.pods.requested++;
    node.cpu.requested += amounts.get("cpu") ?? 0;
    node.memory.requested += amounts.get("memory") ?? 0;
  }
  return [...usage.values()];
}
