/** Says why a node's devices cannot meet a pod's claims. */
import type { Node, ResourceClaim } from "../../api/types.ts";
import { plural, someOf } from "../../base/text.ts";
import type { Facts, Rejection } from "../decision.ts";
import type { Snapshot } from "../snapshot.ts";
import { type Choice, needsOf, passes } from "./candidates.ts";
import type { Offer } from "./inventory.ts";
import { search } from "./search.ts";

export type DeviceFacts = Extract<Facts, { type: "device" }>;
type Explanation = Pick<Rejection, "detail" | "facts">;

export function deviceFacts(
  cause: DeviceFacts["cause"],
  claims: ResourceClaim[],
  more: Partial<DeviceFacts> = {},
): DeviceFacts {
  return { type: "device", cause, claims: claims.map(({ metadata }) => metadata.name), holders: [], ...more };
}

/** Blames the first request that fails even alone, then a claim that does, and otherwise all of them. */
export function explainShortfall(claims: ResourceClaim[], node: Node, snapshot: Snapshot): Explanation {
  const { devices } = snapshot;
  const pools = devices.poolsOn(node);
  const offers = pools.flatMap(({ offers }) => offers);
  const needs = claims.map((claim) => needsOf(claim, pools, snapshot));
  for (const { claim, choices } of needs.flat()) {
    const lacks = choices.map((choice) => lackOf(claim, choice, offers, snapshot));
    if (lacks.every((lack) => lack !== undefined)) {
      const detail = lacks.map(({ detail }) => detail).join("; ");
      return { detail: `claim ${claim.metadata.name}: ${detail}`, facts: lacks.at(-1)!.facts };
    }
  }
  const sound = needs.map((own) =>
    own.map(({ claim, choices }) => ({
      claim,
      choices: choices.map((each) => ({
        ...each,
        candidates: each.candidates.filter(({ error }) => !error),
      })),
    }))
  );
  const constrained = claims.find((claim, i) => {
    if (!claim.spec?.devices?.constraints?.length) return false;
    // Only requests for a count can be searched without meeting an error.
    const counted = sound[i].filter(({ choices }) =>
      choices.every(({ option }) => option.allocationMode !== "All")
    );
    const loose = { ...claim, spec: {} };
    return search(counted, devices) === "none" &&
      search(counted.map((need) => ({ ...need, claim: loose })), devices) !== "none";
  });
  if (constrained) {
    const attributes = constrained.spec!.devices!.constraints!.map(({ matchAttribute }) => matchAttribute);
    return {
      detail: `claim ${constrained.metadata.name}: too few free devices here have the same ${
        attributes.join(" and ")
      }`,
      facts: deviceFacts("constraint", [constrained]),
    };
  }
  const names = claims.map(({ metadata }) => metadata.name).join(", ");
  return {
    detail:
      `each request of claim ${names} could be met alone, but the free devices here cannot meet them all`,
    facts: deviceFacts("together", claims),
  };
}

function lackOf(
  claim: ResourceClaim,
  { option, count, candidates }: Choice,
  offers: Offer[],
  snapshot: Snapshot,
): Explanation | undefined {
  const { name: request, deviceClassName: deviceClass, allocationMode, adminAccess } = option;
  const suitable = candidates.flatMap(({ offer, error }) => offer && !error ? [offer] : []);
  const held = adminAccess ? [] : suitable.flatMap(({ id }) => snapshot.devices.holderOf(id) ?? []);
  const free = suitable.length - held.length;
  const wanted = allocationMode === "All" ? Math.max(count, 1) : count;
  if (free >= wanted) return undefined;

  const selectors = snapshot.objects.get("DeviceClass", "", deviceClass)?.spec?.selectors;
  const ofClass = offers.filter((offer) => passes(selectors, offer, snapshot) === true).length;
  const holders = [...new Set(held)].map(({ metadata: { namespace = "", name }, status }) => ({
    namespace,
    name,
    pods: status?.reservedFor?.map(({ name }) => name) ?? [],
  }));
  const users = holders.map(({ namespace, name, pods }) =>
    `claim ${namespace === claim.metadata.namespace ? "" : `${namespace}/`}${name}` +
    (pods.length > 0 ? ` (for ${someOf(pods)})` : "")
  );
  const [cause, state]: [DeviceFacts["cause"], string] = ofClass === 0
    ? ["noDevices", "no ResourceSlice offers one here"]
    : suitable.length < Math.min(wanted, ofClass)
    ? ["selectors", `its selectors accept ${suitable.length} of the ${ofClass} here`]
    : suitable.length < wanted
    ? ["tooFew", `the node has only ${suitable.length}`]
    : ["taken", `${free} of ${suitable.length} are free here, with ${held.length} held by ${someOf(users)}`];
  const amount = allocationMode === "All" ? "every device" : plural(count, "device");
  return {
    detail: `request ${request} wants ${amount} of class ${deviceClass}, but ${state}`,
    facts: deviceFacts(cause, [claim], { request, deviceClass, wanted, free, holders }),
  };
}
