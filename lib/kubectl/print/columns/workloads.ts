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
import {
  AGE,
  type Column,
  column,
  type ColumnsByKind,
  columnsFor,
  formatLabels,
  NAME,
  NONE,
  wide,
} from "./column.ts";

function templateColumns<T>(templateOf: (object: T) => PodTemplate | undefined): Column<T>[] {
  const each = (field: "name" | "image") => (object: T): string =>
    templateOf(object)?.spec.containers.map((container) => container[field]).join(",") ?? "";
  return [wide("Containers", each("name")), wide("Images", each("image"))];
}

const TEMPLATE = templateColumns<{ spec: { template: PodTemplate } }>(({ spec }) => spec.template);
const SELECTOR = wide<{ spec: { selector?: LabelSelector } }>(
  "Selector",
  ({ spec }) => formatSelector(spec.selector) || NONE,
);
const READY = column<Deployment | StatefulSet>(
  "Ready",
  ({ spec, status }) => `${status?.readyReplicas ?? 0}/${spec.replicas ?? 0}`,
);
const REPLICAS: Column<ReplicaSet | ReplicationController>[] = [
  NAME,
  column("Desired", ({ spec }) => spec.replicas ?? 0, "integer"),
  column("Current", ({ status }) => status?.replicas ?? 0, "integer"),
  column("Ready", ({ status }) => status?.readyReplicas ?? 0, "integer"),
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
    wide("Selector", ({ spec }) => formatLabels(spec.selector)),
  ],
  Deployment: [
    NAME,
    READY,
    column("Up-to-date", ({ status }) => status?.updatedReplicas ?? 0),
    column("Available", ({ status }) => status?.availableReplicas ?? 0),
    AGE,
    ...TEMPLATE,
    SELECTOR,
  ],
  StatefulSet: [NAME, READY, AGE, ...TEMPLATE],
  DaemonSet: [
    NAME,
    column("Desired", ({ status }) => status?.desiredNumberScheduled ?? 0, "integer"),
    column("Current", ({ status }) => status?.currentNumberScheduled ?? 0, "integer"),
    column("Ready", ({ status }) => status?.numberReady ?? 0, "integer"),
    column("Up-to-date", ({ status }) => status?.updatedNumberScheduled ?? 0, "integer"),
    column("Available", ({ status }) => status?.numberAvailable ?? 0, "integer"),
    column("Node Selector", ({ spec }) => formatLabels(spec.template.spec.nodeSelector)),
    AGE,
    ...TEMPLATE,
    SELECTOR,
  ],
  ControllerRevision: [
    NAME,
    column("Controller", (revision) => {
      const owner = controllerOf(revision);
      if (!owner) return NONE;
      const group = owner.apiVersion.split("/").slice(0, -1);
      return `${[owner.kind.toLowerCase(), ...group].join(".")}/${owner.name}`;
    }),
    column("Revision", ({ revision }) => revision ?? 0),
    AGE,
  ],
  Job: [
    NAME,
    column("Status", jobStatus),
    column("Completions", completions),
    column("Duration", jobDuration),
    AGE,
    ...TEMPLATE,
    SELECTOR,
  ],
  CronJob: [
    NAME,
    column("Schedule", ({ spec }) => spec.schedule),
    column("Timezone", ({ spec }) => spec.timeZone ?? NONE),
    column("Suspend", ({ spec }) => spec.suspend ? "True" : "False", "boolean"),
    column("Active", ({ status }) => status?.active?.length ?? 0, "integer"),
    column(
      "Last Schedule",
      ({ status }, now) => status?.lastScheduleTime ? ageSince(status.lastScheduleTime, now) : NONE,
    ),
    AGE,
    ...templateColumns<CronJob>(({ spec }) => spec.jobTemplate.spec.template),
    wide("Selector", ({ spec }) => formatSelector(spec.jobTemplate.spec.selector) || NONE),
  ],
};

export const POD_TEMPLATE_COLUMNS = columnsFor<{ template?: PodTemplate }>(
  NAME,
  ...templateColumns<{ template?: PodTemplate }>(({ template }) => template).map((it) => ({
    ...it,
    wide: false,
  })),
  column("Pod Labels", ({ template }) => formatLabels(template?.metadata?.labels)),
);

export const SCALE_COLUMNS = columnsFor<Partial<Record<"spec" | "status", { replicas?: number }>>>(
  NAME,
  column("Desired", ({ spec }) => spec?.replicas ?? 0, "integer"),
  column("Available", ({ status }) => status?.replicas ?? 0, "integer"),
  AGE,
);
