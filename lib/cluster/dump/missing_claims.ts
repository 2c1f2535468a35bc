/** The ResourceClaims and templates that a dump's pods show to exist. What they ask for is unknown, so it is nothing. */
import { claimFor, claimUsesOf, POD_CLAIM_NAME } from "../../api/devices.ts";
import { controllerReference } from "../../api/metadata.ts";
import { isFinished } from "../../api/pods.ts";
import type { KubeObject, Objects, Pod } from "../../api/types.ts";

const apiVersion = "resource.k8s.io/v1";

/** Each must be stored before the next is asked for. */
export function* missingClaims(pod: Pod, objects: Objects): Generator<KubeObject> {
  const { namespace } = pod.metadata;
  for (const use of isFinished(pod) ? [] : claimUsesOf(pod)) {
    const { entry, name, template } = use;
    // A pod that still waits for a claim shows nothing.
    if (name === undefined || !(template || pod.spec.nodeName || pod.status?.conditions?.length)) continue;
    if (template && !objects.get("ResourceClaimTemplate", namespace, template)) {
      yield {
        apiVersion,
        kind: "ResourceClaimTemplate",
        metadata: { name: template, namespace },
        spec: { spec: {} },
      };
    }
    if (claimFor(pod, use, objects)) continue;
    const owned = template &&
      { annotations: { [POD_CLAIM_NAME]: entry }, ownerReferences: [controllerReference(pod)] };
    const spec = objects.get("ResourceClaimTemplate", namespace, template ?? "")?.spec?.spec ?? {};
    const status = pod.spec.nodeName ? { allocation: {} } : {};
    yield { apiVersion, kind: "ResourceClaim", metadata: { name, namespace, ...owned }, spec, status };
  }
}
