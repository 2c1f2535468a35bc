/** A Scale has no entries of its own: it borrows those of its workload that own the replicas. */
import { minus, pathOf } from "./field_set.ts";
import { idOf, type Owner } from "./owners.ts";

const REPLICAS = pathOf("spec", "replicas");
const JUST_REPLICAS = new Set([REPLICAS]);

export function ownersOfScale(owners: Owner[]): Owner[] {
  return owners.filter(({ fields }) => fields.has(REPLICAS)).map((owner) => ({
    ...owner,
    apiVersion: "autoscaling/v1",
    fields: JUST_REPLICAS,
  }));
}

/**
 * The workload's entries once its Scale has those of `ofScale`. A new one gets no time. An updater's
 * version is part of its identity, so it comes back as a new entry beside its old one, as in Kubernetes.
 */
export function ownersOfWorkload(owners: Owner[], ofScale: Owner[], apiVersion: string): Owner[] {
  const holders = new Map(
    ofScale.filter(({ fields }) => fields.has(REPLICAS)).map((owner) => [idOf(owner), owner]),
  );
  const kept = owners.map((owner) =>
    holders.delete(idOf(owner)) ? owner : { ...owner, fields: minus(owner.fields, JUST_REPLICAS) }
  );
  const added = [...holders.values()].map((owner) => ({
    ...owner,
    apiVersion,
    time: undefined,
    fields: JUST_REPLICAS,
  }));
  return [...kept, ...added];
}
