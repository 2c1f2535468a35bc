/** Lets time pass for as long as that gets pods running and rollouts further. */
import { conditionOf, isKind, isTerminating, keyOf } from "../../api/metadata.ts";
import { isActive, isReady, isServing } from "../../api/pods.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { sum } from "../../base/numbers.ts";
import { timeOf } from "../../base/time.ts";
import { isRollable } from "../../client/rollouts.ts";
import { kubeletPodWorker } from "../../controllers/kubelet/pod_worker.ts";
import { notSimulated } from "../../world/caveats.ts";
import { asDumped } from "../../world/restored.ts";
import { podsBelow } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import { isHealthy, type Survey, survey } from "../survey.ts";
import { containerStatusesOf } from "../why/unready.ts";
import { budgetFor, DAY, playUntil } from "./play.ts";
import { versionsOf } from "./rollouts.ts";

/** The least time that a controller is given to get over a back-off. */
const SPELL_SECONDS = 300;
/** The work that may go by with no progress. */
const STEPS = 10_000;
/** By then a container's back-off is at its longest, and it is taken never to recover. */
export const HOPELESS_RESTARTS = 7;

export function awaitProgress(world: World, workloads: () => KubeObject[]): Survey[] {
  let surveys = survey(world, workloads());
  let best = { score: -Infinity, time: world.now, budget: { steps: 0 } };
  while (world.timers.peek()) {
    const open = surveys.filter((each) => !isAtRest(world, each));
    if (open.length === 0) break;
    const score = sum(surveys, scoreOf);
    const hasMoved = score > best.score;
    if (hasMoved) best = { score, time: world.now, budget: budgetFor(world, STEPS) };
    const delays = open.map((each) => ({ ...each, due: knownDelayOf(world, each.object) }));
    const due = delays.reduce((soonest, each) => Math.min(soonest, each.due), Infinity);
    const isWorthWaiting = due <= best.time + DAY && best.budget.steps > 0;
    if (!hasMoved && !isWorthWaiting) {
      for (const { object } of delays.filter((each) => each.due < Infinity)) {
        notSimulated(world, object, "what follows a wait that had not ended when the check did");
      }
      break;
    }
    playUntil(world, Math.max(world.now + SPELL_SECONDS, isWorthWaiting ? due : 0), best.budget);
    surveys = survey(world, workloads());
    best.budget.steps -= sum(surveys, ({ pods }) => 1 + pods.length);
  }
  return surveys;
}

/** It has a ceiling, so pods that come and go for ever cannot keep a check going. */
function scoreOf({ object, pods, running }: Survey): number {
  if (isKind(object, "Job")) {
    // One that has finished has made room for the next.
    const started = pods.filter((pod) => isServing(pod) || pod.status?.phase === "Succeeded");
    return Math.min(started.length, object.spec.parallelism ?? 1);
  }
  if (!isRollable(object)) return running;
  const { updated, old } = versionsOf(object);
  return running + pods.filter(isServing).length + 4 * (updated - old);
}

/** Waiting for what was wrong in a dump would only move the cluster on from how it stood. */
function isAtRest(world: World, workload: Survey): boolean {
  const { object, troubles } = workload;
  return isHealthy(workload) ||
    (troubles.length > 0 && troubles.every(({ isInherited }) => isInherited) && isAsDumped(world, object));
}

export function isAsDumped(world: World, object: KubeObject): boolean {
  const dumped = asDumped(world, object);
  return dumped !== undefined && (dumped.metadata.generation ?? 1) === (object.metadata.generation ?? 1);
}

/** When the next of the workload's pods gets further in starting, becoming available or stopping. */
export function knownDelayOf(world: World, object: KubeObject): number {
  const minReady = isRollable(object) && object.spec.minReadySeconds || 0;
  const dueOf = (pod: Pod): number => {
    if (isActive(pod) && isReady(pod)) {
      const available = timeOf(conditionOf(pod, "Ready")!.lastTransitionTime) + minReady;
      return available > world.now ? available : Infinity;
    }
    const isHopeless = containerStatusesOf(pod).some(({ restartCount }) => restartCount >= HOPELESS_RESTARTS);
    return isHopeless && !isTerminating(pod)
      ? Infinity
      : world.timers.dueOf(kubeletPodWorker.name, keyOf(pod));
  };
  return podsBelow(world, object).reduce((soonest, pod) => Math.min(soonest, dueOf(pod)), Infinity);
}
