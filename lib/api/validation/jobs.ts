/** Jobs and CronJobs. */
import { matchesSelector } from "../matching/selectors.ts";
import type { CronJob, Job, JobSpec, Labels, ObjectMeta } from "../types.ts";
import { changes } from "./changes.ts";
import type { Field } from "./field.ts";
import { checkLabelSelector } from "./metadata.ts";
import { checkTemplate } from "./pod.ts";
import { scheduleProblem } from "./schedule.ts";
import { checkSelectsTemplate, isUsable } from "./workloads.ts";

const COUNTS = [
  "parallelism",
  "completions",
  "activeDeadlineSeconds",
  "backoffLimit",
  "ttlSecondsAfterFinished",
  "backoffLimitPerIndex",
] as const;

/** What may change in the template of a Job that is suspended and has never started. */
const STEERING =
  /^(metadata\.(labels|annotations)|spec\.(nodeSelector|tolerations|schedulingGates|affinity\.nodeAffinity))\b/;

function checkJobSpec(spec: JobSpec, field: Field): void {
  for (const name of COUNTS) field.at(name).notNegative(spec[name]);
  field.at("completionMode").optionalOneOf(spec.completionMode, "NonIndexed", "Indexed");
  if (spec.completionMode === "Indexed") {
    if (spec.completions === undefined) field.at("completions").required("when completion mode is Indexed");
  } else if (spec.backoffLimitPerIndex !== undefined) {
    field.at("backoffLimitPerIndex").invalid(spec.backoffLimitPerIndex, "requires indexed completion mode");
  }
  const replacements = spec.podFailurePolicy ? ["Failed"] : ["Failed", "TerminatingOrFailed"];
  field.at("podReplacementPolicy").optionalOneOf(spec.podReplacementPolicy, ...replacements);
  checkTemplate(spec.template, field.at("template"));
  const policy = spec.template?.spec?.restartPolicy ?? "Always";
  const place = field.at("template.spec.restartPolicy");
  if (policy === "Always") place.required('valid values: "OnFailure", "Never"');
  else if (policy !== "OnFailure") place.oneOf(policy, ["OnFailure", "Never"]);
  else if (spec.podFailurePolicy) {
    place.invalid(policy, 'only "Never" is supported when podFailurePolicy is specified');
  }
}

/** The labels by which a Job knows its pods, unless it chooses its own selector. */
export function generatedJobLabels({ uid = "", name }: ObjectMeta): Labels {
  return {
    "controller-uid": uid,
    "job-name": name,
    "batch.kubernetes.io/controller-uid": uid,
    "batch.kubernetes.io/job-name": name,
  };
}

function checkGeneratedSelector({ metadata, spec: { selector, template } }: Job, field: Field): void {
  const [expected, labels] = [generatedJobLabels(metadata), template?.metadata?.labels];
  for (const [key, value] of Object.entries(expected)) {
    const place = field.at("template.metadata.labels").key(key);
    if (labels?.[key] === undefined) place.required(`must be '${value}'`);
    else if (labels[key] !== value) place.invalid(labels, `must be '${value}'`);
  }
  if (isUsable(selector) && !matchesSelector(selector, expected)) {
    field.at("selector").invalid(selector, "`selector` not auto-generated", "manualSelector");
  }
}

export function checkJob(job: Job, root: Field, old?: Job): void {
  const [{ spec }, field] = [job, root.at("spec")];
  if (spec.selector && !spec.manualSelector) checkGeneratedSelector(job, field);
  checkJobSpec(spec, field);
  if (!spec.selector) field.at("selector").required();
  checkLabelSelector(spec.selector, field.at("selector"));
  if (isUsable(spec.selector)) checkSelectsTemplate(spec, field);
  if (!old) return;
  if (spec.completionMode !== "Indexed") {
    field.at("completions").immutable(spec.completions, old.spec.completions);
  } else if (spec.completions !== old.spec.completions && spec.completions !== spec.parallelism) {
    field.at("completions").invalid(spec.completions, "can only be modified in tandem with spec.parallelism");
  }
  field.at("selector").immutable(spec.selector, old.spec.selector);
  const maySteer = old.spec.suspend && !old.status?.startTime;
  if (changes(old.spec.template, spec.template).some(({ path }) => !(maySteer && STEERING.test(path)))) {
    field.at("template").invalid(spec.template, "field is immutable");
  }
  field.at("completionMode").immutable(spec.completionMode, old.spec.completionMode);
}

export function checkCronJob({ metadata, spec }: CronJob, root: Field, old?: CronJob): void {
  const field = root.at("spec");
  checkSchedule(spec.schedule, old?.spec.schedule, field.at("schedule"));
  field.at("startingDeadlineSeconds").notNegative(spec.startingDeadlineSeconds);
  if (spec.timeZone !== undefined && spec.timeZone !== old?.spec.timeZone) {
    checkTimeZone(spec.timeZone, field.at("timeZone"));
  }
  field.at("concurrencyPolicy").optionalOneOf(spec.concurrencyPolicy, "Allow", "Forbid", "Replace");
  const [job, ofJob] = [spec.jobTemplate?.spec ?? {}, field.at("jobTemplate.spec")];
  checkJobSpec(job, ofJob);
  if (job.selector) {
    ofJob.at("selector").invalid(job.selector, "`selector` will be auto-generated", "manualSelector");
  }
  if (job.manualSelector) ofJob.at("manualSelector").unsupported(true, '"nil", "false"');
  field.at("successfulJobsHistoryLimit").notNegative(spec.successfulJobsHistoryLimit);
  field.at("failedJobsHistoryLimit").notNegative(spec.failedJobsHistoryLimit);
  // A Job's name is its CronJob's and 11 characters more, and must fit in a label.
  if (!old && metadata.name.length > 52) {
    root.at("metadata.name").invalid(metadata.name, "must be no more than 52 characters");
  }
}

function checkSchedule(schedule: string | undefined, old: string | undefined, field: Field): void {
  if (!schedule) return field.required();
  const problem = scheduleProblem(schedule);
  if (problem) field.invalid(schedule, problem);
  if (schedule.includes("TZ") && !old?.includes("TZ")) {
    field.invalid(schedule, "cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
  }
}

function checkTimeZone(timeZone: string, field: Field): void {
  if (timeZone === "") return field.invalid("", "timeZone must be nil or non-empty string");
  if (timeZone.toLowerCase() === "local") {
    return field.invalid(
      timeZone,
      "timeZone must be an explicit time zone as defined in https://www.iana.org/time-zones",
    );
  }
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch {
    field.invalid(timeZone, `unknown time zone ${timeZone}`);
  }
}
