/** The workloads that keep pods running: Deployment, ReplicaSet, ReplicationController, DaemonSet, StatefulSet. */
import { without } from "../../base/records.ts";
import { isEmptySelector, matchesSelector } from "../matching/selectors.ts";
import type {
  ControllerRevision,
  DaemonSet,
  Deployment,
  IntOrString,
  LabelSelector,
  PodTemplate,
  ReplicaSet,
  ReplicaSpec,
  ReplicationController,
  StatefulSet,
  UpdateStrategy,
} from "../types.ts";
import { hasChanged } from "./changes.ts";
import { checkClaimSpec } from "./claim_spec.ts";
import { Field } from "./field.ts";
import { checkLabelSelector } from "./metadata.ts";
import { dnsLabelProblems, percentProblems } from "./names.ts";
import { checkTemplate } from "./pod.ts";
import { asStruct } from "./structs.ts";

export function checkCountOrPercent(value: IntOrString | undefined, field: Field): void {
  if (typeof value === "string") field.obeys(value, percentProblems);
  else field.notNegative(value);
}

export function checkAtMostAll(value: IntOrString | undefined, field: Field): void {
  if (typeof value === "string" && /^\d+%$/.test(value) && parseInt(value) > 100) {
    field.invalid(value, "must not be greater than 100%");
  }
}

/** Text that is no number counts as zero. */
const isZero = (value: IntOrString | undefined): boolean =>
  !/^(-?0*[1-9]\d*|0*[1-9]\d*%)$/.test(String(value));

export function isUsable(selector: LabelSelector | undefined): boolean {
  const trial = new Field();
  checkLabelSelector(selector, trial);
  return trial.errors.length === 0;
}

type Selecting = { selector?: LabelSelector; template?: PodTemplate };

/** A missing selector matches nothing, so it is reported here too. */
export function checkSelectsTemplate({ selector, template }: Selecting, field: Field): void {
  const labels = template?.metadata?.labels;
  if (matchesSelector(selector, labels)) return;
  const rule = "`selector` does not match template `labels`";
  field.at("template.metadata.labels").invalid(labels, rule, "selector");
}

function checkSelector(selector: LabelSelector | undefined, noun: string, field: Field): void {
  if (!selector) return field.required();
  checkLabelSelector(selector, field);
  if (isEmptySelector(selector)) field.invalid(selector, `empty selector is invalid for ${noun}`, "selector");
}

function checkRunsForever(template: PodTemplate | undefined, kind: string, field: Field): void {
  field.at("template.spec.restartPolicy").optionalOneOf(template?.spec?.restartPolicy, "Always");
  if (template?.spec?.activeDeadlineSeconds !== undefined) {
    field.at("template.spec.activeDeadlineSeconds").forbidden(
      `activeDeadlineSeconds in ${kind} is not Supported`,
    );
  }
}

function checkReplicated({ selector, template }: ReplicaSpec, field: Field): void {
  checkSelector(selector, "deployment", field.at("selector"));
  if (field.errors.length > 0 && !isUsable(selector)) {
    return field.at("selector").invalid(selector, "invalid label selector", "selector");
  }
  checkSelectsTemplate({ selector, template }, field);
  checkTemplate(template, field.at("template"));
  checkRunsForever(template, "ReplicaSet", field);
}

export function checkReplicaSet({ spec }: ReplicaSet, root: Field, old?: ReplicaSet): void {
  const field = root.at("spec");
  field.at("replicas").notNegative(spec.replicas);
  field.at("minReadySeconds").notNegative(spec.minReadySeconds);
  checkReplicated(spec, field);
  if (old) field.at("selector").immutable(spec.selector, old.spec.selector);
}

export function checkReplicationController({ spec }: ReplicationController, root: Field): void {
  const field = root.at("spec");
  field.at("minReadySeconds").notNegative(spec.minReadySeconds);
  if (Object.keys(spec.selector ?? {}).length === 0) field.at("selector").required();
  field.at("replicas").notNegative(spec.replicas);
  if (!spec.template) return field.at("template").required();
  // Its selector's own labels are never checked, so an invalid one shows only by failing to match.
  checkSelectsTemplate({ ...spec, selector: { matchLabels: spec.selector } }, field);
  checkTemplate(spec.template, field.at("template"));
  checkRunsForever(spec.template, "ReplicationController", field);
}

