/** Picks the pods that a ReplicaSet has too many. Nothing is kept for one that has never shrunk. */
import { controllerOf } from "../../api/metadata.ts";
import { isActive } from "../../api/pods.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { keepCount, sum } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";
import { ownedBy } from "../../world/lookups.ts";
import { definePodTotals } from "../../world/pod_totals.ts";
import { ownerOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import type { Roster } from "../shared/roster.ts";
import { Departures } from "./departures.ts";

/** How many active pods each controller has on each node, by its UID and then by the node's name. */
const activeByNode = definePodTotals<Map<string | undefined, number>>((byOwner, pod, sign) => {
  const uid = controllerOf(pod)?.uid;
  if (uid === undefined || !isActive(pod)) return;
  const byNode = entry(byOwner, uid, () => new Map());
  keepCount(byNode, pod.spec.nodeName, sign);
  if (byNode.size === 0) byOwner.delete(uid);
});

const kept = new WeakMap<Roster, Departures>();

export function surplusOf(world: World, set: KubeObject, roster: Roster, count: number): Pod[] {
  const deployment = ownerOf(world, set);
  const siblings = deployment ? ownedBy(world, deployment, set.kind) : [];
  const related = siblings.flatMap(({ metadata }) => activeByNode(world).get(metadata.uid!) ?? []);
  const crowdingOn = (node?: string): number => sum(related, (byNode) => byNode.get(node) ?? 0);
  return entry(kept, roster, () => departuresFrom(roster)).first(count, world.now, crowdingOn);
}

function departuresFrom(roster: Roster): Departures {
  const departures = new Departures();
  roster.follow(({ metadata: { uid } }) => {
    const latest = roster.pods.get(uid!);
    departures.enter(uid!, latest && isActive(latest) ? latest : undefined);
  });
  return departures;
}
