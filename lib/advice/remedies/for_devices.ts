/** Ideas for a pod that does not get its devices. A claim cannot be edited, so a changed one is a new one. */
import { claimFor, type ClaimUse, claimUsesOf, requestsOf } from "../../api/devices.ts";
import { byKey, controllerOf } from "../../api/metadata.ts";
import type { Rule } from "../../api/rules.ts";
import type { DeviceWish, KubeObject, ResourceClaimSpec } from "../../api/types.ts";
import { chargesOf } from "../../admission/quota_charges.ts";
import { parseQuantity, toUnits } from "../../api/quantity.ts";
import { own, without } from "../../base/records.ts";
import { plural } from "../../base/text.ts";
import { snapshotOf } from "../../controllers/scheduler/scheduler.ts";
import type { DeviceFacts } from "../../scheduler/devices/shortfall.ts";
import type { Plight } from "../causes/advisor.ts";
import type { Change, Ladder } from "./change.ts";

const API_VERSION = "resource.k8s.io/v1";
const MOST_NAMESAKES = 2;
/** The controller that makes claims watches neither templates nor quotas. */
const AFTER_BACK_OFF = " (a pod that already waits gets its claim within 1000 s)";

export function ideasForDevices(
  plight: Plight,
  all: DeviceFacts[],
  rules: Rule[],
  missing: number,
): Ladder[] {
  const { pod } = plight;
  if (rules.some(({ id }) => id === "device.unscheduled")) {
    const patch = { nodeName: null, nodeSelector: { "kubernetes.io/hostname": pod.spec.nodeName } };
    return [[{
      type: "podSpec",
      summary: `Select ${pod.spec.nodeName} by its label, in place of nodeName`,
      patch,
    }]];
  }
  const changes = all.flatMap((facts) => {
    const use = claimUsesOf(pod).find(({ name, template }) =>
      facts.template ? template === facts.template : name === facts.claims[0]
    );
    return use ? changesFor(plight, use, facts, rules, missing) : [];
  });
  return [...new Map(changes.map((change) => [change.summary, [change]])).values()];
}

function changesFor(
  plight: Plight,
  use: ClaimUse,
  facts: DeviceFacts,
  rules: Rule[],
  missing: number,
): Change[] {
  const { world, pod } = plight;
  const spec = claimFor(pod, use, world.store)?.spec;
  const { cause, request, free = 0, wanted = 0 } = facts;
  const edited = (
    how: string,
    edit: (wish: DeviceWish) => DeviceWish,
  ): Change[] => [reclaim(plight, use, how, withWishes(spec, edit, request))];
  const fewer = free > 0
    ? edited(
      `asks for ${plural(free, "device")}`,
      (wish) => ({ ...wish, allocationMode: "ExactCount", count: free }),
    )
    : [];
  switch (cause) {
    case "noClaim":
      return [...raiseQuotas(plight, use, rules, missing), ...supplyClaim(plight, use)];
    case "noClass":
      return namesOf(plight, "DeviceClass").flatMap((deviceClassName) =>
        edited(`asks for class ${deviceClassName}`, (wish) => ({ ...wish, deviceClassName }))
      );
    case "selectors":
    case "error":
      return [...fewer, ...edited("has no selectors", (wish) => without(wish, "selectors"))];
    case "constraint":
      return [
        reclaim(plight, use, "has no constraints", { devices: without(spec!.devices!, "constraints") }),
      ];
    case "tooFew":
      return fewer;
    case "taken":
      return [...share(plight, use, facts), ...fewer, ...moreDevices(plight, facts, wanted * missing - free)];
    case "elsewhere":
      return [reclaim(plight, use, "gives each pod devices of its own", spec!)];
    default:
      return [];
  }
}

function namesOf({ world, pod }: Plight, kind: string): string[] {
  return world.store.list(kind, kind === "DeviceClass" ? undefined : pod.metadata.namespace)
    .filter((each) => !controllerOf(each)).sort(byKey).slice(0, MOST_NAMESAKES).map(({ metadata }) =>
      metadata.name
    );
}

/** Edits the option of that name, or without one, all. */
function withWishes(
  spec: ResourceClaimSpec | undefined,
  edit: (wish: DeviceWish) => DeviceWish,
  option?: string,
): ResourceClaimSpec {
  const visit = <T extends DeviceWish>(wish: T, name: string): T =>
    (option ?? name) === name ? edit(wish) as T : wish;
  const requests = requestsOf(spec).map(({ name, exactly, firstAvailable }) =>
    exactly
      ? { name, exactly: visit(exactly, name) }
      : { name, firstAvailable: firstAvailable?.map((each) => visit(each, `${name}/${each.name}`)) }
  );
  return { devices: { ...spec?.devices, requests } };
}

function pointAt({ entry }: ClaimUse, kind: string, name: string, summary = `Use ${kind} ${name}`): Change {
  const [resourceClaimName, resourceClaimTemplateName] = kind === "ResourceClaim"
    ? [name, null]
    : [null, name];
  return {
    type: "podSpec",
    summary,
    patch: { resourceClaims: [{ name: entry, resourceClaimName, resourceClaimTemplateName }] },
  };
}

