/** A pod can go only where the devices of its ResourceClaims are, or where free ones can be found for them. */
import {
  claimFor,
  claimUsesOf,
  isReservedFor,
  optionsOf,
  requestsOf,
  resourceClaimsOf,
  whyNotOwn,
} from "../../api/devices.ts";
import { matchesNodeSelector } from "../../api/matching/node_selector.ts";
import { formatRequirement } from "../../api/matching/selectors.ts";
import { isTerminating, keyOf } from "../../api/metadata.ts";
import type { Change, Node, ResourceClaim } from "../../api/types.ts";
import { changesTopology, everyPod } from "../changes.ts";
import type { Facts } from "../decision.ts";
import { pickDevices } from "../devices/allocation.ts";
import { AllocationError, isAssumed } from "../devices/candidates.ts";
import { deviceFacts, explainShortfall } from "../devices/shortfall.ts";
import type { Supply } from "../devices/supplies.ts";
import type { Context, Failure, Filter, Plugin } from "../framework.ts";
import type { Snapshot } from "../snapshot.ts";

export const NOTHING_TO_DEALLOCATE = "no new claims to deallocate";
const OUT_OF_REACH = "resourceclaim not available on the node";
const MAX_USERS = 256;

export const dynamicResources = (): Plugin => ({
  preEnqueue: whyNotReady,

  preFilter({ pod, snapshot }) {
    if (!pod.spec.resourceClaims) return undefined;
    for (const claim of unallocated(resourceClaimsOf(pod, snapshot.objects))) {
      const option = requestsOf(claim.spec).flatMap(optionsOf).find((each) =>
        !snapshot.objects.get("DeviceClass", "", each.deviceClassName) && !isAssumed(each, snapshot)
      );
      if (!option) continue;
      const { name: request, deviceClassName: deviceClass } = option;
      const refusal = failure(
        `request ${request}: device class ${deviceClass} does not exist`,
        `claim ${claim.metadata.name} names DeviceClass ${deviceClass}, which a driver or an administrator must create`,
        deviceFacts("noClass", [claim], { request, deviceClass }),
      );
      return { refusal };
    }
  },

  filter({ pod, snapshot }) {
    const claims = pod.spec.resourceClaims && resourceClaimsOf(pod, snapshot.objects);
    if (!claims?.length) return undefined;
    const open = unallocated(claims);
    const supplies = snapshot.supplies.of(open);
    const full = claims.find((claim) =>
      claim.status?.reservedFor?.length === MAX_USERS && !isReservedFor(claim, pod)
    );
    const filter: Filter = ({ object: node, index }) => {
      const supply = supplies[index] ?? supplyOn(node, open, snapshot);
      if (supply instanceof AllocationError) return [erring(supply)];
      supplies[index] = supply;
      if (supply !== "enough") return [lacking(supply, node, open, snapshot)];
      const elsewhere = claims.find((claim) => !reaches(node, claim));
      return elsewhere ? [outOfReach(elsewhere)] : full && [overfull(full)];
    };
    if (!full) filter.cannotFail = (index) => supplies[index] !== undefined;
    return filter;
  },
  mayFail: true,

  /** A claim that nobody uses is freed if it is what keeps the pod off a node. */
  postFilter({ pod, snapshot }, reasonOn) {
    const claims = resourceClaimsOf(pod, snapshot.objects);
    const nodes = snapshot.nodes.filter((node) => reasonOn(node) === OUT_OF_REACH);
    const idle = claims.find((claim) =>
      (claim.status?.reservedFor ?? []).every(({ uid }) => uid === pod.metadata.uid) &&
      nodes.some(({ object }) => !reaches(object, claim))
    );
    return idle
      ? { message: "deallocation of ResourceClaim completed", deallocate: idle }
      : { message: "still not schedulable" };
  },

  retry(change) {
    if (change.after === undefined) return undefined;
    if (change.kind === "DeviceClass" || change.kind === "ResourceSlice" || changesTopology(change)) {
      return everyPod;
    }
    if (change.kind !== "ResourceClaim") return undefined;
    const { before, after } = change as Change<ResourceClaim>;
    if (before?.status?.allocation && !after!.status?.allocation) return everyPod;
    if (before && before.status === after!.status) return undefined;
    const { namespace, name } = after!.metadata;
    return (pod) => pod.metadata.namespace === namespace && claimUsesOf(pod).some((use) => use.name === name);
  },
});

