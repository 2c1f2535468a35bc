/** Finds the pods that run now and are bound to fail, by following one pod of each workload on a fork. */
import { isKind, keyOf } from "../../api/metadata.ts";
import { allContainers, isActive, isReady } from "../../api/pods.ts";
import type { KubeObject, Pod } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import { timeOf } from "../../base/time.ts";
import { PAST_DEADLINE } from "../../controllers/job/expiry.ts";
import { kubeletPodWorker } from "../../controllers/kubelet/pod_worker.ts";
import { notSimulated } from "../../world/caveats.ts";
import { jobCondition } from "../../world/jobs.ts";
import { runtimeOf, runtimes } from "../../world/runtimes.ts";
import type { Revision } from "../../world/store.ts";
import { currentVersion, forkWorld, type World } from "../../world/world.ts";
import { isHealthy, type Survey, survey } from "../survey.ts";
import { containerStatusesOf, isCrashLooping, whyUnready } from "../why/unready.ts";
import { budgetFor, DAY, playUntil } from "./play.ts";
import { HOPELESS_RESTARTS } from "./progress.ts";

const STEPS = { each: 500, least: 2_000, replay: 20_000 };
/** A look ahead that gets this far before its budget is spent has seen enough. */
const ENOUGH_SECONDS = 600;

interface Suspect {
  object: KubeObject;
  pod: Pod;
}

/** The surveys once every failure that is bound to come has come. The clock moves only if there is one. */
export function awaitFailures(world: World, surveys: Survey[]): Survey[] {
  if (!world.timers.peek() || runtimes.all(world).size === 0) return surveys;
  const suspects = surveys.filter(isHealthy).flatMap(({ object, pods }) => {
    const pod = pods.find((pod) => isActive(pod) && isScripted(world, pod));
    return pod ? [{ object, pod }] : [];
  });
  if (suspects.length === 0) return surveys;

  const scout = forkWorld(world);
  const followed = new Set(suspects.map(({ pod }) => keyOf(pod)));
  scout.timers.keep(({ controller, key }) => controller !== kubeletPodWorker.name || followed.has(key));
  const snapshot = snapshotTaker();
  const open = new Set(suspects);
  const failures = new Map<Suspect, Survey>();
  const overdue = new Set<string | undefined>();
  const budget = { steps: STEPS.least + STEPS.each * suspects.length };
  const stirredInScout = stirredAmong(scout, open);
  playUntil(scout, world.now + DAY, budget, () => {
    for (const suspect of stirredInScout()) {
      if (isOverdue(scout, suspect)) overdue.add(suspect.object.metadata.uid);
      else if (hasFailed(scout, suspect, HOPELESS_RESTARTS)) failures.set(suspect, snapshot(scout, suspect));
      else if (!isCleared(scout, suspect)) continue;
      open.delete(suspect);
    }
    return open.size === 0;
  });
  const worries = new Map([...open].map((suspect) => [suspect.object.metadata.uid, worryOf(scout, suspect)]));
  for (const { object } of scout.now < world.now + ENOUGH_SECONDS ? open : []) {
    notSimulated(world, object, "what its containers do after their first minutes");
  }

  // Each is taken as it stood when it was first down, since a pod that crash-loops is also up now and then.
  const awaited = new Set(failures.keys());
  const stirred = stirredAmong(world, awaited);
  playUntil(world, scout.now, budgetFor(world, STEPS.replay), () => {
    for (const suspect of stirred()) {
      if (!hasFailed(world, suspect, 0)) continue;
      failures.set(suspect, snapshot(world, suspect));
      awaited.delete(suspect);
    }
    return awaited.size === 0;
  });
  const failed = new Map([...failures].map(([{ object }, failure]) => [object.metadata.uid, failure]));
  return surveys.map((each) => {
    const { uid } = each.object.metadata;
    return failed.get(uid) ??
      { ...each, worry: worries.get(uid), ...overdue.has(uid) && { failure: PAST_DEADLINE } };
  });
}

/**
 * Gives, each time it is asked, those still `open` of whom there may be news: at first all, and then those whose
 * pod or workload has been written, or who have a deadline.
 */