function claimObject({ pod }: Plight, kind: string, name: string, spec: ResourceClaimSpec): KubeObject {
  const metadata = { name, namespace: pod.metadata.namespace };
  return { apiVersion: API_VERSION, kind, metadata, spec: kind === "ResourceClaim" ? spec : { spec } };
}

/** A shared claim stays shared while it can still get devices. */
function reclaim(plight: Plight, use: ClaimUse, how: string, spec: ResourceClaimSpec): Change {
  const isShared = !use.template && !claimFor(plight.pod, use, plight.world.store)?.status?.allocation;
  const [kind, name] = [
    isShared ? "ResourceClaim" : "ResourceClaimTemplate",
    `${use.template ?? use.name}-2`,
  ];
  return {
    type: "create",
    summary: `Create a ${kind} ${name} that ${how}`,
    objects: [claimObject(plight, kind, name, spec)],
    more: [pointAt(use, kind, name)],
  };
}

function supplyClaim(plight: Plight, use: ClaimUse): Change[] {
  const [kind, name] = use.template ? ["ResourceClaimTemplate", use.template] : ["ResourceClaim", use.name!];
  if (plight.world.store.get(kind, plight.pod.metadata.namespace, name)) return [];
  const existing = ["ResourceClaimTemplate", "ResourceClaim"]
    .flatMap((each) => namesOf(plight, each).map((other) => pointAt(use, each, other)));
  const [deviceClassName = "change-me"] = namesOf(plight, "DeviceClass");
  const spec = { devices: { requests: [{ name: use.entry, exactly: { deviceClassName } }] } };
  const summary = `Create the ${kind} ${name}, here for one device of class ${deviceClassName}` +
    (use.template ? AFTER_BACK_OFF : "");
  return [...existing, { type: "create", summary, objects: [claimObject(plight, kind, name, spec)] }];
}

function raiseQuotas(plight: Plight, { template = "" }: ClaimUse, rules: Rule[], missing: number): Change[] {
  const { world: { store, now }, pod: { metadata: { namespace } } } = plight;
  const cited = rules.find(({ id }) => id === "quota.exceeded")?.by?.[0];
  const target = cited && store.get("ResourceQuota", namespace, cited.name);
  const spec = store.get("ResourceClaimTemplate", namespace, template)?.spec.spec;
  if (!target || !spec) return [];
  const amount = (list: Record<string, string> | undefined, name: string): number =>
    toUnits(parseQuantity(own(list, name) ?? Number.MAX_SAFE_INTEGER));
  const raised = [...chargesOf(claimObject(plight, "ResourceClaim", template, spec), now)]
    .filter(([name]) => own(target.spec?.hard, name) !== undefined)
    .map(([name, each]) => [name, amount(target.status?.used, name) + toUnits(each) * missing] as const)
    .filter(([name, total]) => total > amount(target.spec?.hard, name));
  const summary = `Raise ${
    raised.map(([name, total]) => `${name} to ${total}`).join(" and ")
  } in ResourceQuota ${cited.name}${AFTER_BACK_OFF}`;
  const hard = Object.fromEntries(raised.map(([name, total]) => [name, String(total)]));
  return [{ type: "patch", summary, target, patch: { spec: { hard } } }];
}

/** A claim that a pod owns would go with that pod. */
function share({ world, pod }: Plight, use: ClaimUse, { holders }: DeviceFacts): Change[] {
  const { namespace } = pod.metadata;
  const holder = holders.find((each) =>
    each.namespace === namespace && !controllerOf(world.store.get("ResourceClaim", namespace, each.name)!)
  );
  return holder
    ? [pointAt(use, "ResourceClaim", holder.name, `Share the devices of ResourceClaim ${holder.name}`)]
    : [];
}

/** More of a device that is taken, published as its driver would. */
function moreDevices({ world }: Plight, { holders: [holder] }: DeviceFacts, count: number): Change[] {
  const { devices, nodes } = snapshotOf(world);
  const claim = world.store.get("ResourceClaim", holder.namespace, holder.name);
  for (const node of count <= 128 ? nodes : []) {
    const offer = devices.poolsOn(node.object).flatMap(({ offers }) => offers).find(({ id }) =>
      devices.holderOf(id) === claim
    );
    if (!offer) continue;
    const { metadata, spec } = offer.slice;
    const slice = {
      apiVersion: API_VERSION,
      kind: "ResourceSlice",
      metadata: { name: `${metadata.name}-more` },
      spec: {
        ...without(spec, "pool", "devices"),
        pool: { name: `${spec.pool.name}-more`, generation: 1, resourceSliceCount: 1 },
        devices: Array.from({ length: count }, (_, i) => ({ ...offer.device, name: `added-${i}` })),
      },
    };
    const summary = `Install ${plural(count, "more device")} like ${offer.device.name}${
      spec.nodeName ? ` in ${spec.nodeName}` : ""
    }, for the driver to publish`;
    return [{ type: "create", summary, objects: [slice] }];
  }
  return [];
}
