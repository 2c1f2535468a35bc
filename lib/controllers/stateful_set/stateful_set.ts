/** Keeps one pod for each ordinal of a StatefulSet. */
import { attempt } from "../../api/errors.ts";
import { isTerminating, splitKey } from "../../api/metadata.ts";
import { templateIn } from "../../api/revisions.ts";
import type { StatefulSet } from "../../api/types.ts";
import { updateStatus } from "../../apiserver/calls.ts";
import type { Controller, World } from "../../world/world.ts";
import { watchOwned, watchSpec } from "../shared/ownership.ts";
import { nonZero } from "../shared/pod_control.ts";
import { retryIfFailed } from "../shared/retries.ts";
import { recordRevision, revisionsIn, trimRevisions } from "../shared/revisions.ts";
import { type Books, booksOf } from "./books.ts";
import type { Version } from "./identity.ts";
import { type Members, step } from "./steps.ts";

const KIND = "StatefulSet";

export const statefulSetController: Controller = {
  name: KIND,
  watches: { StatefulSet: watchSpec(KIND), Pod: watchOwned(KIND) },
  reconcile(world, key) {
    const set = world.store.get(KIND, ...splitKey(key));
    if (set === undefined || isTerminating(set)) return;
    retryIfFailed(world, KIND, key, attempt(() => sync(world, set)) !== undefined);
  },
};

/** Throws the API server's refusal, if there is one. */
function sync(world: World, set: StatefulSet): void {
  const books = booksOf(world, set);
  const members: Members = { set, books, ...versionsOf(world, set) };
  const inUse = [members.current.name, ...revisionsIn(books.roster)];
  const { head } = world.store;
  const refusal = attempt(() => step(world, members));
  // The status counts what the step left, or a rollout would look finished between two pods.
  report(world, members, world.store.head === head ? books : booksOf(world, set));
  trimRevisions(world, set, inUse);
  if (refusal) throw refusal;
}

function versionsOf(world: World, set: StatefulSet): { current: Version; update: Version } {
  const { currentRevision, updateRevision } = set.status ?? {};
  const newest = recordRevision(world, set, () => updateRevision?.split("-").at(-1));
  const update = { name: newest.metadata.name, template: set.spec.template };
  if (!currentRevision || currentRevision === update.name) return { current: update, update };
  // A dump taken during a rollout may lack the old revision, and then the new template stands in for it.
  const old = world.store.get("ControllerRevision", set.metadata.namespace, currentRevision);
  return {
    current: { name: currentRevision, template: (old && templateIn(old)) ?? update.template },
    update,
  };
}

function report(world: World, { set, current, update }: Members, books: Books): void {
  const { roster: { pods }, ready, maturing, staying } = books;
  const countOf = ({ name }: Version): number => staying.get(name) ?? 0;
  const isRolledOut = set.spec.updateStrategy?.type !== "OnDelete" &&
    [pods.size, ready, countOf(update)].every((count) => count === set.spec.replicas);
  const settled = isRolledOut ? update : current;
  const counts = {
    readyReplicas: ready,
    currentReplicas: countOf(settled),
    updatedReplicas: countOf(update),
  };
  updateStatus(
    world,
    set,
    Object.assign({
      replicas: pods.size,
      availableReplicas: ready - maturing.size,
      currentRevision: settled.name,
      updateRevision: update.name,
      collisionCount: set.status?.collisionCount ?? 0,
      observedGeneration: set.metadata.generation,
    }, nonZero(counts)),
  );
}
