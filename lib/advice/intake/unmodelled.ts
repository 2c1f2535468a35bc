/** Finds in an object what the table of coverage.ts marks as not simulated. */
import type { FieldError } from "../../api/errors.ts";
import { isKind } from "../../api/metadata.ts";
import { kindOf } from "../../api/schema/kinds.ts";
import type { KubeObject, PodSpec } from "../../api/types.ts";
import { asFields } from "../../base/records.ts";
import { profileFor, type SchedulerConfig } from "../../scheduler/profile.ts";
import {
  CONTAINER_FIELDS,
  JOB_FIELDS,
  KINDS,
  POD_FIELDS,
  type Row,
  SECURITY_FIELDS,
  VOLUME_FIELDS,
} from "../caveats/coverage.ts";
import { containersIn, podSpecIn } from "../slips/slip.ts";

/** Looks through a struct's fields. `prefix` is the path to it, with its dot. */
function finder(rows: Row[]): (struct: unknown, prefix?: string) => FieldError[] {
  const byName = new Map(
    rows.filter(({ status }) => status === "not simulated")
      .flatMap((row) => row.names.map((name) => [name, row])),
  );
  return (struct, prefix = "") => {
    const found: FieldError[] = [];
    const fields = asFields(struct);
    for (const name in fields) {
      const [row, value] = [byName.get(name), fields[name]];
      if (!row || value === undefined || (Array.isArray(value) && value.length === 0)) continue;
      if (row.only?.holds(value) ?? true) found.push({ path: prefix + name, message: row.note });
    }
    return found;
  };
}

const [inKinds, inPod, inContainer, inSecurity, inVolume, inJob] = [
  KINDS,
  POD_FIELDS,
  CONTAINER_FIELDS,
  SECURITY_FIELDS,
  VOLUME_FIELDS,
  JOB_FIELDS,
].map(finder);

/** Paths are relative to the pod's spec. */
export function unmodelledFields(spec: PodSpec, { profiles }: SchedulerConfig): FieldError[] {
  return [
    ...inPod(spec).filter(({ path }) => path !== "schedulerName" || !profileFor(spec, profiles)),
    ...inSecurity(spec.securityContext, "securityContext."),
    ...containersIn(spec).flatMap(({ container, path }) => [
      ...inContainer(container, `${path}.`),
      ...inSecurity(container.securityContext, `${path}.securityContext.`),
    ]),
    ...(spec.volumes ?? []).flatMap((volume, i) => inVolume(volume, `volumes[${i}].`)),
  ];
}

/** The same for a whole object, with whole paths. Its kind as such has the empty path. */
export function unmodelledIn(object: KubeObject, scheduler: SchedulerConfig): FieldError[] {
  const pod = podSpecIn(object);
  if (!pod) return inKinds({ [kindOf(object).id]: object }).map((found) => ({ ...found, path: "" }));
  return [
    ...isKind(object, "Job") ? inJob(object.spec, "spec.") : [],
    ...isKind(object, "CronJob") ? inJob(object.spec.jobTemplate.spec, "spec.jobTemplate.spec.") : [],
    ...unmodelledFields(pod.spec, scheduler).map(({ path, message }) => ({
      path: `${pod.path}.${path}`,
      message,
    })),
  ];
}
