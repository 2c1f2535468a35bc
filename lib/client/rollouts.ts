/** Starting a rollout, and telling how far it has come. */
import { conditionOf, isKind } from "../api/metadata.ts";
import type { Client } from "../api/request.ts";
import type { DaemonSet, Deployment, KubeObject, StatefulSet } from "../api/types.ts";
import type { WriteOptions } from "../api/write_options.ts";
import { PodlabError } from "../base/errors.ts";
import { timeOf, timestamp } from "../base/time.ts";
import { addressOf, patch } from "./calls.ts";

/** A workload that replaces its pods when its template changes. */
export type Rollable = Deployment | DaemonSet | StatefulSet;

export function isRollable(object: KubeObject): object is Rollable {
  return isKind(object, "Deployment") || isKind(object, "DaemonSet") || isKind(object, "StatefulSet");
}

export function isPaused(workload: Rollable): boolean {
  return "paused" in workload.spec && workload.spec.paused === true;
}

export const RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

/** Stamps the template with the time, which makes every pod an old one. It does not settle. */
export function restartRollout(client: Client, workload: KubeObject, options?: WriteOptions): Rollable {
  const stored = storedVersion(client, workload);
  const last = stored.spec.template.metadata?.annotations?.[RESTARTED_AT];
  // Commands take no virtual time, and a second restart must still differ from the first.
  const stamp = timestamp(Math.max(client.now(), timeOf(last) + 1));
  const template = { metadata: { annotations: { [RESTARTED_AT]: stamp } } };
  return patch(client, stored, { spec: { template } }, options) as Rollable;
}

function storedVersion(client: Client, workload: KubeObject): Rollable {
  const stored = client.request({ verb: "get", ...addressOf(workload) });
  if (!isRollable(stored)) throw new PodlabError(`A ${stored.kind} has no rollouts`);
  return stored;
}

interface RolloutStatus {
  /** Whether nothing is left to wait for. With the OnDelete strategy, nothing ever is. */
  done: boolean;
  /** What `kubectl rollout status` says. */
  message: string;
  /** Whether it says so as an error, and waits no longer. */
  isError?: boolean;
}

export function rolloutStatus(client: Client, workload: KubeObject): RolloutStatus {
  return statusOf(storedVersion(client, workload));
}

/** The status of one version of a workload. */
export function statusOf(workload: Rollable): RolloutStatus {
  if (workload.kind === "Deployment") return deploymentStatus(workload as Deployment);
  const set = workload as DaemonSet | StatefulSet;
  if (set.spec.updateStrategy?.type === "OnDelete") {
    return { ...finished("rollout status is only available for RollingUpdate strategy type"), isError: true };
  }
  return set.kind === "DaemonSet" ? daemonSetStatus(set as DaemonSet) : statefulSetStatus(set as StatefulSet);
}

const waiting = (message: string): RolloutStatus => ({ done: false, message: `${message}...` });
const finished = (message: string): RolloutStatus => ({ done: true, message });

function isObserved({ metadata, status }: Rollable): boolean {
  return (status?.observedGeneration ?? 0) >= (metadata.generation ?? 1);
}

function deploymentStatus(deployment: Deployment): RolloutStatus {
  if (!isObserved(deployment)) return waiting("Waiting for deployment spec update to be observed");
  const subject = `deployment "${deployment.metadata.name}"`;
  if (conditionOf(deployment, "Progressing")?.reason === "ProgressDeadlineExceeded") {
    return { done: false, message: `${subject} exceeded its progress deadline`, isError: true };
  }
  const { replicas: wanted = 1 } = deployment.spec;
  const { replicas = 0, updatedReplicas: updated = 0, availableReplicas: available = 0 } = deployment.status!;
  const because = (why: string): RolloutStatus => waiting(`Waiting for ${subject} rollout to finish: ${why}`);
  if (updated < wanted) return because(`${updated} out of ${wanted} new replicas have been updated`);
  if (replicas > updated) return because(`${replicas - updated} old replicas are pending termination`);
  if (available < updated) return because(`${available} of ${updated} updated replicas are available`);
  return finished(`${subject} successfully rolled out`);
}

function daemonSetStatus(set: DaemonSet): RolloutStatus {
  if (!isObserved(set)) return waiting("Waiting for daemon set spec update to be observed");
  const subject = `daemon set "${set.metadata.name}"`;
  const { desiredNumberScheduled: wanted = 0, updatedNumberScheduled: updated = 0, numberAvailable = 0 } = set
    .status!;
  const because = (why: string): RolloutStatus => waiting(`Waiting for ${subject} rollout to finish: ${why}`);
  if (updated < wanted) return because(`${updated} out of ${wanted} new pods have been updated`);
  if (numberAvailable < wanted) return because(`${numberAvailable} of ${wanted} updated pods are available`);
  return finished(`${subject} successfully rolled out`);
}

function statefulSetStatus(set: StatefulSet): RolloutStatus {
  if (!isObserved(set)) return waiting("Waiting for statefulset spec update to be observed");
  const { replicas: wanted = 1, updateStrategy } = set.spec;
  const {
    readyReplicas = 0,
    updatedReplicas: updated = 0,
    currentReplicas = 0,
    currentRevision,
    updateRevision,
  } = set.status!;
  if (readyReplicas < wanted) return waiting(`Waiting for ${wanted - readyReplicas} pods to be ready`);
  if (updateStrategy?.rollingUpdate) {
    const due = wanted - (updateStrategy.rollingUpdate.partition ?? 0);
    return updated < due
      ? waiting(
        `Waiting for partitioned roll out to finish: ${updated} out of ${due} new pods have been updated`,
      )
      : finished(`partitioned roll out complete: ${updated} new pods have been updated...`);
  }
  return updateRevision === currentRevision
    ? finished(
      `statefulset rolling update complete ${currentReplicas} pods at revision ${currentRevision}...`,
    )
    : waiting(
      `waiting for statefulset rolling update to complete ${updated} pods at revision ${updateRevision}`,
    );
}

/** Whether `kubectl rollout status` would stop waiting. */
export function hasEnded(client: Client, workload: KubeObject): boolean {
  const { done, isError = false } = rolloutStatus(client, workload);
  return done || isError;
}

/** A rollout that has had no news for a day is taken to be stuck for good. */
const PATIENCE = 86_400;

/** Looks ahead on a fork: in how many seconds the rollout ends or, if it never does, takes its last step. */
export function forecastRollout(client: Client, workload: KubeObject): number {
  const ahead = client.fork();
  const message = (): string => rolloutStatus(ahead, workload).message;
  // Pods that crash make a status swing to and fro, which is no news.
  const seen = new Set<string>();
  while (!hasEnded(ahead, workload)) {
    const seconds = ahead.now() - client.now();
    seen.add(message());
    if (!ahead.wait(PATIENCE, () => !seen.has(message()))) return seconds;
  }
  return ahead.now() - client.now();
}
