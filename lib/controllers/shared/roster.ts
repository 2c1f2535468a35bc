/** Keeps a controller's books on a set's pods between syncs, so that a sync costs what changed and not what there is. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import { controllerOf } from "../../api/metadata.ts";
import type { DaemonSet, Pod, StatefulSet } from "../../api/types.ts";
import { addCount } from "../../base/numbers.ts";
import { equal } from "../../base/records.ts";
import { type Index, indexed, type World } from "../../world/world.ts";
import { claim, hasOrphanFor } from "./ownership.ts";
import { revisionLabelOf } from "./revisions.ts";

/** The pods that a set controls, as of the last `rosterOf`. A new spec gets a new roster. */
export class Roster {
  /** By UID. */
  readonly pods = new Map<string, Pod>();
  /** How many have each revision label. A label that none has is left out. */
  readonly revisions = new Map<string | undefined, number>();
  /** What has been written since, by UID. Undefined for a pod that is no longer the set's. */
  readonly news = new Map<string, Pod | undefined>();
  #follower?: (pod: Pod, sign: 1 | -1) => void;

  constructor(readonly spec: unknown) {}

  /** Tells `follower` of each pod that is here or comes (1), and each that goes (-1). A change is one of each. */
  follow(follower: (pod: Pod, sign: 1 | -1) => void): void {
    this.#follower = follower;
    for (const pod of this.pods.values()) follower(pod, 1);
  }

  enter(uid: string, pod: Pod | undefined): void {
    const old = this.pods.get(uid);
    if (pod) this.pods.set(uid, pod);
    else this.pods.delete(uid);
    if (old) this.#count(old, -1);
    if (pod) this.#count(pod, 1);
  }

  #count(pod: Pod, sign: 1 | -1): void {
    const label = revisionLabelOf(pod);
    addCount(this.revisions, label, sign);
    if (this.revisions.get(label) === 0) this.revisions.delete(label);
    this.#follower?.(pod, sign);
  }
}

/** By the set's UID. */
const rosters: Index<Map<string | undefined, Roster>> = {
  build: () => new Map(),
  update(byUid, { kind, before, after }) {
    if (kind !== "Pod") return void (after || byUid.delete(before!.metadata.uid));
    if (before) byUid.get(controllerOf(before)?.uid)?.news.set(before.metadata.uid!, undefined);
    if (after) byUid.get(controllerOf(after)?.uid)?.news.set(after.metadata.uid!, after as Pod);
  },
};

/** Holds what `claim` gives, and like it adopts and releases pods. */
export function rosterOf(
  world: World,
  set: DaemonSet | StatefulSet,
  mayBelong: (pod: Pod) => boolean = () => true,
): Roster {
  const byUid = indexed(world, rosters);
  const belongs = (pod: Pod): boolean =>
    matchesSelector(set.spec.selector, pod.metadata.labels) && mayBelong(pod);
  const kept = byUid.get(set.metadata.uid);
  if (
    kept && equal(kept.spec, set.spec) && [...kept.news.values()].every((pod) => !pod || belongs(pod)) &&
    !hasOrphanFor(world, set, belongs)
  ) {
    for (const [uid, pod] of kept.news) kept.enter(uid, pod);
    kept.news.clear();
    return kept;
  }
  const roster = new Roster(set.spec);
  for (const pod of claim(world, set, "Pod", mayBelong)) roster.enter(pod.metadata.uid!, pod);
  byUid.set(set.metadata.uid, roster);
  return roster;
}
