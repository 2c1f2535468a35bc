/** Whether a workload still has pods of an older template. */
import { isKind } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { isPaused, isRollable } from "../../client/rollouts.ts";

/** How many pods have the latest template, and how many are yet to be given it. */
export function versionsOf(object: KubeObject): { updated: number; old: number } {
  if (isKind(object, "DaemonSet")) {
    const { currentNumberScheduled = 0, updatedNumberScheduled: updated = 0 } = object.status ?? {};
    return { updated, old: currentNumberScheduled - updated };
  }
  if (!isKind(object, "Deployment") && !isKind(object, "StatefulSet")) return { updated: 0, old: 0 };
  const { replicas = 0, updatedReplicas: updated = 0 } = object.status ?? {};
  const kept = isKind(object, "StatefulSet") ? object.spec.updateStrategy?.rollingUpdate?.partition ?? 0 : 0;
  return { updated, old: replicas - updated - kept };
}

/** Why a new template would replace no pod, if that is so. */
export function whyItStays(object: KubeObject): string | undefined {
  if (!isRollable(object)) return undefined;
  if (isKind(object, "Deployment")) return isPaused(object) ? "it is paused" : undefined;
  return object.spec.updateStrategy?.type === "OnDelete" ? "its update strategy is OnDelete" : undefined;
}

export function isRolling(object: KubeObject): boolean {
  return versionsOf(object).old > 0 && whyItStays(object) === undefined;
}
