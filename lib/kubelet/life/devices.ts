/** A kubelet prepares only the devices of claims that are reserved for the pod, which takes a scheduler. */
import { claimFor, claimUsesOf, isReservedFor, whyNotOwn } from "../../api/devices.ts";
import { keyOf } from "../../api/metadata.ts";
import type { Objects, Pod } from "../../api/types.ts";

/** The message of a FailedPrepareDynamicResources event, if there is one. Every driver is taken to succeed. */
export function deviceFault(pod: Pod, objects: Objects): string | undefined {
  for (const use of pod.spec.resourceClaims ? claimUsesOf(pod) : []) {
    const { name } = use;
    const claim = claimFor(pod, use, objects);
    const cause = name === undefined
      ? `pod "${keyOf(pod)}": ResourceClaim not created yet`
      : !claim
      ? `fetch ResourceClaim ${name}: resourceclaims.resource.k8s.io "${name}" not found`
      : whyNotOwn(pod, use, claim) ?? (isReservedFor(claim, pod) ? undefined : (
        `pod ${pod.metadata.name} (${pod.metadata.uid}) is not allowed to use ResourceClaim ${name} (${claim.metadata.uid})`
      ));
    if (cause) return `Failed to prepare dynamic resources: prepare dynamic resources: ${cause}`;
  }
}