export const unallocated = (claims: ResourceClaim[]): ResourceClaim[] =>
  claims.filter(({ status }) => !status?.allocation);

/** Preemption never frees a device, since the claim of a victim outlives it. */
function failure(reason: string, detail: string, facts: Facts): Failure {
  return { reason, evictionMayHelp: false, explain: () => ({ detail, facts }) };
}

function whyNotReady({ pod, snapshot: { objects } }: Context): Failure | undefined {
  if (!pod.spec.resourceClaims) return undefined;
  for (const use of claimUsesOf(pod)) {
    const { name, template } = use;
    const claim = claimFor(pod, use, objects);
    const facts = deviceFacts("noClaim", [], { claims: name === undefined ? [] : [name], template });
    if (!claim && template !== undefined) {
      const detail = objects.get("ResourceClaimTemplate", pod.metadata.namespace, template)
        ? `no claim could be made from ResourceClaimTemplate ${template}`
        : `there is no ResourceClaimTemplate ${template} in the pod's namespace`;
      return failure(`waiting for a ResourceClaim to be made from template "${template}"`, detail, facts);
    }
    if (!claim) {
      const detail = `there is no ResourceClaim ${name} in the pod's namespace`;
      return failure(`waiting for ResourceClaim "${name}" to be created`, detail, facts);
    }
    const problem = isTerminating(claim)
      ? `resourceclaim "${name}" is being deleted`
      : whyNotOwn(pod, use, claim);
    if (problem) return failure(problem, `claim ${name} cannot be used`, deviceFacts("unusable", [claim]));
  }
}

function supplyOn(node: Node, open: ResourceClaim[], snapshot: Snapshot): Supply | AllocationError {
  const found = pickDevices(open, node, snapshot);
  return Array.isArray(found) ? "enough" : found;
}

function erring({ message, claim }: AllocationError): Failure {
  const reason = `running "DynamicResources" filter plugin: ${message}`;
  const detail = "an error on one node keeps the pod off every node";
  return { ...failure(reason, detail, deviceFacts("error", [claim])), isError: true };
}

function lacking(supply: Supply, node: Node, open: ResourceClaim[], snapshot: Snapshot): Failure {
  if (supply === "too long") {
    const detail = "there are too many ways to combine the devices here";
    return failure("timed out trying to allocate devices", detail, deviceFacts("together", open));
  }
  const explain = (): ReturnType<Failure["explain"]> => explainShortfall(open, node, snapshot);
  return { reason: "cannot allocate all claims", evictionMayHelp: false, explain };
}

function reaches(node: Node, { status }: ResourceClaim): boolean {
  const selector = status?.allocation?.nodeSelector;
  return !selector || matchesNodeSelector(selector, node);
}

function outOfReach(claim: ResourceClaim): Failure {
  const terms = (claim.status!.allocation!.nodeSelector!.nodeSelectorTerms ?? []).map((term) =>
    [...term.matchExpressions ?? [], ...term.matchFields ?? []].map(formatRequirement).join(" and ")
  );
  const detail = `claim ${claim.metadata.name} already has devices, which need ${terms.join(", or ")}`;
  return failure(OUT_OF_REACH, detail, deviceFacts("elsewhere", [claim]));
}

/** Kubernetes finds this out only as it binds the pod. */
function overfull(claim: ResourceClaim): Failure {
  const reason = `running PreBind plugin "DynamicResources": add reservation to claim ${keyOf(claim)}: ` +
    `ResourceClaim.resource.k8s.io "${claim.metadata.name}" is invalid: ` +
    `status.reservedFor: Too many: ${MAX_USERS + 1}: must have at most ${MAX_USERS} items`;
  const detail = `at most ${MAX_USERS} pods can share claim ${claim.metadata.name}`;
  return { ...failure(reason, detail, deviceFacts("unusable", [claim])), isError: true };
}
