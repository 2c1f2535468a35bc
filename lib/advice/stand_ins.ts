/** A custom resource with a pod template and replicas asks for that room through a built-in workload. */
import type { KubeObject } from "../api/types.ts";
import { asFields } from "../base/records.ts";
import type { World } from "../world/world.ts";

/** The annotation that tells which custom resource a workload stands in for. */
export const STANDS_FOR = "podlab/stands-for";

/** `Rollout/web`, or undefined for any other workload. */
export function standsFor({ metadata }: KubeObject): string | undefined {
  // A manifest that is yet to be checked may hold anything.
  const label = asFields(metadata.annotations)[STANDS_FOR];
  return typeof label === "string" ? label : undefined;
}

export function standInFor({ store }: World, { kind, metadata }: KubeObject): KubeObject | undefined {
  return ["ReplicaSet", "StatefulSet", "DaemonSet"].flatMap((each) => store.list(each, metadata.namespace))
    .find((workload) => standsFor(workload) === `${kind}/${metadata.name}`);
}
