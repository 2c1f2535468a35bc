/** How explanations name pods. */
import { byKey } from "../api/metadata.ts";
import type { Pod } from "../api/types.ts";
import type { PodName } from "./decision.ts";

const MOST_NAMED = 3;

export function podName({ metadata }: Pod): PodName {
  return { namespace: metadata.namespace ?? "default", name: metadata.name };
}

export function podNames(pods: Pod[]): PodName[] {
  return pods.toSorted(byKey).map(podName);
}

/** `a, b, c and 4 more` */
export function listSome(items: string[]): string {
  const rest = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** A pod's name as seen from `viewer`: with its namespace only when that differs. */
export function nameFrom(viewer: Pod, { namespace, name }: PodName): string {
  return namespace === podName(viewer).namespace ? name : `${namespace}/${name}`;
}

export function listPods(viewer: Pod, pods: PodName[]): string {
  return listSome(pods.map((pod) => nameFrom(viewer, pod)));
}
