/** Tells whether the input or a dump already has what an operator makes, so that nothing is counted twice. */
import { matchesSelector } from "../../api/matching/selectors.ts";
import { controllerOf } from "../../api/metadata.ts";
import type { KubeObject } from "../../api/types.ts";
import { templateOf } from "../../api/workloads.ts";
import { asFields, without } from "../../base/records.ts";
import { topOwnerOf } from "../../world/workloads.ts";
import type { World } from "../../world/world.ts";
import { STAND_IN_LABEL } from "./made.ts";

/** Whether `hasItsPods` can learn anything from this neighbour. Few manifests tell. */
export function mayTell({ kind, metadata }: KubeObject): boolean {
  return Boolean(metadata.ownerReferences || kind === "Pod" && metadata.uid);
}

/** `neighbours` are the namespace's pods and workloads, and `workloads` are what the rule makes. */
export function hasItsPods(
  world: World,
  resource: KubeObject,
  workloads: KubeObject[],
  neighbours: KubeObject[],
): boolean {
  return neighbours.some((other) =>
    isOwnedBy(other, resource) || workloads.some((workload) => isPodOf(world, other, workload))
  );
}

function isOwnedBy({ metadata: { ownerReferences } }: KubeObject, { kind, metadata }: KubeObject): boolean {
  return Array.isArray(ownerReferences) &&
    ownerReferences.map(asFields).some((owner) => owner.kind === kind && owner.name === metadata.name);
}

/** A dump often lacks the objects between a resource and its pods, so their names and labels must tell. */
function isPodOf(world: World, pod: KubeObject, workload: KubeObject): boolean {
  const prefix = `${workload.metadata.name}-`;
  if (pod.kind !== "Pod" || !pod.metadata.uid || !pod.metadata.name.startsWith(prefix)) return false;
  const owner = controllerOf(pod) && topOwnerOf(world, pod);
  if (owner?.kind === "Deployment" && !controllerOf(owner)) return false;
  if (workload.kind === "StatefulSet") return /^\d+$/.test(pod.metadata.name.slice(prefix.length));
  const matchLabels = without(templateOf(workload)?.metadata?.labels ?? {}, STAND_IN_LABEL);
  return Object.keys(matchLabels).length > 0 && matchesSelector({ matchLabels }, pod.metadata.labels);
}
