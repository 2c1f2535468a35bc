/** The columns of the kinds that make pods. */
import { formatSelector } from "../../../api/matching/selectors.ts";
import { conditionOf, controllerOf, isTerminating } from "../../../api/metadata.ts";
import type {
  CronJob,
  Deployment,
  Job,
  LabelSelector,
  PodTemplate,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from "../../../api/types.ts";
import { timeOf } from "../../../base/time.ts";
import { ageSince, formatAge } from "../age.ts";
import { AGE, type Column, column, type ColumnsByKind, formatLabels, NAME, NONE, wide } from "./column.ts";

function templateColumns<T>(templateOf: (object: T) => PodTemplate | undefined): Column<T>[] {
  const each = (field: "name" | "image") => (object: T): string =>
    templateOf(object)?.spec.containers.map((container) => container[field]).join(",") ?? "";
  return [wide("CONTAINERS", each("name")), wide("IMAGES", each("image"))];
}

const TEMPLATE = templateColumns<{ spec: { template: PodTemplate } }>(({ spec }) => spec.template);
const SELECTOR = wide<{ spec: { selector?: LabelSelector } }>(
  "SELECTOR",
  ({ spec }) => formatSelector(spec.selector) || NONE,
);
const READY = column<Deployment | StatefulSet>(
  "READY",
  ({ spec, status }) => `${status?.readyReplicas ?? 0}/${spec.replicas ?? 0}`,
);
const REPLICAS: Column<ReplicaSet | ReplicationController>[] = [
  NAME,
  column("DESIRED", ({ spec }) => spec.replicas ?? 0),
  column("CURRENT", ({ status }) => status?.replicas ?? 0),
  column("READY", ({ status }) => status?.readyReplicas ?? 0),
  AGE,
  ...TEMPLATE,
];

function jobStatus(job: Job): string {
  const firstTrue = (...types: string[]): string | undefined =>
    types.find((type) => conditionOf(job, type)?.status === "True");
  return firstTrue("Complete", "Failed") ??
    (isTerminating(job)
      ? "Terminating"
      : firstTrue("Suspended", "FailureTarget", "SuccessCriteriaMet") ?? "Running");
}

function completions({ spec: { completions, parallelism = 0 }, status }: Job): string {
  return `${status?.succeeded ?? 0}/${completions ?? (parallelism > 1 ? `1 of ${parallelism}` : 1)}`;
}

export function jobDuration({ status }: Job, now: number): string {
  if (!status?.startTime) return "";
  return formatAge((status.completionTime ? timeOf(status.completionTime) : now) - timeOf(status.startTime));
}

export const WORKLOAD_COLUMNS: ColumnsByKind = {
  ReplicaSet: [...REPLICAS, SELECTOR],
  ReplicationController: [
    ...REPLICAS,
    wide("SELECTOR", ({ spec }) => formatLabels(spec.selector)),
  ],
  Deployment: [
    NAME,
    READY,
    column("UP-TO-DATE", ({ status }) => status?.updatedReplicas ?? 0),
    column("AVAILABLE", ({ status }) => status?.availableReplicas ?? 0),
    AGE,
    ...TEMPLATE,
    SELECTOR,
  ],
  StatefulSet: [NAME, READY, AGE, ...TEMPLATE],
  DaemonSet: [
    NAME,
    column("DESIRED", ({ status }) => status?.desiredNumberScheduled ?? 0),
    column("CURRENT", ({ status }) => status?.currentNumberScheduled ?? 0),
    column("READY", ({ status }) => status?.numberReady ?? 0),
    column("UP-TO-DATE", ({ status }) => status?.updatedNumberScheduled ?? 0),
    column("AVAILABLE", ({ status }) => status?.numberAvailable ?? 0),
    column("NODE SELECTOR", ({ spec }) => formatLabels(spec.template.spec.nodeSelector)),
    AGE,
    ...TEMPLATE,
    SELECTOR,
  ],
  ControllerRevision: [
    NAME,
    column("CONTROLLER", (revision) => {
      const owner = controllerOf(revision);
      if (!owner) return NONE;
      const group = owner.apiVersion.split("/").slice(0, -1);
      return `${[owner.kind.toLowerCase(), ...group].join(".")}/${owner.name}`;
    }),
    column("REVISION", ({ revision }) => revision ?? 0),
    AGE,
  ],
  Job: [
    NAME,
    column("STATUS", jobStatus),
    column("COMPLETIONS", completions),
    column("DURATION", jobDuration),
    AGE,
    ...TEMPLATE,
    SELECTOR,
  ],
  CronJob: [
    NAME,
    column("SCHEDULE", ({ spec }) => spec.schedule),
    column("TIMEZONE", ({ spec }) => spec.timeZone ?? NONE),
    column("SUSPEND", ({ spec }) => spec.suspend ? "True" : "False"),
    column("ACTIVE", ({ status }) => status?.active?.length ?? 0),
    column(
      "LAST SCHEDULE",
      ({ status }, now) => status?.lastScheduleTime ? ageSince(status.lastScheduleTime, now) : NONE,
    ),
    AGE,
    ...templateColumns<CronJob>(({ spec }) => spec.jobTemplate.spec.template),
    wide("SELECTOR", ({ spec }) => formatSelector(spec.jobTemplate.spec.selector) || NONE),
  ],
};
