/** Keeps each ResourceQuota's tally current, and holds writes to it. */
import { quotaRefusal } from "../admission/quota.ts";
import { quotaRules } from "../admission/quota_rules.ts";
import { charge, release, type Tally, tallyOf, totalsOf } from "../admission/quota_tally.ts";
import { forbidden } from "../api/errors.ts";
import { byKey } from "../api/metadata.ts";
import { kindOf } from "../api/schema/kinds.ts";
import type { KubeObject, ResourceQuota } from "../api/types.ts";
import { entry } from "../base/records.ts";
import { type Index, indexed, type World } from "../world/world.ts";

/** By namespace, then quota. A tally is made when it is first needed. */
const tallies: Index<{ world: World; namespaces: Map<string, Map<string, Tally>> }> = {
  build: (world) => ({ world, namespaces: new Map() }),
  update({ world, namespaces }, { kind, before, after }) {
    const { namespace = "", name } = (after ?? before)!.metadata;
    const byQuota = namespaces.get(namespace);
    if (byQuota === undefined) return;
    if (kind === "ResourceQuota" && (!after || before?.spec !== after.spec)) byQuota.delete(name);
    for (const tally of byQuota.values()) {
      if (after) charge(tally, after, world.now);
      else release(tally, before!);
    }
  },
};

export function currentTally(world: World, quota: ResourceQuota): Tally {
  const { namespace = "", name } = quota.metadata;
  const byQuota = entry(indexed(world, tallies).namespaces, namespace, () => new Map<string, Tally>());
  if (world.now > (byQuota.get(name)?.validUntil ?? Infinity)) byQuota.delete(name);
  return entry(byQuota, name, () => tallyOf(quota, world.store.contentsOf(namespace), world.now));
}

/** The last check of a write. Kubernetes takes several quotas in no fixed order; here they go by name. */
export function enforceQuotas(world: World, object: KubeObject, old?: KubeObject, isResize = false): void {
  if (!world.store.hasAny("ResourceQuota", object.metadata.namespace)) return;
  const quotas = world.store.list("ResourceQuota", object.metadata.namespace ?? "");
  const write = { object, old, isResize, now: world.now };
  const refusal = quotaRefusal(write, quotas.sort(byKey), (quota) => totalsOf(currentTally(world, quota)));
  if (!refusal) return;
  const quota = quotas.find(({ metadata }) => metadata.name === refusal.quota)!;
  throw forbidden(kindOf(object), object.metadata.name, refusal.message, quotaRules(object, quota, refusal));
}
