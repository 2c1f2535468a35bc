/** Deleting an object: at once, or once its grace period and its finalizers allow. */
import { forbidden } from "../api/errors.ts";
import { isKind, isTerminating } from "../api/metadata.ts";
import type { DeleteOptions } from "../api/request.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { timeOf, timestamp } from "../base/time.ts";
import { commit, type World } from "../world/world.ts";
import { strategyOf } from "./strategies/strategies.ts";

/** The finalizers that ask the garbage collector to act before the owner goes. */
export const CASCADE_FINALIZERS = { foreground: "foregroundDeletion", orphan: "orphan" };

export function deleteObject(world: World, kind: KindInfo, old: KubeObject, options: DeleteOptions): void {
  const strategy = strategyOf(kind.id);
  const objection = strategy.refusesDeletion?.(old);
  if (objection) throw forbidden(kind, old.metadata.name, objection);
  if (options.dryRun) return;

  const { cascade = "background" } = options;
  const { deletionTimestamp, deletionGracePeriodSeconds: oldGrace = 0, generation } = old.metadata;
  const grace = strategy.gracePeriod?.(old, options.gracePeriod) ?? 0;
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
    ...strategy.deletedStatus && { status: strategy.deletedStatus },
  };
  if (isFreeToGo(doomed)) commit(world, kind.id, old, undefined);
  // A second request can only shorten the wait.
  else if (!isTerminating(old) || grace < oldGrace) commit(world, kind.id, old, doomed);
}

/** Whether nothing holds back an object that has been deleted. */
export function isFreeToGo(object: KubeObject): boolean {
  if (isKind(object, "Namespace") && object.spec?.finalizers?.length) return false;
  return !object.metadata.finalizers?.length && !object.metadata.deletionGracePeriodSeconds;
}
