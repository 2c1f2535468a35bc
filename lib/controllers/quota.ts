/** Shows in each ResourceQuota's status what it allows, and what is in use. Its keys are namespaces. */
import { chargesOf, countName } from "../admission/quota_charges.ts";
import { usedIn } from "../admission/quota_tally.ts";
import type { Change, ResourceQuota } from "../api/types.ts";
import { updateStatus } from "../apiserver/calls.ts";
import { currentTally } from "../apiserver/quotas.ts";
import { isRecord } from "../base/records.ts";
import { type Controller, enqueue, wakeAt, type World } from "../world/world.ts";

const NAME = "quota";

export const quotaController: Controller = {
  name: NAME,
  watches: {
    "*"(world, change) {
      const { namespace = "" } = (change.after ?? change.before)!.metadata;
      const concerned = change.kind === "CustomResourceDefinition" ? undefined : namespace;
      if (concerned !== undefined && !world.store.hasAny("ResourceQuota", concerned)) return;
      for (const quota of world.store.list("ResourceQuota", concerned)) {
        if (mayAlter(change, quota, world.now)) enqueue(world, NAME, quota.metadata.namespace!);
      }
    },
  },
  reconcile(world, namespace) {
    for (const quota of world.store.list("ResourceQuota", namespace)) {
      const tally = currentTally(world, quota);
      const [hard, used] = [quota.spec?.hard, usedIn(tally, () => customCounts(world))];
      updateStatus(world, quota, { ...hard && { hard }, ...Object.keys(used).length > 0 && { used } });
      if (tally.validUntil < Infinity) wakeAt(world, NAME, namespace, tally.validUntil + 1);
    }
  },
};

/** These can change a quota's status by more than their present cost. */
const ALWAYS_NEWS = ["Pod", "ResourceQuota", "CustomResourceDefinition"];

function mayAlter({ kind, before, after }: Change, { spec }: ResourceQuota, now: number): boolean {
  if (ALWAYS_NEWS.includes(kind)) return true;
  const limited = Object.keys(spec?.hard ?? {});
  return [before, after].some((object) => {
    const charges = object && chargesOf(object, now);
    return limited.some((name) => charges?.has(name));
  });
}

function customCounts({ store }: World): string[] {
  return store.list("CustomResourceDefinition").flatMap(({ spec }) =>
    isRecord(spec) && isRecord(spec.names) && spec.scope === "Namespaced"
      ? [countName({ plural: String(spec.names.plural), group: String(spec.group) })]
      : []
  );
}