export function checkDeployment({ spec }: Deployment, root: Field, old?: Deployment): void {
  const field = root.at("spec");
  field.at("replicas").notNegative(spec.replicas);
  checkReplicated(spec, field);
  checkDeploymentStrategy(spec.strategy ?? {}, field.at("strategy"));
  for (const name of ["minReadySeconds", "revisionHistoryLimit", "progressDeadlineSeconds"] as const) {
    field.at(name).notNegative(spec[name]);
  }
  const { progressDeadlineSeconds: deadline = Infinity, minReadySeconds = 0 } = spec;
  if (deadline <= minReadySeconds) {
    field.at("progressDeadlineSeconds").invalid(deadline, "must be greater than minReadySeconds");
  }
  if (old) field.at("selector").immutable(spec.selector, old.spec.selector);
}

function checkDeploymentStrategy(strategy: UpdateStrategy, field: Field): void {
  const { type = "RollingUpdate", rollingUpdate } = strategy;
  if (type !== "Recreate" && type !== "RollingUpdate") {
    return field.unsupported(asStruct(strategy, "Strategy"), '"Recreate", "RollingUpdate"');
  }
  if (!rollingUpdate) return;
  if (type === "Recreate") {
    return field.at("rollingUpdate").forbidden("may not be specified when strategy `type` is 'Recreate'");
  }
  const { maxUnavailable, maxSurge } = rollingUpdate;
  const unavailable = field.at("rollingUpdate.maxUnavailable");
  checkCountOrPercent(maxUnavailable, unavailable);
  checkCountOrPercent(maxSurge, field.at("rollingUpdate.maxSurge"));
  if (isZero(maxUnavailable) && isZero(maxSurge)) {
    unavailable.invalid(maxUnavailable, "may not be 0 when `maxSurge` is 0");
  }
  checkAtMostAll(maxUnavailable, unavailable);
}

export function checkDaemonSet({ spec }: DaemonSet, root: Field, old?: DaemonSet): void {
  const field = root.at("spec");
  if (old) field.at("selector").immutable(spec.selector, old.spec.selector);
  checkLabelSelector(spec.selector, field.at("selector"));
  if (isUsable(spec.selector)) checkSelectsTemplate(spec, field);
  if (spec.selector && isEmptySelector(spec.selector)) {
    field.at("selector").invalid(spec.selector, "empty selector is invalid for daemonset", "selector");
  }
  checkTemplate(spec.template, field.at("template"));
  checkRunsForever(spec.template, "DaemonSet", field);
  field.at("minReadySeconds").notNegative(spec.minReadySeconds);
  checkDaemonStrategy(spec.updateStrategy ?? {}, field.at("updateStrategy"));
  field.at("revisionHistoryLimit").notNegative(spec.revisionHistoryLimit);
}

function checkDaemonStrategy(strategy: UpdateStrategy, field: Field): void {
  const { type = "RollingUpdate", rollingUpdate } = strategy;
  if (type !== "OnDelete" && type !== "RollingUpdate") {
    return field.unsupported(asStruct(strategy, "Strategy"), '"RollingUpdate", "OnDelete"');
  }
  if (type === "OnDelete" || !rollingUpdate) return;
  const { maxUnavailable, maxSurge } = rollingUpdate;
  const [unavailable, surge] = [field.at("rollingUpdate.maxUnavailable"), field.at("rollingUpdate.maxSurge")];
  for (const check of [checkCountOrPercent, checkAtMostAll]) {
    check(maxUnavailable, unavailable);
    check(maxSurge, surge);
  }
  if (isZero(maxUnavailable) !== isZero(maxSurge)) return;
  if (isZero(maxSurge)) unavailable.required("cannot be 0 when maxSurge is 0");
  else surge.invalid(maxSurge, "may not be set when maxUnavailable is non-zero");
}

