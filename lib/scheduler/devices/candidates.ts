/** Which of a node's devices could serve each request of a claim, whoever holds them now. */
import { MAX_DEVICES_PER_CLAIM, type Option, optionsOf, requestsOf } from "../../api/devices.ts";
import { keyOf } from "../../api/metadata.ts";
import type { DeviceSelector, ResourceClaim } from "../../api/types.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Offer, Pool, Verdict } from "./inventory.ts";

/** Thrown where Kubernetes gives up on the pod, whatever the other nodes offer. */
export class AllocationError {
  constructor(readonly message: string, readonly claim: ResourceClaim) {}
}

/** A device that passes the selectors, or an error that the search raises only if it gets this far. */
export type Candidate = { offer: Offer; error?: string } | { offer?: undefined; error: string };

/** One option of a request, on one node. */
export interface Choice {
  option: Option;
  count: number;
  candidates: Candidate[];
}

/** One request, with its options in order of preference. */
export interface Need {
  claim: ResourceClaim;
  choices: Choice[];
}

export function isAssumed(option: Option, snapshot: Snapshot): boolean {
  return snapshot.drivers.areAssumed() && snapshot.devices.isSilentOn(option);
}

export function needsOf(claim: ResourceClaim, pools: Pool[], snapshot: Snapshot): Need[] {
  const needs = requestsOf(claim.spec).map((request) => ({
    claim,
    choices: optionsOf(request).map((option) => choiceOf(claim, option, pools, snapshot)),
  }));
  const least = needs.reduce((sum, { choices }) => sum + Math.min(...choices.map(({ count }) => count)), 0);
  if (least > MAX_DEVICES_PER_CLAIM) {
    const excess = `number of requested devices ${least} exceeds the claim limit of ${MAX_DEVICES_PER_CLAIM}`;
    throw new AllocationError(`claim ${keyOf(claim)}: ${excess}`, claim);
  }
  // The API server lets the alpha distinctAttribute through, and the scheduler does not know it.
  const unknown = claim.spec?.devices?.constraints?.findIndex(({ matchAttribute }) => !matchAttribute) ?? -1;
  if (unknown < 0) return needs;
  const why = `constraint #${unknown}: empty constraint (unsupported constraint type?)`;
  throw new AllocationError(`claim ${keyOf(claim)}, ${why}`, claim);
}

/** How Kubernetes' errors name an option: an alternative goes without its request. */
export const subjectOf = (claim: ResourceClaim, { name }: Option): string =>
  `claim ${keyOf(claim)}, request ${name.split("/").at(-1)}`;

function choiceOf(claim: ResourceClaim, option: Option, pools: Pool[], snapshot: Snapshot): Choice {
  const wantsAll = option.allocationMode === "All";
  if (isAssumed(option, snapshot)) {
    return { option: { ...option, allocationMode: "ExactCount" }, count: 0, candidates: [] };
  }
  const ofClass = snapshot.objects.get("DeviceClass", "", option.deviceClassName)?.spec?.selectors;
  const candidates: Candidate[] = [];
  for (const { driver, name, offers, isComplete, duplicate } of pools) {
    if (wantsAll && (!isComplete || duplicate)) {
      const state = `resource pool ${driver}/${name} is currently ${
        isComplete ? "invalid" : "being updated"
      }`;
      candidates.push({ error: `${subjectOf(claim, option)}: asks for all devices, but ${state}` });
    }
    if (duplicate) candidates.push({ error: `pool ${name} is invalid: duplicate device name ${duplicate}` });
    for (const offer of offers) {
      const inClass = passes(ofClass, offer, snapshot);
      const verdict = inClass === true ? passes(option.selectors, offer, snapshot) : inClass;
      if (verdict === true) candidates.push({ offer });
      else if (verdict) {
        const owner = inClass === true ? `claim ${keyOf(claim)}` : `class ${option.deviceClassName}`;
        candidates.push({ offer, error: `${owner}: ${verdict.error}` });
      }
    }
  }
  const error = wantsAll && candidates.find(({ error }) => error)?.error;
  if (error) throw new AllocationError(error, claim);
  return { option, count: wantsAll ? candidates.length : option.count ?? 1, candidates };
}

export function passes(
  selectors: DeviceSelector[] = [],
  { device, slice }: Offer,
  { drivers }: Snapshot,
): Verdict {
  for (let i = 0; i < selectors.length; i++) {
    const verdict = drivers.judge(selectors[i].cel?.expression ?? "", device, slice.spec.driver);
    if (verdict !== true) return verdict && { error: `selector #${i}: ${verdict.error}` };
  }
  return true;
}
