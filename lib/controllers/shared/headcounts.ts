/** Running counts of each controller's pods, so that a sync of many like replicas need not visit each. */
import { controllerOf } from "../../api/metadata.ts";
import { isActive, isReady } from "../../api/pods.ts";
import type { KubeObject, Labels, Pod } from "../../api/types.ts";
import { equal } from "../../base/records.ts";
import { definePodTotals } from "../../world/pod_totals.ts";
import type { World } from "../../world/world.ts";

export interface Headcount {
  all: number;
  active: number;
  /** Of the active. */
  ready: number;
  failed: number;
  /** The labels of the first pod that was counted, and how many pods have others. */
  labels?: Labels;
  unlike: number;
}

const NOBODY: Readonly<Headcount> = { all: 0, active: 0, ready: 0, failed: 0, labels: undefined, unlike: 0 };

function count(byOwner: Map<string, Headcount>, pod: Pod, sign: 1 | -1): void {
  const uid = controllerOf(pod)?.uid;
  if (uid === undefined) return;
  const { metadata: { labels }, status } = pod;
  let heads = byOwner.get(uid);
  if (!heads) byOwner.set(uid, heads = { ...NOBODY, labels });
  if (isActive(pod)) {
    heads.active += sign;
    if (isReady(pod)) heads.ready += sign;
  }
  if (status?.phase === "Failed" || status?.reason === "Evicted") heads.failed += sign;
  if (!equal(labels, heads.labels)) heads.unlike += sign;
  if ((heads.all += sign) === 0) byOwner.delete(uid);
}

/** By the controller's UID. */
const headcounts = definePodTotals(count);

/** The result is live: it follows later writes. */
export function headcountOf(world: World, { metadata }: KubeObject): Readonly<Headcount> {
  return headcounts(world).get(metadata.uid!) ?? NOBODY;
}
