/** How a workload comes to own objects, and hears of changes to them. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import {
  byLabels,
  controllerOf,
  controllerReference,
  isTerminating,
  joinKey,
  keyOf,
} from "../../api/metadata.ts";
import type { Change, KubeObject, ObjectOf, OwnerReference, Pod } from "../../api/types.ts";
import { selectorOf } from "../../api/workloads.ts";
import { revise } from "../../apiserver/calls.ts";
import { equal } from "../../base/records.ts";
import { defineLabelLookup, defineSelectorLookup, ownedBy } from "../../world/lookups.ts";
import { enqueue, type Watch, type World } from "../../world/world.ts";
import { refusals } from "./retries.ts";

const isOrphan = (object: KubeObject): boolean => !controllerOf(object);

const ORPHANS = {
  ControllerRevision: defineLabelLookup("ControllerRevision", isOrphan),
  Pod: defineLabelLookup("Pod", isOrphan),
  ReplicaSet: defineLabelLookup("ReplicaSet", isOrphan),
};

/** The objects that `owner` controls, after it adopts the orphans that match and releases its own that do not. */
export function claim<K extends keyof typeof ORPHANS>(
  world: World,
  owner: KubeObject,
  kind: K,
  mayBelong: (object: ObjectOf<K>) => boolean = () => true,
): ObjectOf<K>[] {
  const selector = selectorOf(owner);
  const isSelected = byLabels((labels) => matchesSelector(selector, labels));
  const matches = (object: KubeObject): boolean => isSelected(object) && mayBelong(object as ObjectOf<K>);
  const claimed: KubeObject[] = [];
  for (const object of ownedBy<string>(world, owner, kind)) {
    if (controllerOf(object)?.uid !== owner.metadata.uid) continue;
    if (matches(object)) claimed.push(object);
    else if (!isTerminating(owner)) {
      const others = object.metadata.ownerReferences!.filter(({ uid }) => uid !== owner.metadata.uid);
      revise(world, object, { metadata: { ownerReferences: others.length > 0 ? others : undefined } });
    }
  }
  for (
    const orphan of isTerminating(owner) ? [] : ORPHANS[kind](world, owner.metadata.namespace!, selector)
  ) {
    if (isTerminating(orphan) || !matches(orphan)) continue;
    const ownerReferences = [...orphan.metadata.ownerReferences ?? [], controllerReference(owner)];
    claimed.push(revise<KubeObject>(world, orphan, { metadata: { ownerReferences } }));
  }
  return claimed as ObjectOf<K>[];
}

/** Whether there is a pod for `owner` to adopt. */
export function hasOrphanFor(world: World, owner: KubeObject, belongs: (pod: Pod) => boolean): boolean {
  return ORPHANS.Pod(world, owner.metadata.namespace!, selectorOf(owner)).some((pod) =>
    !isTerminating(pod) && belongs(pod)
  );
}

/** Wakes the controller named after `kind` when an object's spec changes, and not when only its status does. */
export function watchSpec(kind: string): Watch<KubeObject> {
  return (world, { before, after }) => {
    if (!after) return;
    const { generation, annotations, uid } = after.metadata;
    // A real controller wakes at any write, which shows only in one that is backing off.
    const isNudged = refusals.get(world, uid!) && !equal(before?.metadata.annotations, annotations);
    if (before?.metadata.generation !== generation || isNudged) {
      enqueue(world, kind, keyOf(after));
    }
  };
}

/** Wakes the controller named after `kind` for the workload that owns, or could adopt, the changed object. */
export function watchOwned(kind: string): Watch<KubeObject> {
  const adoptersOf = defineSelectorLookup(kind, selectorOf);
  // Replicas share their reference and are written one after another, so their owner's key is built once.
  let last: { namespace?: string; owner?: OwnerReference; key: string } = { key: "" };
  const keyOfOwner = (namespace: string | undefined, owner: OwnerReference): string => {
    if (last.owner !== owner || last.namespace !== namespace) {
      last = { namespace, owner, key: joinKey(namespace, owner.name) };
    }
    return last.key;
  };
  return (world, change) => {
    const { before, after } = change;
    const { namespace } = (after ?? before)!.metadata;
    const is = after && controllerOf(after);
    const was = before && controllerOf(before);
    if (is?.kind === kind) enqueue(world, kind, keyOfOwner(namespace, is));
    if (was !== is && was?.kind === kind) enqueue(world, kind, keyOfOwner(namespace, was));
    if (is || !mayBeAdopted(change)) return;
    for (const workload of adoptersOf(world, after!)) enqueue(world, kind, keyOf(workload));
  };
}

function mayBeAdopted({ before, after }: Change): boolean {
  if (!after?.metadata.labels) return false;
  return !before || controllerOf(before) !== undefined ||
    !equal(before.metadata.labels, after.metadata.labels);
}
