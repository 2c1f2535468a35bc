/** The scale subresource: a workload's replicas, in one shape for every kind. */
import { ApiError } from "../api/errors.ts";
import { formatSelector } from "../api/matching/selectors.ts";
import type { KubeObject } from "../api/types.ts";
import { isScalable, selectorOf } from "../api/workloads.ts";
import { asFields } from "../base/records.ts";

export function noSuchResource(hint: string): ApiError {
  const message = "the server could not find the requested resource";
  return new ApiError("NotFound", message, [{ path: "", message, hint }]);
}

export function asScale(object: KubeObject): KubeObject {
  if (!isScalable(object)) throw noSuchResource(`a ${object.kind} has no replicas to scale`);
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  return {
    apiVersion: "autoscaling/v1",
    kind: "Scale",
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: object.spec.replicas ? { replicas: object.spec.replicas } : {},
    status: { replicas: object.status?.replicas ?? 0, selector: formatSelector(selectorOf(object)) },
  };
}

/** The workload as it would be with the replicas of `scale`. */
export function withScale(
  workload: KubeObject,
  { metadata: { resourceVersion }, spec }: KubeObject,
): KubeObject {
  const replicas = asFields(spec).replicas ?? 0;
  return {
    ...workload,
    metadata: { ...workload.metadata, resourceVersion },
    spec: { ...asFields(workload.spec), replicas },
  };
}
