/** Deleting an object: at once, or once its grace period and its finalizers allow. */
import { forbidden } from "../api/errors.ts";
import { isKind, isTerminating } from "../api/metadata.ts";
import { isFinished } from "../api/pods.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { timeOf, timestamp } from "../base/time.ts";
import { commit, type World } from "../world/world.ts";

export interface DeleteOptions {
  /** Seconds. Only a pod on a node has a grace period. */
  gracePeriod?: number;
  /** What becomes of the objects that this one owns. */
  cascade?: "background" | "foreground" | "orphan";
  dryRun?: boolean;
}

/** The finalizers that ask the garbage collector to act before the owner goes. */
export const CASCADE_FINALIZERS = { foreground: "foregroundDeletion", orphan: "orphan" };

const PERMANENT_NAMESPACES = ["default", "kube-system", "kube-public"];

/** Does nothing when the object has gone already. */
export function remove(world: World, object: KubeObject, options: DeleteOptions = {}): void {
  const kind = kindOf(object);
  const { namespace, name, uid } = object.metadata;
  const old = world.store.get(kind.id, namespace, name);
  if (old === undefined || old.metadata.uid !== uid) return;
  if (kind.id === "Namespace" && PERMANENT_NAMESPACES.includes(name)) {
    throw forbidden(kind, name, "this namespace may not be deleted");
  }
  if (kind.id === "PriorityClass" && name.startsWith("system-")) {
    throw forbidden(kind, name, "this is a system priority class and cannot be deleted");
  }
  if (options.dryRun) return;

  const { cascade = "background" } = options;
  const { deletionTimestamp, deletionGracePeriodSeconds: oldGrace = 0, generation } = old.metadata;
  const grace = gracePeriodOf(old, options.gracePeriod);
  const asked = deletionTimestamp ? timeOf(deletionTimestamp) - oldGrace : world.now;
  const doomed: KubeObject = {
    ...old,
    metadata: {
      ...old.metadata,
      deletionTimestamp: timestamp(asked + grace),
      deletionGracePeriodSeconds: grace,
      ...generation !== undefined && !deletionTimestamp && { generation: generation + 1 },
      ...cascade !== "background" &&
        { finalizers: [...new Set([...old.metadata.finalizers ?? [], CASCADE_FINALIZERS[cascade]])] },
    },
    ...kind.id === "Namespace" && { status: { phase: "Terminating" } },
  };
  if (isFreeToGo(doomed)) commit(world, kind.id, old, undefined);
  // A second request can only shorten the wait.
  else if (!isTerminating(old) || grace < oldGrace) commit(world, kind.id, old, doomed);
}

function gracePeriodOf(object: KubeObject, asked: number | undefined): number {
  if (!isKind(object, "Pod") || !object.spec.nodeName || isFinished(object)) return 0;
  const seconds = asked ?? object.spec.terminationGracePeriodSeconds ?? 30;
  // A timestamp cannot hold every 64-bit grace period.
  return seconds < 0 ? 1 : Math.min(seconds, 2 ** 32);
}

/** Whether nothing holds back an object that has been deleted. */
export function isFreeToGo(object: KubeObject): boolean {
  if (isKind(object, "Namespace") && object.spec?.finalizers?.length) return false;
  return !object.metadata.finalizers?.length && !object.metadata.deletionGracePeriodSeconds;
}
