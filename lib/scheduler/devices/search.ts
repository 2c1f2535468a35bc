/** Looks for devices that meet all of a pod's requests at once, and takes the first set that does. */
import { covers, MAX_DEVICES_PER_CLAIM, type Option } from "../../api/devices.ts";
import type { ResourceClaim } from "../../api/types.ts";
import { own } from "../../base/records.ts";
import { AllocationError, type Choice, type Need, subjectOf } from "./candidates.ts";
import type { Inventory, Offer } from "./inventory.ts";

/** Stands in for the ten seconds that Kubernetes gives one node. */
export const MAX_SEARCH_STEPS = 50_000;

export interface Pick {
  claim: ResourceClaim;
  option: Option;
  offer: Offer;
}

/** The value of `domain/name`, with its type. A driver may leave out its own domain. */
export function attributeOf({ device: { attributes }, slice }: Offer, name: string): string | undefined {
  const [domain, id] = name.split("/");
  const value = own(attributes, name) ?? (domain === slice.spec.driver ? own(attributes, id) : undefined);
  return value && JSON.stringify(value);
}

/** Throws an AllocationError if it meets one on the way. */
export function search(needs: Need[], inventory: Inventory): Pick[] | "none" | "too long" {
  const picks: Pick[] = [];
  /** Different orders of picking often lead to the same dead end. */
  const deadEnds = new Set<string>();
  let steps = 0;

  const isFree = (claim: ResourceClaim, { adminAccess }: Option, { id }: Offer): boolean =>
    adminAccess
      ? !picks.some((pick) => pick.offer.id === id && pick.claim === claim)
      : !inventory.holderOf(id) && !picks.some((pick) => pick.offer.id === id);

  const isAlike = (claim: ResourceClaim, option: Option, offer: Offer): boolean =>
    (claim.spec?.devices?.constraints ?? []).every(({ requests, matchAttribute = "" }) => {
      if (!covers(requests, option.name)) return true;
      const first = picks.find((pick) => pick.claim === claim && covers(requests, pick.option.name));
      const value = attributeOf(offer, matchAttribute);
      return value !== undefined && (!first || value === attributeOf(first.offer, matchAttribute));
    });

  function meetFrom(index: number): boolean {
    if (index === needs.length) return true;
    const state = index === 0 ? "" : stateOf(index, picks);
    if (deadEnds.has(state)) return false;
    const { claim, choices } = needs[index];
    const room = MAX_DEVICES_PER_CLAIM - picks.filter((pick) => pick.claim === claim).length;
    const isMet = choices.some((choice) =>
      choice.count <= room && (choice.option.allocationMode === "All" ? takeAll : takeSome)(index, choice)
    );
    if (!isMet) deadEnds.add(state);
    return isMet;
  }

  function takeAll(index: number, { option, candidates }: Choice): boolean {
    const [{ claim }, before] = [needs[index], picks.length];
    const areFree = candidates.every(({ offer }) => {
      if (!isFree(claim, option, offer!)) return false;
      if (isAlike(claim, option, offer!)) return picks.push({ claim, option, offer: offer! });
      const why = `cannot add device ${offer!.id} because a claim constraint would not be satisfied`;
      throw new AllocationError(`${subjectOf(claim, option)}: ${why}`, claim);
    });
    if (candidates.length > 0 && areFree && meetFrom(index + 1)) return true;
    picks.length = before;
    return false;
  }

  function takeSome(index: number, { option, count, candidates }: Choice): boolean {
    const { claim } = needs[index];
    const free = candidates.filter(({ offer }) => !offer || isFree(claim, option, offer));
    const take = (wanted: number, from: number): boolean => {
      if (wanted <= 0) return meetFrom(index + 1);
      for (let i = from; i < free.length && ++steps <= MAX_SEARCH_STEPS; i++) {
        const { offer, error } = free[i];
        if (error !== undefined) throw new AllocationError(error, claim);
        if (!isAlike(claim, option, offer!)) continue;
        picks.push({ claim, option, offer: offer! });
        if (countAlike(i + 1) >= wanted - 1 && take(wanted - 1, i + 1)) return true;
        picks.pop();
      }
      return false;
    };
    const countAlike = (from: number): number =>
      count === 1
        ? 0
        : free.slice(from).filter(({ offer }) => !offer || isAlike(claim, option, offer)).length;
    return take(count, 0);
  }

  return meetFrom(0) ? picks : steps > MAX_SEARCH_STEPS ? "too long" : "none";
}

/** All that the rest of the search depends on. Which request took a device matters only to constraints. */
function stateOf(index: number, picks: Pick[]): string {
  const taken = picks.map(({ claim, option, offer }) => {
    const bound = claim.spec?.devices?.constraints?.map(({ requests }) => covers(requests, option.name));
    return `${claim.metadata.name} ${offer.id} ${bound}`;
  });
  return `${index} ${taken.sort().join(" ")}`;
}
