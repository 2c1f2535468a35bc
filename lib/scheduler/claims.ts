/** A pod's PersistentVolumeClaims, and what has to happen to them if it goes to a given node. */
import { claimNamesOf } from "../api/pods.ts";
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
import type { Storage } from "./storage.ts";
import { classOf, NO_PROVISIONER, SELECTED_NODE, sizeWanted, waitsForConsumer } from "./volume_matching.ts";

/** Those that exist. */
export function claimsOf(pod: Pod, objects: Objects): PersistentVolumeClaim[] {
  const claims: PersistentVolumeClaim[] = [];
  for (const name of claimNamesOf(pod)) {
    const claim = objects.get("PersistentVolumeClaim", pod.metadata.namespace, name);
    if (claim && !claims.includes(claim)) claims.push(claim);
  }
  return claims;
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

const NONE: readonly PersistentVolume[] = [];

export interface VolumePlanner {
  planFor(node: Node): VolumePlan;
  /** A quick test for most nodes. If it holds, the plan has no claim that is unserved or too large. */
  isPlainlyServed(node: Node): boolean;
  /** All that a plan's success takes from the claims. Undefined if one is tied to a node or a volume already. */
  asked?: unknown[];
}

/**
 * The smallest claims choose first. One that finds no volume needs its class to make one.
 * As in Kubernetes, a claim that the pod lists twice must find two volumes, though it keeps only one.
 */
export function volumePlanner(pod: Pod, storage: Storage): VolumePlanner {
  const { objects } = storage;
  const wishes = claimNamesOf(pod)
    .map((name) => objects.get("PersistentVolumeClaim", pod.metadata.namespace, name))
    .filter((claim): claim is PersistentVolumeClaim => claim !== undefined && isDelayed(claim, objects))
    .map((claim) => {
      const selected = own(claim.metadata.annotations, SELECTED_NODE);
      const storageClass = classOf(claim, objects)!;
      return {
        claim,
        selected,
        storageClass,
        size: sizeWanted(claim),
        largestOn: storage.largestVolumes(storageClass),
        choose: selected === undefined ? storage.volumes.chooserFor(claim) : undefined,
      };
    })
    // Those that are being provisioned already are checked first, and take no part in the choosing.
    .sort((a, b) => Number(a.selected === undefined) - Number(b.selected === undefined) || a.size - b.size);

  function isPlainlyServed(node: Node): boolean {
    let taken = NONE;
    for (let i = 0; i < wishes.length; i++) {
      const { selected, storageClass, size, largestOn, choose } = wishes[i];
      const volume = choose?.(node, taken);
      if (volume) taken = i + 1 < wishes.length ? [...taken, volume] : taken;
      else if (selected !== undefined || !canProvision(storageClass, node) || largestOn(node) < size) {
        return false;
      }
    }
    return true;
  }

  function planFor(node: Node): VolumePlan {
    const plan: VolumePlan = { matched: [], toProvision: [], unserved: [], tooLarge: undefined };
    const taken: PersistentVolume[] = [];
    let isElsewhere = false;
    for (const { claim, selected = node.metadata.name, storageClass, size, largestOn, choose } of wishes) {
      const volume = choose?.(node, taken);
      isElsewhere ||= selected !== node.metadata.name;
      if (volume) {
        taken.push(volume);
        if (!plan.matched.some((match) => match.claim === claim)) plan.matched.push({ claim, volume });
      } else if (selected === node.metadata.name && canProvision(storageClass, node)) {
        if (!plan.toProvision.includes(claim)) plan.toProvision.push(claim);
        const largest = largestOn(node);
        if (largest < size && plan.unserved.length === 0) plan.tooLarge ??= { claim, largest };
      } else if (!plan.unserved.includes(claim)) plan.unserved.push(claim);
    }
    if (isElsewhere) plan.tooLarge = undefined;
    return plan;
  }

  const isTied = wishes.some(({ claim, selected }) =>
    selected !== undefined || storage.volumes.reservedFor(claim)
  );
  const asked = isTied
    ? undefined
    : wishes.map(({ claim, storageClass }) => [storageClass.metadata.name, claim.spec]);
  return { planFor, isPlainlyServed, asked };
}

/** Whether the class can make a volume that the node reaches. */
export function canProvision({ provisioner, allowedTopologies }: StorageClass, node: Node): boolean {
  return provisioner !== NO_PROVISIONER && (!allowedTopologies?.length || isWithin(allowedTopologies, node));
}

function isWithin(topologies: NonNullable<StorageClass["allowedTopologies"]>, { metadata }: Node): boolean {
  const allows = ({ key, values }: { key: string; values: string[] }): boolean =>
    values.some((value) => value === own(metadata.labels, key));
  return topologies.some(({ matchLabelExpressions: all = [] }) => all.length > 0 && all.every(allows));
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
