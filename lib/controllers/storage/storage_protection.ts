/** Lets a deleted claim go once no pod uses it, and a deleted volume once no claim holds it. */
import { CLAIM_PROTECTION, VOLUME_PROTECTION } from "../../admission/storage.ts";
import { isTerminating, keyOf, splitKey } from "../../api/metadata.ts";
import { claimNamesOf } from "../../api/pods.ts";
import type { Change } from "../../api/types.ts";
import { type Controller, enqueue, type World } from "../../world/world.ts";
import { dropFinalizer } from "../garbage_collector.ts";
import { podsByClaim } from "./volumes.ts";

const NAME = "storage-protection";

function wakeIfDeleted(world: World, { after }: Change): void {
  if (after && isTerminating(after)) enqueue(world, NAME, keyOf(after));
}

/** A key with a namespace names a claim, and one without a volume. */
export const storageProtection: Controller = {
  name: NAME,
  watches: {
    PersistentVolume: wakeIfDeleted,
    PersistentVolumeClaim: wakeIfDeleted,
    Pod(world, { before, after }) {
      if (!after) {
        for (const claim of claimNamesOf(before!)) {
          enqueue(world, NAME, `${before!.metadata.namespace}/${claim}`);
        }
      }
    },
  },
  reconcile(world, key) {
    const [namespace, name] = splitKey(key);
    const volume = world.store.get("PersistentVolume", namespace, name);
    if (volume && isTerminating(volume) && volume.status?.phase !== "Bound") {
      dropFinalizer(world, volume, VOLUME_PROTECTION);
    }
    const claim = world.store.get("PersistentVolumeClaim", namespace, name);
    if (!claim || !isTerminating(claim)) return;
    const used = podsByClaim(world, key).some((pod) => pod.spec.nodeName);
    if (!used) dropFinalizer(world, claim, CLAIM_PROTECTION);
  },
};
