/** Deletes the pods that do not tolerate their node's NoExecute taints, or no longer do. */
import { noExecuteTaints } from "../../api/matching/taints.ts";
import { controllerOf, isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import type { Pod } from "../../api/types.ts";
import { disrupt } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { hostOf } from "../../kubelet/host.ts";
import { recordEvent } from "../../world/events.ts";
import { podsOnNode } from "../../world/lookups.ts";
import { type Controller, defineMemory, enqueue, wakeAt, type World } from "../../world/world.ts";
import { secondsTolerated } from "./no_execute.ts";

const NAME = "taint-eviction-controller";

/** When each pod's time is up, by its UID. */
const deadlines = defineMemory<number>("taint eviction deadlines");

/** A key names a pod. */
export const taintEviction: Controller = {
  name: NAME,
  watches: {
    Node(world, { before, after }) {
      if (equal(noExecuteTaints(before), noExecuteTaints(after))) return;
      for (const pod of podsOnNode(world, (after ?? before)!.metadata.name)) enqueue(world, NAME, keyOf(pod));
    },
    Pod(world, { before, after }) {
      if (after === undefined) deadlines.delete(world, before!.metadata.uid!);
      else if (after.spec !== before?.spec && patienceOf(world, after) < Infinity) {
        // With tolerationSeconds 0, each replacement can be scheduled back and deleted at once, for ever.
        // A real cluster takes time over each turn, so this one does too.
        const mayLoop = before !== undefined && !before.spec.nodeName && controllerOf(after) !== undefined;
        wakeAt(world, NAME, keyOf(after), world.now + (mayLoop && patienceOf(world, after) === 0 ? 1 : 0));
      }
    },
  },
  reconcile(world, key) {
    const pod = world.store.get("Pod", ...splitKey(key));
    if (pod === undefined || isTerminating(pod)) return;
    const { uid = "", generation } = pod.metadata;
    const patience = patienceOf(world, pod);
    const planned = deadlines.get(world, uid);
    if (patience === Infinity) {
      if (planned !== undefined) tell(world, pod, "Cancelling deletion of");
      return deadlines.delete(world, uid);
    }
    // A countdown that has begun is not reset by a later taint, unless that one is not tolerated at all.
    const deadline = patience === 0 ? world.now : planned ?? world.now + patience;
    if (deadline > world.now) {
      deadlines.set(world, uid, deadline);
      return wakeAt(world, NAME, key, deadline);
    }
    tell(world, pod, "Marking for deletion");
    disrupt(world, pod, {
      reason: "DeletionByTaintManager",
      message: "Taint manager: deleting due to NoExecute taint",
      observedGeneration: generation,
    });
  },
};

function patienceOf(world: World, pod: Pod): number {
  const node = pod.spec.nodeName ? world.store.get("Node", "", pod.spec.nodeName) : undefined;
  const taints = node && hostOf(node).evicting;
  return taints ? secondsTolerated(pod, taints) : Infinity;
}

function tell(world: World, pod: Pod, action: string): void {
  recordEvent(world, pod, NAME, "Normal", "TaintManagerEviction", `${action} Pod ${keyOf(pod)}`);
}
