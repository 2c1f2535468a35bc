/** Describes the kinds that make pods. */
import { formatSelector } from "../../../api/matching/selectors.ts";
import { withoutHash } from "../../../api/revisions.ts";
import { classNameOf } from "../../../api/storage.ts";
import type {
  Condition,
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  KubeObject,
  LabelSelector,
  PersistentVolumeClaim,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "../../../api/types.ts";
import { equal } from "../../../base/records.ts";
import { formatLabels, NONE, UNSET } from "../columns/column.ts";
import { jobDuration } from "../columns/workloads.ts";
import { type Context, ownedBy } from "./context.ts";
import {
  field,
  heading,
  identity,
  indent,
  labelsAndAnnotations,
  labelsField,
  type Lines,
  longDate,
  optional,
  optionalSection,
  section,
  table,
} from "./layout.ts";
import { controlledBy, templateLines } from "./pods.ts";

const selectorField = (selector: LabelSelector | undefined): string =>
  field("Selector", formatSelector(selector));
const created = ({ metadata }: KubeObject): string =>
  field("CreationTimestamp", longDate(metadata.creationTimestamp));

function podsStatus(owner: KubeObject, context: Context): string {
  const pods = ownedBy(context, owner, "Pod");
  const [running, waiting, succeeded, failed] = ["Running", "Pending", "Succeeded", "Failed"].map((phase) =>
    pods.filter(({ status }) => status?.phase === phase).length
  );
  return field(
    "Pods Status",
    `${running} Running / ${waiting} Waiting / ${succeeded} Succeeded / ${failed} Failed`,
  );
}

function conditionLines(conditions: Condition[] = []): Lines {
  const rows = conditions.map(({ type, status, reason }) => [`${type} `, status, reason]);
  return optionalSection("Conditions", table(["Type", "Status", "Reason"], rows));
}

export function describeDeployment(deployment: Deployment, context: Context): Lines {
  const { spec, status = {} } = deployment;
  const { type, rollingUpdate } = spec.strategy ?? {};
  const sets = ownedBy(context, deployment, "ReplicaSet");
  const current = sets.find((set) => equal(withoutHash(set.spec.template), withoutHash(spec.template)));
  return [
    identity(deployment),
    created(deployment),
    labelsAndAnnotations(deployment),
    selectorField(spec.selector),
    field(
      "Replicas",
      `${spec.replicas} desired | ${status.updatedReplicas ?? 0} updated | ${status.replicas ?? 0} total | ` +
        `${status.availableReplicas ?? 0} available | ${status.unavailableReplicas ?? 0} unavailable`,
    ),
    field("StrategyType", type),
    field("MinReadySeconds", spec.minReadySeconds ?? 0),
    rollingUpdate &&
    field(
      "RollingUpdateStrategy",
      `${rollingUpdate.maxUnavailable} max unavailable, ${rollingUpdate.maxSurge} max surge`,
    ),
    templateLines(spec.template),
    conditionLines(status.conditions),
    sets.length > 0 && [
      field("OldReplicaSets", formatSets(sets.filter((set) => set !== current))),
      field("NewReplicaSet", formatSets(current ? [current] : [])),
    ],
  ];
}

function formatSets(sets: ReplicaSet[]): string {
  return sets.map(({ metadata, spec, status }) =>
    `${metadata.name} (${status?.replicas ?? 0}/${spec.replicas} replicas created)`
  ).join(", ") || NONE;
}

function replicatedLines(set: ReplicaSet | ReplicationController, selector: string, context: Context): Lines {
  return [
    identity(set),
    selector,
    labelsAndAnnotations(set),
    controlledBy(set),
    field("Replicas", `${set.status?.replicas ?? 0} current / ${set.spec.replicas} desired`),
    podsStatus(set, context),
    templateLines(set.spec.template),
    conditionLines(set.status?.conditions),
  ];
}

export function describeReplicaSet(set: ReplicaSet, context: Context): Lines {
  return replicatedLines(set, selectorField(set.spec.selector), context);
}

export function describeReplicationController(controller: ReplicationController, context: Context): Lines {
  return replicatedLines(controller, field("Selector", formatLabels(controller.spec.selector)), context);
}

export function describeDaemonSet(set: DaemonSet, context: Context): Lines {
  const { spec, status = {} } = set;
  return [
    identity(set),
    selectorField(spec.selector),
    field("Node-Selector", formatLabels(spec.template.spec.nodeSelector)),
    labelsAndAnnotations(set),
    `Desired Number of Nodes Scheduled: ${status.desiredNumberScheduled ?? 0}`,
    `Current Number of Nodes Scheduled: ${status.currentNumberScheduled ?? 0}`,
    `Number of Nodes Scheduled with Up-to-date Pods: ${status.updatedNumberScheduled ?? 0}`,
    `Number of Nodes Scheduled with Available Pods: ${status.numberAvailable ?? 0}`,
    `Number of Nodes Misscheduled: ${status.numberMisscheduled ?? 0}`,
    podsStatus(set, context),
    templateLines(spec.template),
  ];
}

export function describeStatefulSet(set: StatefulSet, context: Context): Lines {
  const { spec, status } = set;
  return [
    identity(set),
    created(set),
    selectorField(spec.selector),
    labelsAndAnnotations(set),
    field("Replicas", `${spec.replicas} desired | ${status?.replicas ?? 0} total`),
    field("Update Strategy", spec.updateStrategy?.type),
    indent(optional("Partition", spec.updateStrategy?.rollingUpdate?.partition)),
    podsStatus(set, context),
    templateLines(spec.template),
    section("Volume Claims", spec.volumeClaimTemplates?.map(claimTemplateLines)),
  ];
}

function claimTemplateLines(claim: PersistentVolumeClaim): Lines {
  return [
    field("Name", claim.metadata.name),
    field("StorageClass", classNameOf(claim)),
    labelsField("Labels", claim.metadata.labels),
    labelsField("Annotations", claim.metadata.annotations),
    field("Capacity", claim.spec.resources?.requests?.storage ?? "<default>"),
    field("Access Modes", `[${claim.spec.accessModes?.join(" ") ?? ""}]`),
  ];
}

export function describeJob(job: Job, { now }: Context): Lines {
  const { spec, status = {} } = job;
  const ready = status.ready === undefined ? "" : ` (${status.ready} Ready)`;
  return [
    identity(job),
    selectorField(spec.selector),
    labelsAndAnnotations(job),
    controlledBy(job),
    optional("Parallelism", spec.parallelism),
    field("Completions", spec.completions ?? UNSET),
    optional("Completion Mode", spec.completionMode),
    optional("Suspend", spec.suspend),
    optional("Backoff Limit", spec.backoffLimit),
    optional("TTL Seconds After Finished", spec.ttlSecondsAfterFinished),
    status.startTime !== undefined && field("Start Time", longDate(status.startTime)),
    status.completionTime !== undefined &&
    [field("Completed At", longDate(status.completionTime)), field("Duration", jobDuration(job, now))],
    spec.activeDeadlineSeconds !== undefined &&
    field("Active Deadline Seconds", `${spec.activeDeadlineSeconds}s`),
    field(
      "Pods Statuses",
      `${status.active ?? 0} Active${ready} / ${status.succeeded ?? 0} Succeeded / ${
        status.failed ?? 0
      } Failed`,
    ),
    templateLines(spec.template),
  ];
}

export function describeCronJob(cronJob: CronJob): Lines {
  const { spec, status: { lastScheduleTime, active = [] } = {} } = cronJob;
  const job = spec.jobTemplate.spec;
  const seconds = (count?: number): string | undefined => count === undefined ? undefined : `${count}s`;
  return [
    heading(cronJob),
    field("Schedule", spec.schedule),
    field("Concurrency Policy", spec.concurrencyPolicy),
    field("Suspend", spec.suspend ? "True" : "False"),
    field("Successful Job History Limit", spec.successfulJobsHistoryLimit ?? UNSET),
    field("Failed Job History Limit", spec.failedJobsHistoryLimit ?? UNSET),
    field("Starting Deadline Seconds", seconds(spec.startingDeadlineSeconds) ?? UNSET),
    field("Selector", UNSET),
    field("Parallelism", job.parallelism ?? UNSET),
    field("Completions", job.completions ?? UNSET),
    optional("Active Deadline Seconds", seconds(job.activeDeadlineSeconds)),
    templateLines(job.template),
    field("Last Schedule Time", lastScheduleTime ? longDate(lastScheduleTime) : UNSET),
    field("Active Jobs", active.map(({ name }) => name).join(", ") || NONE),
  ];
}
