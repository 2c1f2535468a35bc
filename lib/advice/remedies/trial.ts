/** Tries a change on a fork, and sees what comes of it. */
import { attempt } from "../../api/errors.ts";
import { conditionOf, isKind, isTerminating, keyOf } from "../../api/metadata.ts";
import type { Pod } from "../../api/types.ts";
import { create, remove } from "../../apiserver/calls.ts";
import { wasRejected } from "../../controllers/kubelet/records.ts";
import { retryClaims } from "../../controllers/resource_claims.ts";
import { withScreenedRetries } from "../../controllers/scheduler/queue.ts";
import { LONGEST_HOLD } from "../../controllers/shared/pod_control.ts";
import { settle, sleep } from "../../world/loop.ts";
import { podsOf, wantedReplicas } from "../../world/workloads.ts";
import { currentVersion, forkWorld } from "../../world/world.ts";
import { type Change, makeChange, type Patient } from "./change.ts";

export interface Treated extends Patient {
  /** What it took besides to end a controller's back-off. */
  nudge?: Change;
}

/** Long enough for a pod to end and the next to start. Time passes for as long as the pods change. */
const SPELL_SECONDS = 60;
const MOST_SPELLS = 20;

export function podsIn({ world, subject }: Patient): Pod[] {
  const live = currentVersion(world, subject);
  return live ? podsOf(world, live).filter((pod) => !isTerminating(pod)) : [];
}

/** With a node or without. */
export function pendingPods(patient: Patient): Pod[] {
  return podsIn(patient).filter(isPending);
}

function isPending({ spec, status }: Pod): boolean {
  return !spec.nodeName || status?.phase === "Pending";
}

/** A rollout that is stuck has all its old pods, and still lacks the new ones. */
export function missingPods(patient: Patient): number {
  const pods = podsIn(patient);
  return Math.max(patient.wanted - pods.filter(runs).length, pods.filter(isPending).length);
}

function runs(pod: Pod | undefined): boolean {
  return pod?.status?.phase === "Running" && !isTerminating(pod);
}

/** The patient after `change`, or after mere waiting. Undefined if it is refused or costs another pod its place. */
export function tryOnFork(before: Patient, change?: Change): Treated | undefined {
  const world = forkWorld(before.world);
  const after: Treated = { ...before, world };
  // An autoscaler that shrinks a workload must not pass for a cure.
  for (const autoscaler of world.store.list("HorizontalPodAutoscaler")) remove(world, autoscaler);
  for (const each of change ? [change, ...change.more ?? []] : []) {
    if (attempt(() => after.subject = makeChange(after, each))) return undefined;
  }
  // A workload that was refused may have been changed to want fewer pods.
  if (!after.subject.metadata.uid) after.wanted = wantedReplicas(after.subject) || after.wanted;
  retryClaims(world, pendingPods(after));
  settle(world);
  // A DaemonSet that leaves out the nodes where its pods cannot run lacks none there.
  if (after.subject.kind === "DaemonSet") {
    after.wanted = Math.min(
      before.wanted,
      wantedReplicas(currentVersion(world, after.subject) ?? after.subject) || before.wanted,
    );
  }
  after.nudge = retryCreation(after);
  withScreenedRetries(world, () => awaitRest(after));
  return displacesOthers(before, after) ? undefined : after;
}

function awaitRest(patient: Patient): void {
  const { world } = patient;
  // Podlab paces the replacement of rejected pods, which in Kubernetes are replaced at once.
  if (missingPods(patient) > 0 && podsIn(patient).some((pod) => wasRejected(world, pod))) {
    sleep(world, LONGEST_HOLD);
  }
  for (let spell = 0; spell < MOST_SPELLS && world.timers.peek(); spell++) {
    const pods = podsIn(patient);
    sleep(world, SPELL_SECONDS);
    const later = podsIn(patient);
    if (later.length === pods.length && later.every((pod, i) => pod === pods[i])) break;
  }
}

/** Any write to a workload makes its controller try at once. Gives the write, if it brought pods. */
function retryCreation(patient: Patient): Change | undefined {
  const { world, subject, wanted } = patient;
  const target = currentVersion(world, subject);
  const known = new Set(podsIn(patient).map(keyOf));
  if (!target) {
    attempt(() => create(world, subject));
    return void settle(world);
  }
  const isStalled = isKind(target, "Deployment") && conditionOf(target, "ReplicaFailure") !== undefined;
  if (target.kind === "Pod" || (known.size >= wanted && !isStalled)) {
    return undefined;
  }
  const name = `${target.kind.toLowerCase()}/${target.metadata.name}`;
  const value = String((Number(target.metadata.annotations?.retry) || 0) + 1);
  const nudge: Change = {
    type: "patch",
    summary: `Annotate ${name} to end its controller's back-off, which can last 1000 s`,
    target,
    patch: { metadata: { annotations: { retry: value } } },
    words: ["annotate", name, `retry=${value}`, "--overwrite"],
  };
  attempt(() => makeChange(patient, nudge));
  settle(world);
  return podsIn(patient).some((pod) => !known.has(keyOf(pod))) ? nudge : undefined;
}

function displacesOthers(before: Patient, after: Patient): boolean {
  const own = new Set(podsIn(before).map(keyOf));
  return after.world.store.since(before.world.store.head).some((write) => {
    if (write.kind !== "Pod" || !runs(write.before as Pod) || runs(write.after as Pod)) return false;
    if ((write.after as Pod | undefined)?.status?.phase === "Succeeded") return false;
    return !own.has(keyOf(write.before!)) && runs(currentVersion(before.world, write.before!) as Pod);
  });
}
