/** The three bounds of a LimitRange: minimum, maximum, and the ratio of limit to request. */
import { isKind } from "../api/metadata.ts";
import { compareQuantities, formatQuantity, type Quantity, toMillis } from "../api/quantity.ts";
import { containerTotals, type Quantities, quantitiesOf } from "../api/resources.ts";
import type { KubeObject, LimitRange, PodSpec, ResourceRequirements } from "../api/types.ts";

/** One bound of a LimitRange that an object breaks. */
export interface LimitViolation {
  /** The LimitRange's name. */
  limitRange: string;
  /** Container, Pod or PersistentVolumeClaim. */
  type: string;
  /** The container at fault, which Kubernetes' message leaves out. */
  container?: string;
  /** Such as cpu or memory. */
  resource: string;
  /** The field of the range that is broken. */
  bound: "min" | "max" | "maxLimitRequestRatio";
  /** In Kubernetes' words. */
  message: string;
}

/** What a bound applies to: one container, a whole pod or a claim. */
interface Subject {
  container?: string;
  requests: Quantities;
  limits: Quantities;
}

/** Gives the end of the message, if the bound is broken. */
type Check = (bound: Quantity, request?: Quantity, limit?: Quantity) => string | undefined;

const atLeast: Check = (min, request, limit) => {
  if (!request) return ".  No request is specified";
  if (compareQuantities(request, min) < 0) return `, but request is ${formatQuantity(request)}`;
  if (limit && compareQuantities(limit, min) < 0) return `, but limit is ${formatQuantity(limit)}`;
};

const requestAtMost: Check = (max, request) => {
  if (!request) return ".  No request is specified";
  if (compareQuantities(request, max) > 0) return `, but request is ${formatQuantity(request)}`;
};

const atMost: Check = (max, request, limit) => {
  if (!limit) return ".  No limit is specified";
  if (compareQuantities(limit, max) > 0) return `, but limit is ${formatQuantity(limit)}`;
  return request && requestAtMost(max, request);
};

const withinRatio: Check = (most, request, limit) => {
  if (!request?.nanos) return ", but no request is specified or request is 0";
  if (!limit?.nanos) return ", but no limit is specified or limit is 0";
  // Kubernetes compares floats here, and so must we to agree at the very edge.
  const ratio = toMillis(limit) / toMillis(request);
  if (ratio * 1000 > toMillis(most)) return `, but provided ratio is ${sixDecimals(ratio)}`;
};

/** Go rounds an exact half to the even digit, where `toFixed` rounds up. Only odd 128ths are such halves. */
function sixDecimals(ratio: number): string {
  return ((ratio * 128) % 2 === 1 ? Math.round(ratio * 5e5) / 5e5 : ratio).toFixed(6);
}

type Checks = [LimitViolation["bound"], Check][];
const POD_CHECKS: Checks = [["min", atLeast], ["max", atMost], ["maxLimitRequestRatio", withinRatio]];
const CLAIM_CHECKS: Checks = [["min", atLeast], ["max", requestAtMost]];

const HEADINGS: Record<LimitViolation["bound"], (resource: string) => string> = {
  min: (resource) => `minimum ${resource} usage`,
  max: (resource) => `maximum ${resource} usage`,
  maxLimitRequestRatio: (resource) => `${resource} max limit to request ratio`,
};

/** Every bound that the object breaks, in the order of the range's items. */
export function limitViolations(object: KubeObject, range: LimitRange): LimitViolation[] {
  const checks = isKind(object, "Pod") ? POD_CHECKS : CLAIM_CHECKS;
  const limitRange = range.metadata.name;
  return (range.spec?.limits ?? []).flatMap(({ type, ...bounds }) =>
    subjectsOf(object, type).flatMap(({ requests, limits, ...place }) =>
      checks.flatMap(([bound, check]) =>
        [...quantitiesOf(bounds[bound])].flatMap(([resource, value]) => {
          const fault = check(value, requests.get(resource), limits.get(resource));
          if (fault === undefined) return [];
          const message = `${HEADINGS[bound](resource)} per ${type} is ${formatQuantity(value)}${fault}`;
          return [{ limitRange, type, ...place, resource, bound, message }];
        })
      )
    )
  );
}

function subjectsOf(object: KubeObject, type: string): Subject[] {
  if (type === "PersistentVolumeClaim" && isKind(object, type)) {
    return [subjectOf({ requests: object.spec.resources?.requests })];
  }
  if (!isKind(object, "Pod")) return [];
  const { spec } = object;
  if (type === "Pod") return [{ requests: podTotal(spec, "requests"), limits: podTotal(spec, "limits") }];
  if (type !== "Container") return [];
  return [...spec.containers, ...spec.initContainers ?? []].map(({ name, resources }) => (
    { container: name, ...subjectOf(resources) }
  ));
}

function subjectOf({ requests, limits }: ResourceRequirements = {}): Subject {
  return { requests: quantitiesOf(requests), limits: quantitiesOf(limits) };
}

/** Unlike the scheduler and quotas, a LimitRange is blind to overhead and to pod-level huge pages. */
function podTotal(spec: PodSpec, side: "requests" | "limits"): Quantities {
  const podLevel = [...quantitiesOf(spec.resources?.[side])];
  return new Map([
    ...containerTotals(spec, side),
    ...podLevel.filter(([resource]) => resource === "cpu" || resource === "memory"),
  ]);
}
