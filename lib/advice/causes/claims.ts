/** A PersistentVolumeClaim that a pod names and that is not there. */
import type { KubeObject, Pod } from "../../api/types.ts";
import { closest } from "../../base/text.ts";
import { STAND_IN_DRIVER } from "../../api/disks.ts";
import type { Change, Ladder } from "../remedies/change.ts";
import type { Advisor, Plight } from "./advisor.ts";

const MOST_CLASSES_TRIED = 3;
const NEW_CLASS = "on-demand";

export const missingClaims: Advisor = {
  // The kubelet says so itself, of a pod that has a node.
  rules: (plight) =>
    plight.pod.spec.nodeName ? [] : absentClaims(plight).map(({ claim, index }) => ({
      id: "claim.missing",
      text: `Namespace ${plight.pod.metadata.namespace} has no PersistentVolumeClaim ${claim}. ` +
        "A pod waits until its claims exist, and naming one does not create it.",
      fields: [`spec.volumes[${index}].persistentVolumeClaim.claimName`],
    })),
  ideas: (plight) => absentClaims(plight).length === 0 ? [] : [...useNamesakes(plight), createClaims(plight)],
};

function absentClaims({ world, pod, refusal }: Plight): { claim: string; volume: string; index: number }[] {
  return (refusal ? [] : pod.spec.volumes ?? []).flatMap(({ name, persistentVolumeClaim }, index) => {
    const claim = persistentVolumeClaim?.claimName;
    const isAbsent = claim !== undefined &&
      !world.store.get("PersistentVolumeClaim", pod.metadata.namespace, claim);
    return isAbsent ? [{ claim, volume: name, index }] : [];
  });
}

/** The name may be a slip for that of a claim which is there. */
function useNamesakes(plight: Plight): Ladder[] {
  const present = plight.world.store.list("PersistentVolumeClaim", plight.pod.metadata.namespace);
  return absentClaims(plight).flatMap(({ claim, volume }): Ladder[] => {
    const claimName = closest(claim, present.map(({ metadata }) => metadata.name));
    const patch = { volumes: [{ name: volume, persistentVolumeClaim: { claimName } }] };
    return claimName
      ? [[{ type: "podSpec", summary: `Use the claim ${claimName} in place of ${claim}`, patch }]]
      : [];
  });
}

/** Of the default class, or of another, or of one that is made for them. */
function createClaims(plight: Plight): Ladder {
  const { world, pod } = plight;
  const names = [...new Set(absentClaims(plight).map(({ claim }) => claim))];
  const ofClass = (className?: string): Change[] => names.map((name) => createClaim(pod, name, className));
  const classes = world.store.list("StorageClass").slice(0, MOST_CLASSES_TRIED);
  const storageClass = {
    apiVersion: "storage.k8s.io/v1",
    kind: "StorageClass",
    metadata: { name: NEW_CLASS },
    provisioner: STAND_IN_DRIVER,
    volumeBindingMode: "WaitForFirstConsumer",
  };
  const summary =
    `Create a StorageClass ${NEW_CLASS} (with your cluster's provisioner for ${STAND_IN_DRIVER})`;
  return [
    ofClass(),
    ...classes.map(({ metadata }) => ofClass(metadata.name)),
    [{ type: "create", summary, objects: [storageClass] } satisfies Change, ...ofClass(NEW_CLASS)],
  ].map(([first, ...more]) => ({ ...first, more }));
}

export function createClaim(
  { metadata: { namespace } }: Pod,
  name: string,
  storageClassName?: string,
): Change {
  const spec = {
    accessModes: ["ReadWriteOnce"],
    resources: { requests: { storage: "1Gi" } },
    storageClassName,
  };
  const claim: KubeObject = {
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name, namespace },
    spec,
  };
  const summary = `Create the claim ${name}${storageClassName ? ` of class ${storageClassName}` : ""}`;
  return { type: "create", summary, objects: [claim] };
}
