/** Shows in each ResourceQuota's status what it allows, and what is in use. Its keys are namespaces. */
import { countName } from "../admission/quota_charges.ts";
import { usedIn } from "../admission/quota_tally.ts";
import { updateStatus } from "../apiserver/calls.ts";
import { currentTally } from "../apiserver/quotas.ts";
import { isRecord } from "../base/records.ts";
import { type Controller, enqueue, wakeAt, type World } from "../world/world.ts";

const NAME = "quota";

export const quotaController: Controller = {
  name: NAME,
  watches: {
    "*"(world, { kind, before, after }) {
      const { namespace = "" } = (after ?? before)!.metadata;
      const concerned = kind === "CustomResourceDefinition" ? undefined : namespace;
      if (concerned !== undefined && !world.store.hasAny("ResourceQuota", concerned)) return;
      for (const { metadata } of world.store.list("ResourceQuota", concerned)) {
        enqueue(world, NAME, metadata.namespace!);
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

function customCounts({ store }: World): string[] {
  return store.list("CustomResourceDefinition").flatMap(({ spec }) =>
    isRecord(spec) && isRecord(spec.names) && spec.scope === "Namespaced"
      ? [countName({ plural: String(spec.names.plural), group: String(spec.group) })]
      : []
  );
}
