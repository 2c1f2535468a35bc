/** A Scale has no entries of its own: it borrows those of its workload that own the replicas. */
import type { KindInfo } from "../../api/schema/kinds.ts";
import type { World } from "../../world/world.ts";
import { keysOf, requirePaths } from "../scale.ts";
import { minus, type Path, pathOf } from "./field_set.ts";
import { idOf, type Owner } from "./owners.ts";

const IN_SCALE = pathOf("spec", "replicas");

const replicasOf = (world: World, kind: KindInfo): Path =>
  pathOf(...keysOf(requirePaths(world, kind).specReplicasPath));

export function ownersOfScale(world: World, kind: KindInfo, owners: Owner[]): Owner[] {
  const replicas = replicasOf(world, kind);
  return owners.filter(({ fields }) => fields.has(replicas))
    .map((owner) => ({ ...owner, apiVersion: "autoscaling/v1", fields: new Set([IN_SCALE]) }));
}

/**
 * The workload's entries once its Scale has those of `ofScale`. A new one gets no time. An updater's
 * version is part of its identity, so it comes back as a new entry beside its old one, as in Kubernetes.
 */
export function ownersOfWorkload(world: World, kind: KindInfo, owners: Owner[], ofScale: Owner[]): Owner[] {
  const fields = new Set([replicasOf(world, kind)]);
  const holders = new Map(
    ofScale.filter(({ fields }) => fields.has(IN_SCALE)).map((owner) => [idOf(owner), owner]),
  );
  const kept = owners.map((owner) =>
    holders.delete(idOf(owner)) ? owner : { ...owner, fields: minus(owner.fields, fields) }
  );
  const { apiVersion } = kind;
  return [
    ...kept,
    ...[...holders.values()].map((owner) => ({ ...owner, apiVersion, time: undefined, fields })),
  ];
}
