/** The ControllerRevisions of a DaemonSet or StatefulSet: one for each template that it has had. */
import { byKey, controllerReference } from "../../api/metadata.ts";
import { templateIn } from "../../api/revisions.ts";
import type { ControllerRevision, DaemonSet, Pod, StatefulSet } from "../../api/types.ts";
import { createBuilt, remove, revise } from "../../apiserver/calls.ts";
import { revisionHash } from "../../base/identifiers.ts";
import { keepCount } from "../../base/numbers.ts";
import { entry, equal, stableJson } from "../../base/records.ts";
import { ownedBy } from "../../world/lookups.ts";
import type { World } from "../../world/world.ts";
import { claim } from "./ownership.ts";
import type { Roster } from "./roster.ts";

type Revised = DaemonSet | StatefulSet;

/** On a DaemonSet's pod it holds the revision's hash, and on a StatefulSet's the revision's whole name. */
export const REVISION_LABEL = "controller-revision-hash";

export function revisionLabelOf({ metadata }: Pod | ControllerRevision): string | undefined {
  return metadata.labels?.[REVISION_LABEL];
}

function patchFor({ spec }: Revised): ControllerRevision["data"] {
  const template = { ...spec.template, $patch: "replace" };
  return { spec: { template } };
}

/** Oldest first. */
function revisionsOf(world: World, set: Revised): ControllerRevision[] {
  return claim(world, set, "ControllerRevision").sort((a, b) => a.revision - b.revision || byKey(a, b));
}

const nameFor = ({ metadata }: Revised, hash: string): string => `${metadata.name.slice(0, 223)}-${hash}`;

/**
 * The revision of the set's template, made or renumbered to be the newest. Throws if the API server refuses.
 *
 * A set from a real cluster has pods whose hashes Podlab cannot compute, and often comes without its revisions.
 * `reportedHash` gives what its status or pods call the template. It is believed if the status is up to date.
 */
export function recordRevision(
  world: World,
  set: Revised,
  reportedHash: () => string | undefined,
): ControllerRevision {
  const history = revisionsOf(world, set);
  const same = history.findLast((each) => equal(templateIn(each), set.spec.template));
  const hash = !same && set.status?.observedGeneration === set.metadata.generation
    ? reportedHash()
    : undefined;
  const known = same ??
    history.find(({ metadata }) => hash !== undefined && metadata.name === nameFor(set, hash));
  const next = (history.at(-1)?.revision ?? 0) + 1;
  if (!known) return createRevision(world, set, hash ?? revisionHash(stableJson(set.spec.template)), next);
  return revise(world, known, {
    revision: known === history.at(-1) ? known.revision : next,
    data: patchFor(set),
  });
}

function createRevision(world: World, set: Revised, hash: string, revision: number): ControllerRevision {
  const { namespace, annotations } = set.metadata;
  while (world.store.get("ControllerRevision", namespace, nameFor(set, hash))) hash = revisionHash(hash);
  const hashLabel = set.kind === "DaemonSet" ? REVISION_LABEL : "controller.kubernetes.io/hash";
  return createBuilt<ControllerRevision>(world, {
    apiVersion: "apps/v1",
    kind: "ControllerRevision",
    metadata: {
      name: nameFor(set, hash),
      namespace,
      labels: { ...set.spec.template.metadata?.labels, [hashLabel]: hash },
      ...annotations && { annotations },
      ownerReferences: [controllerReference(set)],
    },
    data: patchFor(set),
    revision,
  });
}

/** Deletes the oldest past revisions beyond the limit. Those whose pod label is among `inUse` stay. */
export function trimRevisions(world: World, set: Revised, inUse: Iterable<string | undefined>): void {
  const { revisionHistoryLimit: limit = 10 } = set.spec;
  if (limit < 0 || ownedBy(world, set, "ControllerRevision").length - 1 <= limit) return;
  const past = revisionsOf(world, set).slice(0, -1);
  const labels = new Set(inUse);
  const isDaemon = set.kind === "DaemonSet";
  const unused = past.filter((each) => !labels.has(isDaemon ? revisionLabelOf(each) : each.metadata.name));
  // Only a DaemonSet counts the revisions in use against its limit.
  const excess = (isDaemon ? past : unused).length - limit;
  for (const revision of unused.slice(0, Math.max(0, excess))) remove(world, revision);
}

const labelCounts = new WeakMap<Roster, Map<string | undefined, number>>();

/** The revision labels of a roster's pods. */
export function revisionsIn(roster: Roster): Iterable<string | undefined> {
  return entry(labelCounts, roster, () => {
    const counts = new Map<string | undefined, number>();
    roster.follow((pod, sign) => keepCount(counts, revisionLabelOf(pod), sign));
    return counts;
  }).keys();
}
