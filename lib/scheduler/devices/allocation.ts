/** What the unallocated claims of a pod would get on one node. */
import { covers, optionsOf, requestsOf } from "../../api/devices.ts";
import type {
  DeviceAllocation,
  Node,
  NodeSelector,
  NodeSelectorTerm,
  Objects,
  ResourceClaim,
  ResourceSlice,
} from "../../api/types.ts";
import { groupBy, stableJson } from "../../base/records.ts";
import type { Snapshot } from "../snapshot.ts";
import { AllocationError, needsOf } from "./candidates.ts";
import { type Pick, search } from "./search.ts";

export function pickDevices(
  claims: ResourceClaim[],
  node: Node,
  snapshot: Snapshot,
): ReturnType<typeof search> | AllocationError {
  const pools = snapshot.devices.poolsOn(node);
  try {
    return search(claims.flatMap((claim) => needsOf(claim, pools, snapshot)), snapshot.devices);
  } catch (error) {
    if (error instanceof AllocationError) return error;
    throw error;
  }
}

/** The claim's `status.allocation`, given the picks for all of the pod's claims. */
export function allocationOf(claim: ResourceClaim, all: Pick[], objects: Objects): DeviceAllocation {
  const picks = all.filter((pick) => pick.claim === claim);
  const results = picks.map(({ option, offer: { device, slice: { spec } } }) => ({
    request: option.name,
    driver: spec.driver,
    pool: spec.pool.name,
    device: device.name,
    ...option.adminAccess && { adminAccess: true },
  }));
  const config = configOf(claim, picks, objects);
  const nodeSelector = reachOf(picks.map(({ offer }) => offer.slice));
  return {
    devices: { ...results.length > 0 && { results }, ...config.length > 0 && { config } },
    ...nodeSelector && { nodeSelector },
  };
}

type Config = NonNullable<NonNullable<DeviceAllocation["devices"]>["config"]>;

/** The settings of the classes, then the claim's own, which Kubernetes repeats for each request that they name. */
function configOf(claim: ResourceClaim, picks: Pick[], objects: Objects): Config {
  const chosen = requestsOf(claim.spec).flatMap(optionsOf)
    .filter(({ name }) => picks.some(({ option }) => option.name === name));
  const ofClasses = [...groupBy(chosen, (option) => option.deviceClassName)].flatMap(([name, options]) =>
    (objects.get("DeviceClass", "", name)?.spec?.config ?? [])
      .map((config) => ({ ...config, source: "FromClass", requests: options.map(({ name }) => name) }))
  );
  const ofClaim = (claim.spec?.devices?.config ?? []).flatMap((config) => {
    const times = config.requests?.length
      ? chosen.filter(({ name }) => covers(config.requests, name)).length
      : 1;
    return Array.from({ length: times }, () => ({ ...config, source: "FromClaim" }));
  });
  return [...ofClasses, ...ofClaim];
}

/** One device that belongs to a node ties the claim to it. Otherwise every slice's selector must hold. */
function reachOf(slices: ResourceSlice[]): NodeSelector | undefined {
  const node = slices.find(({ spec }) => spec.nodeName)?.spec.nodeName;
  if (node) {
    return {
      nodeSelectorTerms: [{ matchFields: [{ key: "metadata.name", operator: "In", values: [node] }] }],
    };
  }
  const terms = slices.flatMap(({ spec }) => spec.nodeSelector?.nodeSelectorTerms ?? []);
  const merged: NodeSelectorTerm = {};
  for (const part of ["matchExpressions", "matchFields"] as const) {
    const alike = groupBy(
      terms.flatMap((term) => term[part] ?? []),
      (each) => stableJson({ ...each, values: [...new Set(each.values)].sort() }),
    );
    if (alike.size > 0) merged[part] = [...alike.values()].map(([first]) => first);
  }
  return Object.keys(merged).length > 0 ? { nodeSelectorTerms: [merged] } : undefined;
}
