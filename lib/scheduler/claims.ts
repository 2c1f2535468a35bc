/** A pod's PersistentVolumeClaims, and what has to happen to them if it goes to a given node. */
import { claimNamesOf } from "../api/pods.ts";
import { classNameOf, isReachableFrom } from "../api/storage.ts";
import type {
  Node,
  Objects,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  StorageClass,
} from "../api/types.ts";
import { own } from "../base/records.ts";
import type { PodName } from "./decision.ts";
import type { Failure } from "./framework.ts";
import { largestVolumes } from "./storage_capacity.ts";
import {
  classOf,
  matchingVolumes,
  NO_PROVISIONER,
  SELECTED_NODE,
  sizeWanted,
  waitsForConsumer,
} from "./volume_matching.ts";

/** Those that exist. */
export function claimsOf(pod: Pod, objects: Objects): PersistentVolumeClaim[] {
  return [...new Set(claimNamesOf(pod))].flatMap((name) =>
    objects.get("PersistentVolumeClaim", pod.metadata.namespace, name) ?? []
  );
}

/** Whether it is for the scheduler to find the claim a volume. */
export function isDelayed(claim: PersistentVolumeClaim, objects: Objects): boolean {
  return !claim.spec.volumeName && waitsForConsumer(claim, objects);
}

/** What becomes of each delayed claim on one node. */
interface VolumePlan {
  matched: { claim: PersistentVolumeClaim; volume: PersistentVolume }[];
  toProvision: PersistentVolumeClaim[];
  unserved: PersistentVolumeClaim[];
  /** Set when the first claim that cannot be provisioned lacks only room. `largest` is in bytes. */
  tooLarge?: { claim: PersistentVolumeClaim; largest: number };
}

/**
 * The smallest claims choose first. One that finds no volume needs its class to make one.
 * As in Kubernetes, a claim that the pod lists twice must find two volumes, though it keeps only one.
 */
export function volumePlanner(pod: Pod, objects: Objects): (node: Node) => VolumePlan {
  const wishes = claimNamesOf(pod)
    .flatMap((name) => objects.get("PersistentVolumeClaim", pod.metadata.namespace, name) ?? [])
    .filter((claim) => isDelayed(claim, objects))
    .sort((a, b) => sizeWanted(a) - sizeWanted(b))
    .map((claim) => {
      const selected = own(claim.metadata.annotations, SELECTED_NODE);
      const ofClass = objects.list("PersistentVolume").filter((volume) =>
        classNameOf(volume) === classNameOf(claim)
      );
      const largestOn = largestVolumes(classOf(claim, objects)!, objects);
      return {
        claim,
        selected,
        largestOn,
        volumes: selected === undefined ? matchingVolumes(claim, ofClass) : [],
      };
    })
    // Those that are being provisioned already are checked first, and take no part in the choosing.
    .sort((a, b) => Number(a.selected === undefined) - Number(b.selected === undefined));
  return (node) => {
    const plan: VolumePlan = { matched: [], toProvision: [], unserved: [] };
    for (const { claim, selected = node.metadata.name, volumes, largestOn } of wishes) {
      const volume = volumes.find((each) =>
        isReachableFrom(each, node) && !plan.matched.some((match) => match.volume === each)
      );
      if (volume) plan.matched.push({ claim, volume });
      else if (selected === node.metadata.name && canProvision(classOf(claim, objects)!, node)) {
        plan.toProvision.push(claim);
        const largest = largestOn(node);
        if (largest < sizeWanted(claim) && plan.unserved.length === 0) plan.tooLarge ??= { claim, largest };
      } else plan.unserved.push(claim);
    }
    const isElsewhere = wishes.some(({ selected }) =>
      selected !== undefined && selected !== node.metadata.name
    );
    return {
      tooLarge: isElsewhere ? undefined : plan.tooLarge,
      matched: plan.matched.filter((match) =>
        match === plan.matched.find(({ claim }) => claim === match.claim)
      ),
      toProvision: [...new Set(plan.toProvision)],
      unserved: [...new Set(plan.unserved)],
    };
  };
}

/** Whether the class can make a volume that the node reaches. */
export function canProvision(
  { provisioner, allowedTopologies = [] }: StorageClass,
  { metadata }: Node,
): boolean {
  const allows = ({ key, values }: { key: string; values: string[] }): boolean =>
    values.some((value) => value === own(metadata.labels, key));
  return provisioner !== NO_PROVISIONER && (allowedTopologies.length === 0 ||
    allowedTopologies.some(({ matchLabelExpressions: all = [] }) => all.length > 0 && all.every(allows)));
}

/** A failure that has to do with storage. Evicting helps only where other pods are in the way. */
export function volumeFailure(
  reason: string,
  detail: string,
  { claims = [], volumes = [], pods = [] }: { claims?: string[]; volumes?: string[]; pods?: PodName[] },
): Failure {
  return {
    reason,
    evictionMayHelp: pods.length > 0,
    explain: () => ({ detail, facts: { type: "volume", claims, volumes, pods } }),
  };
}

export function missingClaim(name: string): Failure {
  return volumeFailure(
    `persistentvolumeclaim "${name}" not found`,
    `there is no claim ${name} in the pod's namespace`,
    { claims: [name] },
  );
}
