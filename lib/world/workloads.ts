/** Who owns a pod, and which pods a workload has. */
import { byKey, controllerOf, isKind } from "../api/metadata.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject, OwnerReference, Pod } from "../api/types.ts";
import { isWorkload } from "../api/workloads.ts";
import { endingOf } from "./jobs.ts";
import { dependentsOf } from "./lookups.ts";
import type { World } from "./world.ts";

/** The stored object that one of this object's owner references names: by default, its controller. */
export function ownerOf(
  world: World,
  object: KubeObject,
  reference: OwnerReference | undefined = controllerOf(object),
): KubeObject | undefined {
  if (reference === undefined) return undefined;
  const { id } = kindOf(reference);
  const owner = world.store.get(id, object.metadata.namespace, reference.name) ??
    world.store.get(id, "", reference.name);
  return owner?.metadata.uid === reference.uid ? owner : undefined;
}

/** Owner references can form a ring, so chains are followed only this far. */
const MAX_OWNER_DEPTH = 5;

/** The chain of controllers, nearest first: for a pod, its ReplicaSet and then its Deployment. */
export function ownersOf(world: World, object: KubeObject): KubeObject[] {
  const owners: KubeObject[] = [];
  for (let next; owners.length < MAX_OWNER_DEPTH && (next = ownerOf(world, owners.at(-1) ?? object));) {
    owners.push(next);
  }
  return owners;
}

/** The end of the chain of controllers: for a pod, its Deployment and not its ReplicaSet. */
export function topOwnerOf(world: World, object: KubeObject): KubeObject | undefined {
  return ownersOf(world, object).at(-1);
}

/** The pods that a workload owns, directly or through others, sorted by name. A pod gives itself. */
export function podsOf(world: World, workload: KubeObject): Pod[] {
  return podsBelow(world, workload).sort(byKey);
}

/** The same, in no order. */
export function podsBelow(world: World, workload: KubeObject): Pod[] {
  const pods: Pod[] = [];
  const gather = (object: KubeObject, depth: number): void => {
    if (isKind(object, "Pod")) pods.push(object);
    else if (depth <= MAX_OWNER_DEPTH) {
      for (const each of dependentsOf(world, object.metadata.uid!)) gather(each, depth + 1);
    }
  };
  gather(workload, 0);
  return pods;
}

/** How many pods the workload wants to have running now. */
export function wantedReplicas(workload: KubeObject): number | undefined {
  if (isKind(workload, "DaemonSet")) return workload.status?.desiredNumberScheduled ?? 0;
  if (isKind(workload, "Job")) {
    const { spec: { parallelism = 1, completions = Infinity, suspend }, status } = workload;
    const remaining = Math.max(0, completions - (status?.succeeded ?? 0));
    return suspend || endingOf(workload) ? 0 : Math.min(parallelism, remaining);
  }
  return isWorkload(workload) && "replicas" in workload.spec ? workload.spec.replicas : undefined;
}
