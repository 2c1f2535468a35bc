/** A pod can go only where its volumes are, or where volumes for its waiting claims can be found or made. */
import { volumeOf } from "../../api/disks.ts";
import { formatRequirement } from "../../api/matching/selectors.ts";
import { controllerOf, isTerminating } from "../../api/metadata.ts";
import { claimNamesOf } from "../../api/pods.ts";
import { formatAmount } from "../../api/resources.ts";
import { classNameOf, isReachableFrom } from "../../api/storage.ts";
import type { Objects, PersistentVolume, PersistentVolumeClaim, Pod } from "../../api/types.ts";
import { equal, repeatedJson } from "../../base/records.ts";
import { changesStorage, changesTopology, everyPod } from "../changes.ts";
import { claimsOf, isDelayed, missingClaim, volumeFailure, volumePlanner } from "../claims.ts";
import { also, type Failure, type Filter, type Plugin } from "../framework.ts";
import { isBound } from "../volume_matching.ts";

const nameOf = ({ metadata }: PersistentVolume | PersistentVolumeClaim): string => metadata.name;

const wishKey = repeatedJson();

export const volumeBinding = (): Plugin => ({
  reportsAll: true,

  preFilter({ pod, snapshot: { objects } }) {
    for (const name of claimNamesOf(pod)) {
      const problem = whyUnusable(name, pod, objects);
      if (problem) {
        return { refusal: volumeFailure(problem, `claim ${name} cannot be used`, { claims: [name] }) };
      }
    }
    const claims = claimsOf(pod, objects).filter((claim) => !isBound(claim) && !isDelayed(claim, objects))
      .map(nameOf);
    if (claims.length === 0) return undefined;
    const detail = `no volume is bound to claim ${claims.join(", ")}`;
    return { refusal: volumeFailure("pod has unbound immediate PersistentVolumeClaims", detail, { claims }) };
  },

  filter({ pod, snapshot }) {
    const { objects } = snapshot;
    const claims = claimsOf(pod, objects);
    if (claims.length === 0) return undefined;
    const bound = claims.filter(isBound).map((claim) => {
      const volume = volumeOf(claim, objects);
      return { volume, failures: [volume ? outOfReach(claim, volume) : volumeGone(claim)] };
    });
    const { planFor, isPlainlyServed, asked } = volumePlanner(pod, snapshot.storage);
    // Most nodes that lack a volume lack it for the same claims.
    let last: { unserved: PersistentVolumeClaim[]; failure: Failure } | undefined;
    const filter: Filter = ({ object: node }) => {
      const failures = bound.find(({ volume }) => !volume || !isReachableFrom(volume, node))?.failures;
      if (isPlainlyServed(node)) return failures;
      const { unserved, tooLarge } = planFor(node);
      if (tooLarge) return also(failures, noRoom(tooLarge.claim, tooLarge.largest));
      if (unserved.length === 0) return failures;
      if (!last || !equal(last.unserved, unserved)) last = { unserved, failure: noVolume(unserved) };
      return also(failures, last.failure);
    };
    const places = bound.map(({ volume }) => volume && (volume.spec.nodeAffinity ?? {}));
    if (asked) filter.wish = wishKey([asked, places]);
    return filter;
  },

  retry(change) {
    if (change.kind === "CSIDriver" || change.kind === "CSIStorageCapacity") return everyPod;
    if (!changesStorage(change) && !changesTopology(change)) return undefined;
    if (change.kind !== "PersistentVolumeClaim") return everyPod;
    const { name, namespace } = change.after!.metadata;
    return (pod) => pod.metadata.namespace === namespace && claimNamesOf(pod).includes(name);
  },
});

/** In Kubernetes' words. */
function whyUnusable(name: string, pod: Pod, objects: Objects): string | undefined {
  const { namespace, uid } = pod.metadata;
  const claim = objects.get("PersistentVolumeClaim", namespace, name);
  const isEphemeral = !pod.spec.volumes!.some((volume) => volume.persistentVolumeClaim?.claimName === name);
  if (!claim && !isEphemeral) return missingClaim(name).reason;
  if (!claim) return `waiting for ephemeral volume controller to create the persistentvolumeclaim "${name}"`;
  if (claim.status?.phase === "Lost") {
    return `persistentvolumeclaim "${name}" bound to non-existent persistentvolume "${claim.spec.volumeName}"`;
  }
  if (isTerminating(claim)) return `persistentvolumeclaim "${name}" is being deleted`;
  if (isEphemeral && controllerOf(claim)?.uid !== uid) {
    return `PVC ${namespace}/${name} was not created for pod ${namespace}/${pod.metadata.name} (pod is not owner)`;
  }
}

function outOfReach(claim: PersistentVolumeClaim, volume: PersistentVolume): Failure {
  const terms = (volume.spec.nodeAffinity?.required?.nodeSelectorTerms ?? [])
    .map(({ matchExpressions = [] }) => matchExpressions.map(formatRequirement).join(" and "));
  return volumeFailure(
    "node(s) didn't match PersistentVolume's node affinity",
    `claim ${nameOf(claim)} is bound to volume ${nameOf(volume)}, which needs ${terms.join(", or ")}`,
    { claims: [nameOf(claim)], volumes: [nameOf(volume)] },
  );
}

function volumeGone(claim: PersistentVolumeClaim): Failure {
  return volumeFailure(
    "node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)",
    `claim ${nameOf(claim)} is bound to volume ${claim.spec.volumeName}, which does not exist`,
    { claims: [nameOf(claim)], volumes: [claim.spec.volumeName!] },
  );
}

function noVolume(claims: PersistentVolumeClaim[]): Failure {
  const list = claims.map((claim) => `${nameOf(claim)} (class ${classNameOf(claim)})`).join(", ");
  return volumeFailure(
    "node(s) didn't find available persistent volumes to bind",
    `no free volume here suits claim ${list}, and none can be made here`,
    { claims: claims.map(nameOf) },
  );
}

function noRoom(claim: PersistentVolumeClaim, largest: number): Failure {
  const offer = largest > 0 ? `offers at most ${formatAmount("storage", largest)}` : "offers nothing";
  const failure = volumeFailure(
    "node(s) did not have enough free storage",
    `claim ${nameOf(claim)} asks for ${claim.spec.resources?.requests?.storage}, ` +
      `and the CSIStorageCapacity of class ${classNameOf(claim)} ${offer} here`,
    { claims: [nameOf(claim)] },
  );
  const rule = {
    id: "volume.capacity",
    text:
      "Where a CSIDriver says storageCapacity: true, a volume is made only where a CSIStorageCapacity has room for it.",
    by: [{ kind: "StorageClass", name: classNameOf(claim), path: "provisioner" }],
  };
  return { ...failure, explain: () => ({ ...failure.explain(), rule }) };
}