const STATEFUL_SET_MAY_CHANGE = [
  "replicas",
  "ordinals",
  "template",
  "updateStrategy",
  "revisionHistoryLimit",
  "persistentVolumeClaimRetentionPolicy",
  "minReadySeconds",
];

export function checkStatefulSet({ spec }: StatefulSet, root: Field, old?: StatefulSet): void {
  const field = root.at("spec");
  if (!["OrderedReady", "Parallel", undefined].includes(spec.podManagementPolicy)) {
    field.at("podManagementPolicy").invalid(spec.podManagementPolicy, "must be 'OrderedReady' or 'Parallel'");
  }
  checkStatefulStrategy(spec.updateStrategy ?? {}, field.at("updateStrategy"));
  for (const when of ["whenDeleted", "whenScaled"] as const) {
    const policy = spec.persistentVolumeClaimRetentionPolicy?.[when] ?? "Retain";
    field.at("persistentVolumeClaimRetentionPolicy").at(when).oneOf(policy, ["Retain", "Delete"]);
  }
  field.at("volumeClaimTemplates").each(old ? [] : spec.volumeClaimTemplates, (claim, item) => {
    checkClaimSpec(claim.spec ?? {}, item.at("spec"));
  });
  field.at("replicas").notNegative(spec.replicas);
  field.at("minReadySeconds").notNegative(spec.minReadySeconds);
  field.at("ordinals.start").notNegative(spec.ordinals?.start);
  if (spec.serviceName && !old) field.at("serviceName").obeys(spec.serviceName, dnsLabelProblems);
  checkSelector(spec.selector, "statefulset", field.at("selector"));
  if (isUsable(spec.selector)) checkStatefulTemplate(spec, field);
  else field.at("selector").invalid(spec.selector, "");
  checkRunsForever(spec.template, "StatefulSet", field);
  const fixedPart = (whole: object): object => without(whole, ...STATEFUL_SET_MAY_CHANGE);
  if (!old || !hasChanged(fixedPart(old.spec), fixedPart(spec))) return;
  const names = STATEFUL_SET_MAY_CHANGE.map((name) => `'${name}'`);
  const list = `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
  field.forbidden(`updates to statefulset spec for fields other than ${list} are forbidden`);
}

/** The template is judged as its pods will be: each claim template gives a volume, and the controller sets the host's name. */
function checkStatefulTemplate(set: StatefulSet["spec"], field: Field): void {
  const { selector, template, volumeClaimTemplates = [] } = set;
  checkSelectsTemplate({ selector, template }, field);
  const claimed = [...new Set(volumeClaimTemplates.map((claim) => claim.metadata?.name))];
  const volumes = [
    ...claimed.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })),
    ...template?.spec?.volumes?.filter(({ name }) => !claimed.includes(name)) ?? [],
  ];
  const spec = { ...template?.spec, volumes, hostname: undefined, subdomain: undefined };
  checkTemplate({ ...template, spec }, field.at("template"));
}

function checkStatefulStrategy(strategy: UpdateStrategy, field: Field): void {
  const { type = "RollingUpdate", rollingUpdate } = strategy;
  if (type === "RollingUpdate") field.at("rollingUpdate.partition").notNegative(rollingUpdate?.partition);
  else if (type !== "OnDelete") {
    field.invalid(asStruct(strategy, "StatefulStrategy"), "must be 'RollingUpdate' or 'OnDelete'");
  } else if (rollingUpdate) {
    field.at("rollingUpdate").invalid(
      asStruct(rollingUpdate, "RollingStatefulSet"),
      "only allowed for updateStrategy 'RollingUpdate'",
    );
  }
}

export function checkControllerRevision(
  { revision, data }: ControllerRevision,
  root: Field,
  old?: ControllerRevision,
): void {
  root.at("revision").notNegative(revision);
  if (old) root.at("data").immutable(data, old.data);
  else if (!data) root.at("data").required("data is mandatory");
}
