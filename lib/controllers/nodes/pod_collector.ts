/** Deletes the pods that are bound to a node that does not exist, or that is out of service and cannot stop them. */
import { isTerminating } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { Node } from "../../api/types.ts";
import { remove, updateStatus } from "../../apiserver/calls.ts";
import { disruptedStatus } from "../../apiserver/eviction.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { type Controller, wakeAt } from "../../world/world.ts";
import { isNodeReady } from "./zones.ts";

const NAME = "pod-collector";

/** The real collector looks every 20 s, and acts on a node that has been missing for 40 s. */
const DELAY = 60;
const PERIOD = 20;

const ORPHANED = { reason: "DeletionByPodGC", message: "PodGC: node no longer exists" };

/** An administrator's word that a node which is not Ready has really stopped. */
function isOutOfService(node: Node | undefined): boolean {
  return Boolean(node?.spec?.taints?.some(({ key }) => key === "node.kubernetes.io/out-of-service")) &&
    !isNodeReady(node);
}

export const podCollector: Controller = {
  name: NAME,
  watches: {
    Node(world, { before, after }) {
      if (after === undefined) wakeAt(world, NAME, before!.metadata.name, world.now + DELAY);
      else if (isOutOfService(after)) wakeAt(world, NAME, after.metadata.name, world.now + PERIOD);
    },
    Pod(world, { before, after }) {
      const node = after?.spec.nodeName;
      if (node && !before?.spec.nodeName && !world.store.get("Node", "", node)) {
        wakeAt(world, NAME, node, world.now + DELAY);
      } else if (node && isTerminating(after) && isOutOfService(world.store.get("Node", "", node))) {
        wakeAt(world, NAME, node, world.now + PERIOD);
      }
    },
  },
  reconcile(world, name) {
    const node = world.store.get("Node", "", name);
    if (node && !isOutOfService(node)) return;
    for (const pod of podsOnNode(world, name)) {
      if (node && !isTerminating(pod)) continue;
      // No kubelet is left to end the pod, and a Job may be waiting for that.
      const cause = { ...ORPHANED, observedGeneration: pod.metadata.generation };
      const status = node ? pod.status : disruptedStatus(pod, cause, world.now);
      const failed = { ...status, phase: "Failed" as const, observedGeneration: pod.metadata.generation };
      remove(world, isFinished(pod) ? pod : updateStatus(world, pod, failed), { gracePeriod: 0 });
    }
  },
};