function stirredAmong({ store }: World, open: Set<Suspect>): () => Suspect[] {
  const byKey = new Map<string, Suspect[]>();
  for (const suspect of open) {
    for (const each of [suspect.object, suspect.pod]) entry(byKey, keyOf(each), () => []).push(suspect);
  }
  const timed = [...open].filter((suspect) => deadlineOf(suspect) !== undefined);
  let seen: Revision | undefined;
  return () => {
    const written = seen &&
      store.since(seen).flatMap(({ before, after }) => byKey.get(keyOf((after ?? before)!)) ?? []);
    seen = store.head;
    return [...written ? new Set([...timed, ...written]) : open].filter((suspect) => open.has(suspect));
  };
}

function deadlineOf({ object, pod }: Suspect): number | undefined {
  return pod.spec.activeDeadlineSeconds ??
    (isKind(object, "Job") ? object.spec.activeDeadlineSeconds : undefined);
}

/** Whether Podlab knows anything of what the pod will do. */
function isScripted(world: World, pod: Pod): boolean {
  const { lives } = runtimeOf(world, pod);
  if (lives.size === 0) return false;
  return [...lives.values()].some(({ processes }) =>
    processes.some(({ state }) => state.type !== "unknown")
  ) ||
    (
      allContainers(pod.spec).some((each) =>
        each.startupProbe?.exec || each.livenessProbe?.exec || each.readinessProbe?.exec
      )
    );
}

/** A Job's deadline is off in a check, but commands that are known to outlast it have no excuse. */
function isOverdue({ now }: World, { object }: Suspect): boolean {
  return isKind(object, "Job") &&
    now > timeOf(object.status?.startTime) + (object.spec.activeDeadlineSeconds ?? Infinity);
}

/** A program that Podlab does not know never ends here, so a deadline would be held against it unfairly. */
function isCleared(world: World, suspect: Suspect): boolean {
  if (podNow(world, suspect)?.status?.phase === "Succeeded") return true;
  const { lives, opaque } = runtimeOf(world, suspect.pod);
  return deadlineOf(suspect) !== undefined &&
    suspect.pod.spec.containers.some(({ name }) => !lives.has(name) || opaque.includes(name));
}

function podNow(world: World, { pod }: Suspect): Pod | undefined {
  return currentVersion(world, pod) as Pod | undefined;
}

function hasFailed(world: World, suspect: Suspect, restarts: number): boolean {
  const [object, pod] = [currentVersion(world, suspect.object), podNow(world, suspect)];
  if (object && isKind(object, "Job") && jobCondition(object, "Failed")) return true;
  if (!object || !pod) return false;
  if (pod.status?.phase === "Failed") return object.kind !== "Job";
  return isCrashLooping(pod) && containerStatusesOf(pod).some(({ restartCount }) => restartCount >= restarts);
}

/** The workloads that fail in the same instant share one copy of the cluster. */
function snapshotTaker(): (world: World, suspect: Suspect) => Survey {
  let last: { world: World; trial: World } | undefined;
  return (world, { object }) => {
    if (last?.world !== world || last.trial.now !== world.now || last.trial.store.head !== world.store.head) {
      last = { world, trial: forkWorld(world) };
    }
    const { trial } = last;
    return { ...survey(trial, [currentVersion(trial, object)!])[0], trial };
  };
}

/** What is amiss with a pod that never gets as far as a crash loop. */
function worryOf(scout: World, suspect: Suspect): string | undefined {
  const pod = podNow(scout, suspect);
  if (!pod) return undefined;
  for (const { name, restartCount, lastState } of containerStatusesOf(pod)) {
    const code = lastState?.terminated?.exitCode;
    if (code && restartCount >= HOPELESS_RESTARTS) {
      return `container ${name} keeps ending with code ${code}, too slowly for a CrashLoopBackOff`;
    }
  }
  const fails = [...runtimeOf(scout, pod).lives.values()].some(({ streaks }) =>
    streaks.readiness?.passed === false
  );
  return fails && !isReady(pod)
    ? `its pods run, but do not stay Ready. ${whyUnready(scout, pod).join(" ")}`
    : undefined;
}
