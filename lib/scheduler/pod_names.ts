/** How explanations name pods. */
import { byKey } from "../api/metadata.ts";
import type { Pod } from "../api/types.ts";
import { someOf } from "../base/text.ts";
import type { PodName } from "./decision.ts";

export function podName({ metadata }: Pod): PodName {
  return { namespace: metadata.namespace ?? "default", name: metadata.name };
}

export function podNames(pods: Pod[]): PodName[] {
  return pods.toSorted(byKey).map(podName);
}

/** A pod's name as seen from `viewer`: with its namespace only when that differs. */
export function nameFrom(viewer: Pod, { namespace, name }: PodName): string {
  return namespace === podName(viewer).namespace ? name : `${namespace}/${name}`;
}

export function listPods(viewer: Pod, pods: PodName[]): string {
  return someOf(pods.map((pod) => nameFrom(viewer, pod)));
}
