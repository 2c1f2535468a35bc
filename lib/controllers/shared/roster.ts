/** Keeps a controller's books on a set's pods between syncs, so that a sync costs what changed and not what there is. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import { byLabels, controllerOf } from "../../api/metadata.ts";
import type { Change, KubeObject, Pod } from "../../api/types.ts";
import { selectorOf } from "../../api/workloads.ts";
import { entry, equal, every } from "../../base/records.ts";
import { type Index, indexed, type World } from "../../world/world.ts";
import { claim, hasOrphanFor } from "./ownership.ts";

type Follower = (pod: Pod, sign: 1 | -1) => void;

/** The pods that a set controls, as of the last `rosterOf`. */
export class Roster {
  /** By UID. */
  readonly pods = new Map<string, Pod>();
  readonly #followers: Follower[] = [];

  constructor(readonly basis: unknown) {}

  /** Tells `follower` of each pod that is here or comes (1), and each that goes (-1). A change is one of each. */
  follow(follower: Follower): void {
    this.#followers.push(follower);
    for (const pod of this.pods.values()) follower(pod, 1);
  }

  enter(uid: string, pod: Pod | undefined): void {
    const old = this.pods.get(uid);
    if (pod) this.pods.set(uid, pod);
    else this.pods.delete(uid);
    for (const follower of this.#followers) {
      if (old) follower(old, -1);
      if (pod) follower(pod, 1);
    }
  }
}

interface Desk {
  roster?: Roster;
  /** What has been written since the roster was last asked for, by UID. Undefined for a pod that has left. */
  news: Map<string, Pod | undefined>;
}

const newDesk = (): Desk => ({ roster: undefined, news: new Map() });

/** By the controller's UID. */
const desks: Index<Map<string, Desk>> = {
  build({ store }) {
    const byUid = new Map<string, Desk>();
    for (const after of store.list("Pod")) post(byUid, { kind: "Pod", after });
    return byUid;
  },
  update(byUid, change) {
    if (change.kind === "Pod") post(byUid, change as Change<Pod>);
    else if (!change.after) close(byUid, change.before!.metadata.uid!);
  },
  // A roster's followers may go by the clock, which is set back.
  moveTo(byUid) {
    for (const [uid, { roster }] of byUid) if (roster) close(byUid, uid);
  },
};

function post(byUid: Map<string, Desk>, { before, after }: Change<Pod>): void {
  const uid = (after ?? before)!.metadata.uid!;
  const from = before && controllerOf(before)?.uid;
  const to = after && controllerOf(after)?.uid;
  if (to) entry(byUid, to, newDesk).news.set(uid, after);
  const left = from !== undefined && from !== to && byUid.get(from);
  if (!left) return;
  if (left.roster) left.news.set(uid, undefined);
  else if (left.news.delete(uid) && left.news.size === 0) byUid.delete(from);
}

/** The pods of a set that is gone are news again, in case a dump brings its UID back. */
function close(byUid: Map<string, Desk>, uid: string): void {
  const desk = byUid.get(uid);
  if (!desk?.roster) return;
  byUid.delete(uid);
  for (const after of new Map([...desk.roster.pods, ...desk.news]).values()) {
    if (after) post(byUid, { kind: "Pod", after });
  }
}

/**
 * Holds what `claim` gives, and like it adopts and releases pods. `basis` is the selector and all else that the
 * roster's followers go by: when it changes, there is a new roster.
 */
export function rosterOf(
  world: World,
  set: KubeObject,
  basis: unknown,
  mayBelong: (pod: Pod) => boolean = () => true,
): Roster {
  const desk = entry(indexed(world, desks), set.metadata.uid!, newDesk);
  const selector = selectorOf(set);
  const isSelected = byLabels((labels) => matchesSelector(selector, labels));
  const belongs = (pod: Pod): boolean => isSelected(pod) && mayBelong(pod);
  let roster = desk.roster ??= new Roster(basis);
  if (
    equal(roster.basis, basis) && every(desk.news.values(), (pod) => !pod || belongs(pod)) &&
    !hasOrphanFor(world, set, belongs)
  ) {
    desk.news.forEach((pod, uid) => roster.enter(uid, pod));
  } else {
    roster = desk.roster = new Roster(basis);
    for (const pod of claim(world, set, "Pod", mayBelong)) roster.enter(pod.metadata.uid!, pod);
  }
  desk.news.clear();
  return roster;
}
