/** A custom resource asks for room through the built-in objects that its rule makes. These are their marks. */
import type { KubeObject, StatefulSet } from "../api/types.ts";
import { asFields } from "../base/records.ts";
import type { World } from "../world/world.ts";

/** The annotation that tells which custom resource an object stands in for. */
export const STANDS_FOR = "podlab/stands-for";
/** On an autoscaler whose target may have no replicas, as KEDA's may. */
export const SCALES_TO_ZERO = "podlab/scales-to-zero";
/** Tells apart the workloads of one resource. */
const PART = "podlab/part";
const ROLLOUT = "podlab/rollout";

function markOf({ metadata }: KubeObject, key: string): string | undefined {
  // A manifest that is yet to be checked may hold anything.
  const mark = asFields(metadata.annotations)[key];
  return typeof mark === "string" ? mark : undefined;
}

/** `Rollout/web`, or undefined for any other object. */
export function standsFor(object: KubeObject): string | undefined {
  return markOf(object, STANDS_FOR);
}

/** As `standsFor`, with the part where there is one: `Kafka/events (zookeeper)`. */
export function standInLabel(object: KubeObject): string | undefined {
  const label = standsFor(object);
  const part = label && markOf(object, PART);
  return part ? `${label} (${part})` : label;
}

export function scalesToZero(autoscaler: KubeObject): boolean {
  return markOf(autoscaler, SCALES_TO_ZERO) !== undefined;
}

/** Whether all its new pods must be Ready before any old one goes. */
export function isBlueGreen(workload: KubeObject): boolean {
  return markOf(workload, ROLLOUT) === "blue-green";
}

const KINDS = ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "HorizontalPodAutoscaler"];

/** Of several, the first that lacks pods. */
export function standInFor({ store }: World, { kind, metadata }: KubeObject): KubeObject | undefined {
  const all = KINDS.flatMap((each) => store.list(each, metadata.namespace))
    .filter((each) => standsFor(each) === `${kind}/${metadata.name}` && !each.metadata.ownerReferences);
  const isShort = ({ spec, status }: StatefulSet): boolean =>
    (status?.readyReplicas ?? 0) < (spec.replicas ?? 0);
  return (all as StatefulSet[]).find(isShort) ?? all[0];
}
