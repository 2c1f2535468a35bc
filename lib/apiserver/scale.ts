/** The scale subresource: a workload's replicas, in one shape for every kind. */
import type { ScalePaths } from "../api/custom/definition.ts";
import { ApiError, invalid } from "../api/errors.ts";
import { formatSelector } from "../api/matching/selectors.ts";
import type { KindInfo } from "../api/schema/kinds.ts";
import type { KubeObject } from "../api/types.ts";
import { isScalable, SCALABLE_KINDS, selectorOf } from "../api/workloads.ts";
import { asFields, own } from "../base/records.ts";
import type { World } from "../world/world.ts";
import { valueAt } from "./custom_resources.ts";
import { definedVersion } from "./discovery.ts";

const USUAL_PATHS: ScalePaths = {
  specReplicasPath: ".spec.replicas",
  statusReplicasPath: ".status.replicas",
};
const SCALE = { kind: "Scale", plural: "scales", group: "autoscaling" };

export function noSuchResource(hint: string): ApiError {
  const message = "the server could not find the requested resource";
  return new ApiError("NotFound", message, [{ path: "", message, hint }]);
}

/** Where a kind keeps its replicas. Undefined if it has no scale subresource. */
function scalePathsOf(world: World, kind: KindInfo): ScalePaths | undefined {
  if (kind.builtIn) return SCALABLE_KINDS.includes(kind.id) ? USUAL_PATHS : undefined;
  return definedVersion(world, kind)?.subresources?.scale;
}

export function requirePaths(world: World, kind: KindInfo): ScalePaths {
  const paths = scalePathsOf(world, kind);
  if (!paths) throw noSuchResource(`a ${kind.kind} has no replicas to scale`);
  return paths;
}

export const keysOf = (path = ""): string[] => path.split(".").slice(1);

export function asScale(world: World, kind: KindInfo, object: KubeObject): KubeObject {
  const paths = requirePaths(world, kind);
  const at = (path?: string): unknown => valueAt(object, path);
  const replicas = at(paths.specReplicasPath);
  const selector = isScalable(object) ? formatSelector(selectorOf(object)) : at(paths.labelSelectorPath);
  const { name, namespace, uid, resourceVersion, creationTimestamp } = object.metadata;
  return {
    apiVersion: "autoscaling/v1",
    kind: "Scale",
    metadata: { name, namespace, uid, resourceVersion, creationTimestamp },
    spec: replicas ? { replicas } : {},
    status: { replicas: at(paths.statusReplicasPath) ?? 0, ...selector !== undefined && { selector } },
  };
}

/** The workload as it would be with the replicas of `scale`. */
export function withScale(world: World, kind: KindInfo, workload: KubeObject, scale: KubeObject): KubeObject {
  const keys = keysOf(requirePaths(world, kind).specReplicasPath);
  const { name, resourceVersion, managedFields } = scale.metadata;
  const replicas = Number(asFields(scale.spec).replicas ?? 0);
  if (replicas < 0) {
    const message = `Invalid value: ${replicas}: must be greater than or equal to 0`;
    throw invalid(SCALE, name, [{ path: "spec.replicas", message, reason: "Invalid" }]);
  }
  const set = (parent: unknown, [key, ...rest]: string[]): unknown =>
    key === undefined ? replicas : { ...asFields(parent), [key]: set(own(asFields(parent), key), rest) };
  return {
    ...set(workload, keys) as KubeObject,
    metadata: { ...workload.metadata, resourceVersion, ...world.hooks.fields && { managedFields } },
  };
}
