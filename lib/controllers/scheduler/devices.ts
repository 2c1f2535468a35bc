/** The scheduler's dealings with ResourceClaims. */
import { judgeDevice } from "../../api/cel/devices.ts";
import { optionsOf, requestsOf, resourceClaimsOf, selectorsIn } from "../../api/devices.ts";
import { controllerOf } from "../../api/metadata.ts";
import type { Node, Pod, ResourceClaim } from "../../api/types.ts";
import { entry } from "../../base/records.ts";
import { allocationOf, pickDevices } from "../../scheduler/devices/allocation.ts";
import { isAssumed } from "../../scheduler/devices/candidates.ts";
import type { Drivers, Verdict } from "../../scheduler/devices/inventory.ts";
import { unallocated } from "../../scheduler/plugins/dynamic_resources.ts";
import type { Snapshot } from "../../scheduler/snapshot.ts";
import { absent, assumed, notSimulated } from "../../world/caveats.ts";
import type { World } from "../../world/world.ts";
import { reserve } from "../resource_claims.ts";

/** A selector that Podlab cannot evaluate accepts every device, and `check` names it as not simulated. */
export function driversOf(world: World): Drivers {
  return {
    judge(expression, device, driver): Verdict {
      const judgement = judgeDevice(expression, device, driver);
      if (typeof judgement === "boolean" || "error" in judgement) return judgement;
      noteUnjudged(world, expression, judgement.unsupported);
      return true;
    },
    areAssumed: () => world.hooks.assumesAbsent ?? false,
  };
}

/** The selectors that have been named, for each list of caveats. */
const named = new WeakMap<object, Set<string>>();

function noteUnjudged(world: World, expression: string, reason: string): void {
  const { caveats } = world.hooks;
  const seen = caveats && entry(named, caveats, () => new Set<string>());
  if (!seen || seen.has(expression)) return;
  seen.add(expression);
  for (const kind of ["DeviceClass", "ResourceClaimTemplate", "ResourceClaim"]) {
    for (const object of world.store.list(kind).filter((each) => !controllerOf(each))) {
      const path = selectorsIn(object).find((each) => each.expression === expression)?.path;
      if (path) {
        notSimulated(world, object, `a selector is taken to accept every device, as ${reason}`, { path });
      }
    }
  }
}

function noteAssumedDrivers(world: World, snapshot: Snapshot, claim: ResourceClaim): void {
  for (const option of requestsOf(claim.spec).flatMap(optionsOf)) {
    if (!isAssumed(option, snapshot)) continue;
    const name = option.deviceClassName;
    const known = world.store.get("DeviceClass", "", name);
    const message = "installed by a driver, with enough free devices on every node";
    assumed(world, known ?? absent("DeviceClass", name), message, { object: known ?? claim });
  }
}

/** Gives the claims of a pod that has just been bound their devices, and reserves them for it. */
export function allocateDevices(world: World, snapshot: Snapshot, pod: Pod, node: Node): void {
  const claims = resourceClaimsOf(pod, world.store);
  const open = unallocated(claims);
  const picks = pickDevices(open, node, snapshot);
  // With the plugin turned off, a pod can get a node whose devices do not suffice.
  if (!Array.isArray(picks)) return;
  for (const claim of open) noteAssumedDrivers(world, snapshot, claim);
  for (const claim of claims) {
    reserve(world, claim, pod, open.includes(claim) ? allocationOf(claim, picks, world.store) : undefined);
  }
}
