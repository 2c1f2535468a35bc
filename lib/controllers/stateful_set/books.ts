/** What a StatefulSet's controller knows of its pods. A step changes few, so the rest is kept from sync to sync. */
import { isTerminating, keyOf } from "../../api/metadata.ts";
import { isReady } from "../../api/pods.ts";
import type { Pod, StatefulSet } from "../../api/types.ts";
import { addCount } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { type Index, indexed, type World } from "../../world/world.ts";
import { Checklist } from "../shared/checklist.ts";
import { availablePods } from "../shared/pod_control.ts";
import { revisionLabelOf } from "../shared/revisions.ts";
import { type Roster, rosterOf } from "../shared/roster.ts";
import { claimNameOf, isWanted, ordinalOf, ordinalsOf, podNameOf } from "./identity.ts";

export interface Books {
  roster: Roster;
  /** By ordinal. A pod holds its ordinal until it is gone, however long its node takes to confirm that. */
  pods: Map<number, Pod>;
  /** The ordinals that have a pod, but are not wanted. */
  surplus: Set<number>;
  ready: number;
  /** Those that are Ready, but not yet for `minReadySeconds`. */
  maturing: Set<Pod>;
  /** How many of each revision are not being deleted. */
  staying: Map<string | undefined, number>;
  /** Counts from the lowest wanted ordinal. Ticked where the pod is healthy and its claims are in order. */
  filled: Checklist;
  /** Counts from the highest wanted ordinal. Ticked where the pod is healthy and of the revision. */
  updated: { revision?: string; list: Checklist };
  /** Set once a name such as `web-01` has been seen, which may share its ordinal with another. */
  hasOddName: boolean;
}

const kept = new WeakMap<Roster, Books>();

/** Adopts and releases pods, and brings the books up to date. They do not change until the next call. */
export function booksOf(world: World, set: StatefulSet): Books {
  const roster = rosterOf(world, set, set.spec, (pod) => ordinalOf(set, pod) !== undefined);
  if (kept.get(roster)?.hasOddName) kept.delete(roster);
  const books = entry(kept, roster, () => open(set, roster));
  for (const pod of availablePods(world, set, [...books.maturing], set.spec.minReadySeconds)) {
    books.maturing.delete(pod);
  }
  return books;
}

function open(set: StatefulSet, roster: Roster): Books {
  const books: Books = {
    roster,
    pods: new Map(),
    surplus: new Set(),
    ready: 0,
    maturing: new Set(),
    staying: new Map(),
    filled: new Checklist(),
    updated: { list: new Checklist() },
    hasOddName: false,
  };
  const { start, end } = ordinalsOf(set);
  roster.follow((pod, sign) => {
    const ordinal = ordinalOf(set, pod)!;
    books.hasOddName ||= pod.metadata.name !== podNameOf(set, ordinal);
    books.filled.untick(ordinal - start);
    books.updated.list.untick(end - 1 - ordinal);
    if (isReady(pod)) books.ready += sign;
    if (!isTerminating(pod)) addCount(books.staying, revisionLabelOf(pod), sign);
    if (sign > 0) {
      books.pods.set(ordinal, pod);
      if (!isWanted(set, ordinal)) books.surplus.add(ordinal);
      if (isReady(pod)) books.maturing.add(pod);
    } else {
      books.pods.delete(ordinal);
      books.surplus.delete(ordinal);
      books.maturing.delete(pod);
    }
  });
  return books;
}

/** The tick that rests on each claim, by the claim's key and then by the set's UID. */
const ticksByClaim: Index<Map<string, Map<string, [Checklist, number]>>> = {
  kind: "PersistentVolumeClaim",
  build: () => new Map(),
  update(byClaim, { before, after }) {
    const key = keyOf((after ?? before)!);
    for (const [list, item] of byClaim.get(key)?.values() ?? []) list.untick(item);
    byClaim.delete(key);
  },
};

/** The ordinal needs no further look until its pod or one of its claims changes. */
export function tickFilled(world: World, set: StatefulSet, { filled }: Books, ordinal: number): void {
  const item = ordinal - ordinalsOf(set).start;
  filled.tick(item);
  for (const template of set.spec.volumeClaimTemplates ?? []) {
    const key = `${set.metadata.namespace}/${claimNameOf(set, template, ordinal)}`;
    entry(indexed(world, ticksByClaim), key, () => new Map()).set(set.metadata.uid!, [filled, item]);
  }
}
