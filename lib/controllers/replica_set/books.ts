/** What a ReplicaSet's controller counts of its pods. A step changes few, so the counts are kept from sync to sync. */
import { hasLabels } from "../../api/matching/selectors.ts";
import { byLabels } from "../../api/metadata.ts";
import { isActive, isReady } from "../../api/pods.ts";
import type { Pod, ReplicaSet, ReplicationController } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import type { World } from "../../world/world.ts";
import { availablePods } from "../shared/pod_control.ts";
import { type Roster, rosterOf } from "../shared/roster.ts";

export type Replicated = ReplicaSet | ReplicationController;

export interface Books {
  roster: Roster;
  /** Those that have failed or are being evicted. */
  failed: number;
  /** What follows is of these alone. */
  active: number;
  fullyLabeled: number;
  ready: number;
  /** With `minReadySeconds`, those that are Ready but have not been found available. */
  maturing?: Set<Pod>;
}

const kept = new WeakMap<Roster, Books>();

/** Adopts and releases pods, and brings the books up to date. They do not change until the next call. */
export function booksOf(world: World, set: Replicated): Books {
  const { selector, template, minReadySeconds } = set.spec;
  const roster = rosterOf(world, set, [selector, template.metadata?.labels, minReadySeconds]);
  return entry(kept, roster, () => open(set, roster));
}

/** The set is woken when one more pod will be available. */
export function availableIn(world: World, set: Replicated, { ready, maturing }: Books): number {
  if (!maturing) return ready;
  for (const pod of availablePods(world, set, [...maturing], set.spec.minReadySeconds)) maturing.delete(pod);
  return ready - maturing.size;
}

function open({ spec: { template, minReadySeconds } }: Replicated, roster: Roster): Books {
  const maturing = minReadySeconds ? new Set<Pod>() : undefined;
  const books: Books = { roster, failed: 0, active: 0, fullyLabeled: 0, ready: 0, maturing };
  const isFullyLabeled = byLabels((labels) => hasLabels(template.metadata?.labels, labels));
  roster.follow((pod, sign) => {
    if (pod.status?.phase === "Failed" || pod.status?.reason === "Evicted") books.failed += sign;
    if (!isActive(pod)) return;
    books.active += sign;
    if (isFullyLabeled(pod)) books.fullyLabeled += sign;
    if (!isReady(pod)) return;
    books.ready += sign;
    if (sign > 0) maturing?.add(pod);
    else maturing?.delete(pod);
  });
  return books;
}
