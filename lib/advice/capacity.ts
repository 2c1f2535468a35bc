/** How many more replicas of a workload fit, found by adding them to a fork until one does not. */
import { isKind } from "../api/metadata.ts";
import type { KubeObject, Pod, PodTemplate } from "../api/types.ts";
import { isScalable, type Scalable, templateOf } from "../api/workloads.ts";
import { revise } from "../apiserver/calls.ts";
import { InputError } from "../base/errors.ts";
import { without } from "../base/records.ts";
import { createPods } from "../controllers/shared/pod_control.ts";
import { refusals } from "../controllers/shared/retries.ts";
import { settle } from "../world/loop.ts";
import { topOwnerOf } from "../world/workloads.ts";
import { forkWithout, forkWorld, type World } from "../world/world.ts";
import { byNode, causeOf, countByNode, labelOf, type NodeCount } from "./survey.ts";
import { type PodExplanation, whyPod } from "./why/pod.ts";

export interface Capacity {
  workload: string;
  namespace: string;
  /** How many more pods fit. */
  more: number;
  /** Where they would go, the node that takes most first. */
  placement: NodeCount[];
  next: Stop;
}

/** What stops the next pod. "limit" means that nothing had yet, when the search ended. */
export type Stop =
  | { type: "pod"; why: PodExplanation }
  | { type: "refusal"; message: string }
  | { type: "limit" };

const MOST_PODS = 10_000;
/** Batches double up to this size, which bounds the pods that are made only to stay Pending. */
const LARGEST_BATCH = 500;

export function capacity(original: World, object: KubeObject): Capacity {
  const owner = topOwnerOf(original, object);
  const subject = owner && templateOf(owner) ? owner : object;
  const { world, add } = isScalable(subject) ? byScaling(original, subject) : byCopying(original, subject);
  world.hooks.sparesVictims = true;

  const added = new Map<string, Pod>();
  world.watchers.add(({ kind, before, after }) => {
    if (kind !== "Pod" || !after) return;
    if (!before || added.has(after.metadata.uid!)) added.set(after.metadata.uid!, after as Pod);
  });
  let next: Stop | undefined;
  for (let asked = 0; !next && asked < MOST_PODS;) {
    const batch = Math.min(asked + 1, LARGEST_BATCH, MOST_PODS - asked);
    add(batch);
    settle(world);
    asked += batch;
    const unplaced = [...added.values()].find((pod) => !isPlaced(pod));
    if (unplaced) next = { type: "pod", why: whyPod(world, unplaced) };
    else if (added.size < asked) next = { type: "refusal", message: latestRefusal(world, original) };
  }

  const placed = [...added.values()].filter(isPlaced);
  return {
    workload: labelOf(subject),
    namespace: subject.metadata.namespace ?? "",
    more: placed.length,
    placement: byNode(countByNode(placed)).sort((a, b) => b.pods - a.pods),
    next: next ?? { type: "limit" },
  };
}

/** A fork, and the way to ask for more pods in it. */
interface Grower {
  world: World;
  add(count: number): void;
}

/** The workload's own controller makes the pods, so they get their claims and are spread as replicas are. */
function byScaling(original: World, workload: Scalable): Grower {
  const world = forkWorld(original);
  // Taking turns would only add waiting.
  const policy = isKind(workload, "StatefulSet") && { podManagementPolicy: "Parallel" };
  let replicas = workload.spec.replicas ?? 1;
  return {
    world,
    add(count) {
      replicas += count;
      revise(world, workload, { spec: { ...workload.spec, ...policy, replicas } } as Partial<Scalable>);
    },
  };
}

/** A Job or a bare pod has no replicas to raise. Its controller is left out, since it would delete the copies. */
function byCopying(original: World, object: KubeObject): Grower {
  if (isKind(object, "DaemonSet")) {
    throw new InputError(`${labelOf(object)} runs one pod on each node, so it has no replicas to add`);
  }
  const template = isKind(object, "Pod") ? templateFrom(object) : templateOf(object);
  if (!template) throw new InputError(`podlab capacity takes a workload or a pod, not a ${object.kind}`);
  const world = forkWithout(original, object.kind);
  return { world, add: (count) => void createPods(world, object, template, count) };
}

function templateFrom({ metadata: { labels, annotations }, spec }: Pod): PodTemplate {
  return { metadata: { labels, annotations }, spec: without(spec, "nodeName") };
}

function isPlaced(pod: Pod): boolean {
  return pod.spec.nodeName !== undefined && pod.status?.phase !== "Failed";
}

function latestRefusal(world: World, original: World): string {
  const latest = [...refusals.all(world)].findLast(([uid, refused]) =>
    refused !== refusals.get(original, uid)
  );
  return latest ? causeOf(latest[1]) : "its controller creates no more pods for now";
}
