/** What a dump's pods needed in order to start, and their replacements will need again. */
import { claimNamesOf, isFinished } from "../../api/pods.ts";
import { kindById } from "../../api/schema/kinds.ts";
import type { KubeObject, PersistentVolumeClaim, Pod } from "../../api/types.ts";
import { BIND_COMPLETED } from "../../scheduler/volume_matching.ts";
import type { World } from "../../world/world.ts";
import { BUILT_IN_OBJECTS } from "../system_objects.ts";
import { missingClaims } from "./missing_claims.ts";

/** An object that a dump lacks, but that must have existed, and the dumped one that shows it. */
export interface Inference {
  object: KubeObject;
  evidence: KubeObject;
}

/** Each inference must be stored before the next is asked for. */
export function* missingPrerequisites({ store }: World): Generator<Inference> {
  const lacks = (kind: string, name: string | undefined, namespace = ""): name is string =>
    name !== undefined && !store.get(kind, namespace, name) &&
    !BUILT_IN_OBJECTS.some((object) => object.kind === kind && object.metadata.name === name);

  for (const evidence of store.kinds().flatMap((kind) => store.list(kind))) {
    const { namespace } = evidence.metadata;
    if (lacks("Namespace", namespace)) {
      const fields = { spec: { finalizers: ["kubernetes"] }, status: { phase: "Active" } };
      yield { object: named("Namespace", namespace, fields), evidence };
    }
  }
  for (const pod of store.list("Pod")) {
    const { priorityClassName, priority, preemptionPolicy, runtimeClassName, overhead, nodeName } = pod.spec;
    if (lacks("PriorityClass", priorityClassName)) {
      const fields = { value: priority, preemptionPolicy };
      yield { object: named("PriorityClass", priorityClassName, fields), evidence: pod };
    }
    if (lacks("RuntimeClass", runtimeClassName)) {
      const fields = { handler: runtimeClassName, overhead: overhead && { podFixed: overhead } };
      yield { object: named("RuntimeClass", runtimeClassName, fields), evidence: pod };
    }
    for (const object of pod.spec.resourceClaims ? missingClaims(pod, store) : []) {
      yield { object, evidence: pod };
    }
    // Only a pod that has a node shows that its claims were bound.
    for (const name of nodeName && !isFinished(pod) ? claimNamesOf(pod) : []) {
      if (lacks("PersistentVolumeClaim", name, pod.metadata.namespace)) {
        yield { object: boundClaim(pod, name), evidence: pod };
      }
    }
  }
  for (const claim of store.list("PersistentVolumeClaim")) {
    if (claim.status?.phase === "Bound" && lacks("PersistentVolume", claim.spec.volumeName)) {
      yield { object: volumeFor(claim), evidence: claim };
    }
  }
}

function named(kind: string, name: string, fields: object): KubeObject {
  return { apiVersion: kindById(kind).apiVersion, kind, metadata: { name }, ...fields };
}

/** Its size is unknown, and a claim must have one. */
export const UNKNOWN_CLAIM = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1" } } };

function boundClaim({ metadata: { namespace } }: Pod, name: string): KubeObject {
  return named("PersistentVolumeClaim", name, {
    metadata: { name, namespace, annotations: { [BIND_COMPLETED]: "yes" } },
    spec: { ...UNKNOWN_CLAIM, volumeName: `${namespace}.${name}` },
    status: { phase: "Bound" },
  });
}

function volumeFor({ kind, metadata: { name, namespace, uid }, spec }: PersistentVolumeClaim): KubeObject {
  return named("PersistentVolume", spec.volumeName!, {
    spec: {
      accessModes: spec.accessModes,
      capacity: spec.resources?.requests,
      storageClassName: spec.storageClassName,
      claimRef: { apiVersion: "v1", kind, name, namespace, uid },
    },
    status: { phase: "Bound" },
  });
}
