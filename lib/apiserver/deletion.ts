/** Deleting an object: at once, or once its grace period and its finalizers allow. */
import { conflict, forbidden } from "../api/errors.ts";
import { isKind, isTerminating } from "../api/metadata.ts";
import type { DeleteOptions } from "../api/request.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { timeOf, timestamp } from "../base/time.ts";
import { commit, type World } from "../world/world.ts";
import { strategyOf } from "./strategies/strategies.ts";

/** The finalizers that ask the garbage collector to act before the owner goes. */
export const CASCADE_FINALIZERS = { foreground: "foregroundDeletion", orphan: "orphan" };

/** Gives the object as the request leaves it, or as it last was if it goes. */
export function deleteObject(
  world: World,
  kind: KindInfo,
  old: KubeObject,
  options: DeleteOptions,
): KubeObject {
  const strategy = strategyOf(kind.id);
  const objection = strategy.refusesDeletion?.(old);
  if (objection) throw forbidden(kind, old.metadata.name, objection);
  requirePreconditions(kind, old, options);

  // The garbage collector does not follow Events, so it would never take its finalizer off one.
  const cascade = kind.id === "Event" ? "background" : options.cascade ?? "background";
  const { deletionTimestamp, deletionGracePeriodSeconds: oldGrace = 0, generation } = old.metadata;
  const grace = strategy.gracePeriod?.(old, options.gracePeriod) ?? 0;
  const asked = deletionTimestamp ? timeOf(deletionTimestamp) - oldGrace : world.now;
  const added = [
    ...cascade === "background" ? [] : [CASCADE_FINALIZERS[cascade]],
    ...strategy.deletedFinalizer ? [strategy.deletedFinalizer] : [],
  ];
  const doomed: KubeObject = {
    ...old,
    metadata: {
      ...old.metadata,
      deletionTimestamp: timestamp(asked + grace),
      ...kind.id !== "Namespace" && { deletionGracePeriodSeconds: grace },
      ...generation !== undefined && !deletionTimestamp && { generation: generation + 1 },
      ...added.length > 0 && { finalizers: [...new Set([...old.metadata.finalizers ?? [], ...added])] },
    },
    ...strategy.deletedStatus && { status: strategy.deletedStatus },
  };
  const goes = isFreeToGo(doomed);
  // A second request can only shorten the wait.
  if (!goes && isTerminating(old) && grace >= oldGrace) return old;
  if (!options.dryRun) commit(world, kind.id, old, goes ? undefined : doomed);
  return goes && !strategy.gracePeriod ? old : doomed;
}

export function requirePreconditions(kind: KindInfo, { metadata }: KubeObject, options: DeleteOptions): void {
  if (!options.preconditions) return;
  const checks = [["uid", "UID", "deleted and then recreated"], [
    "resourceVersion",
    "ResourceVersion",
    "modified",
  ]] as const;
  for (const [field, label, fate] of checks) {
    const wanted = options.preconditions[field];
    if (wanted === undefined || wanted === metadata[field]) continue;
    const why = `the ${label} in the precondition (${wanted}) does not match the ${label} in record ` +
      `(${metadata[field]}). The object might have been ${fate}`;
    throw conflict({ ...kind, plural: kind.kind }, metadata.name, why);
  }
}

/** Whether nothing holds back an object that has been deleted. */
export function isFreeToGo(object: KubeObject): boolean {
  if (isKind(object, "Namespace") && object.spec?.finalizers?.length) return false;
  return !object.metadata.finalizers?.length && !object.metadata.deletionGracePeriodSeconds;
}
