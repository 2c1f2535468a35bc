/** `--min-ready`: how many Ready pods a workload must keep. */
import { findKind } from "../../api/schema/kinds.ts";
import { isScalable } from "../../api/workloads.ts";
import { InputError } from "../../base/errors.ts";
import { closest, quoteStart } from "../../base/text.ts";
import { named, type Survey } from "../survey.ts";

export interface Threshold {
  /** As it was typed. */
  text: string;
  amount: number;
  isShare: boolean;
  /** Without one, it holds for every workload that has replicas. */
  workload?: { namespace?: string; kind: string; name: string };
}

const SYNTAX = /^(?:(?:([^\s/=]+)\/)?([^\s/=]+)\/([^\s/=]+)=)?(\d{1,9})(%?)$/;

export function parseThreshold(given: string | number): Threshold {
  const text = String(given).trim();
  const [, namespace, kind, name, digits, percent] = SYNTAX.exec(text) ?? [];
  if (digits === undefined || (percent && Number(digits) > 100)) {
    throw new InputError(
      "--min-ready takes a whole number or a percentage up to 100, as in 2, 50% or deployment/web=2, " +
        `not ${quoteStart(text)}`,
    );
  }
  const workload = kind === undefined ? undefined : { namespace, kind, name };
  return { text, amount: Number(digits), isShare: percent === "%", workload };
}

/** A share is rounded up, as a disruption budget's `minAvailable` is. */
export function podsNeeded({ amount, isShare }: Threshold, wanted: number): number {
  return isShare ? Math.ceil(amount * wanted / 100) : amount;
}

/** The narrowest threshold of each workload, or the last of several. Throws for one that names no workload. */
export function assignThresholds(thresholds: Threshold[], workloads: Survey[]): Map<Survey, Threshold> {
  const narrowness = ({ workload }: Threshold): number => !workload ? 0 : workload.namespace ? 2 : 1;
  const assigned = new Map<Survey, Threshold>();
  for (const threshold of thresholds.toSorted((a, b) => narrowness(a) - narrowness(b))) {
    for (const each of subjectsOf(threshold, workloads)) assigned.set(each, threshold);
  }
  return assigned;
}

function subjectsOf({ text, workload }: Threshold, workloads: Survey[]): Survey[] {
  if (!workload) return workloads.filter(({ object, wanted }) => isScalable(object) && wanted > 0);
  const { namespace, name } = workload;
  const kind = (findKind(workload.kind)?.kind ?? workload.kind).toLowerCase();
  if (kind === "job" || kind === "cronjob") {
    throw new InputError(`--min-ready ${text}: a Job's pods are meant to end, so it can have no threshold`);
  }
  const nameOf = ({ object }: Survey): string =>
    `${namespace ? `${object.metadata.namespace}/` : ""}${named(object).object}`.toLowerCase();
  const sought = `${namespace ? `${namespace}/` : ""}${kind}/${name}`.toLowerCase();
  const found = workloads.filter((each) => nameOf(each) === sought);
  if (found.length > 0) return found;
  const guess = closest(sought, workloads.map(nameOf));
  throw new InputError(
    `--min-ready ${text}: there is no ${sought}${guess ? `; did you mean ${guess}?` : ""}`,
  );
}
