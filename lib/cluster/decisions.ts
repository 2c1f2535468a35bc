/** Why a pod is where it is. Nothing is kept for this: a past decision is made again from the store's history. */
import type { Pod } from "../api/types.ts";
import { boundByHand } from "../apiserver/binding.ts";
import { driversOf } from "../controllers/scheduler/devices.ts";
import {
  awaitsScheduling,
  bindingFailure,
  bindsWith,
  profileOf,
  snapshotOf,
} from "../controllers/scheduler/scheduler.ts";
import { willProvision } from "../controllers/storage/provisioner.ts";
import { volumePlanner } from "../scheduler/claims.ts";
import type { Decision } from "../scheduler/decision.ts";
import { decide, schedulePod } from "../scheduler/schedule.ts";
import type { Revision } from "../world/store.ts";
import type { World } from "../world/world.ts";
import { hasForgotten } from "./forgetting.ts";

/**
 * For a bound pod, the decision as it was made; for a Pending one, as things stand. Undefined when the
 * scheduler has had no part: the pod named its node, is gated, or belongs to another scheduler.
 */
export function explainPod(world: World, pod: Pod): Decision | undefined {
  if (awaitsScheduling(world, pod)) return explainPending(world, pod);
  const binding = scheduledBinding(world, pod);
  if (binding === undefined) return undefined;
  const decision = schedulePod(binding.before as Pod, world.store.at(binding.previous!), {
    seed: world.seed,
    profile: profileOf(world, pod),
    drivers: driversOf(world),
  });
  // The tie may have been broken by a hook.
  return { ...decision, node: pod.spec.nodeName! };
}

function explainPending(world: World, pod: Pod): Decision {
  const profile = profileOf(world, pod)!;
  const decision = decide(pod, snapshotOf(world), profile, world.seed);
  const failure = decision.node && bindingFailure(pod);
  if (failure) return { ...decision, node: null, message: failure };
  const node = world.store.get("Node", undefined, decision.node ?? "");
  const claims = node && bindsWith(profile, "VolumeBinding")
    ? volumePlanner(pod, snapshotOf(world).storage).planFor(node).toProvision.filter((claim) =>
      !willProvision(world, claim)
    )
    : [];
  if (claims.length === 0) return decision;
  const names = claims.map(({ metadata }) => `"${metadata.name}"`).join(", ");
  const message =
    `waiting on ${decision.node} for a volume to be provisioned for persistentvolumeclaim ${names}: ` +
    "no provisioner takes it, so add a PersistentVolume that matches";
  return { ...decision, node: null, message };
}

/** Whether the scheduler chose a bound pod's node, although the history that would say why is gone. */
export function isDecisionForgotten(world: World, { metadata: { uid } }: Pod): boolean {
  if (!hasForgotten(world) || boundByHand.get(world, uid!)) return false;
  for (let write = world.store.head; write.previous; write = write.previous) {
    if (!write.before && write.after?.metadata.uid === uid) return false;
  }
  return true;
}

function scheduledBinding(world: World, pod: Pod): Revision | undefined {
  if (!pod.spec.nodeName || boundByHand.get(world, pod.metadata.uid!)) return undefined;
  for (let write: Revision | undefined = world.store.head; write; write = write.previous) {
    const before = write.before as Pod | undefined;
    if (before?.metadata.uid === pod.metadata.uid && !before!.spec.nodeName) return write;
  }
}
