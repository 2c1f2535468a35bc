/** The rules that keep a pod from the devices that it claims. */
import { claimFor, type ClaimUse, claimUsesOf, optionsOf, requestsOf } from "../../api/devices.ts";
import { type Citation, cite, type Rule } from "../../api/rules.ts";
import type { ResourceClaim, ResourceClaimTemplate } from "../../api/types.ts";
import { someOf } from "../../base/text.ts";
import { refusedClaims } from "../../controllers/resource_claims.ts";
import { deviceFault } from "../../kubelet/life/devices.ts";
import type { DeviceFacts } from "../../scheduler/devices/shortfall.ts";
import { ideasForDevices } from "../remedies/for_devices.ts";
import type { Advisor, Plight } from "./advisor.ts";

export const unmetDeviceClaims: Advisor = {
  rules(plight) {
    const { world, pod } = plight;
    if (!pod.spec.resourceClaims) return [];
    if (!pod.spec.nodeName) return factsOf(plight).flatMap((facts) => rulesFor(plight, facts));
    if (pod.status?.phase !== "Pending" || !deviceFault(pod, world.store)) return [];
    const text =
      "Only the scheduler gives a claim its devices, and a pod with a nodeName never meets the scheduler.";
    return [{ id: "device.unscheduled", text, fields: ["spec.nodeName"] }];
  },
  ideas: (plight, rules, missing) =>
    plight.pod.spec.resourceClaims ? ideasForDevices(plight, factsOf(plight), rules, missing) : [],
};

/** One for each cause and claim, from the nodes that have devices of the class if any does. */
function factsOf({ nodes }: Plight): DeviceFacts[] {
  const all = nodes.flatMap(({ rejections }) =>
    rejections.flatMap(({ facts }) => facts.type === "device" ? [facts] : [])
  );
  const telling = all.filter(({ cause }) => cause !== "noDevices");
  const shown = telling.length > 0 ? telling : all;
  return [
    ...new Map(shown.map((facts) => [`${facts.cause} ${facts.claims} ${facts.request}`, facts])).values(),
  ];
}

function rulesFor(plight: Plight, facts: DeviceFacts): Rule[] {
  const { world: { store }, world, pod } = plight;
  const { namespace, uid = "" } = pod.metadata;
  const { cause, claims: [name], template, deviceClass } = facts;
  const use = claimUsesOf(pod).find((each) => template ? each.template === template : each.name === name);
  const index = pod.spec.resourceClaims!.findIndex((each) => each.name === use?.entry);
  const rule = (text: string, ...by: (Citation | undefined)[]): Rule[] => [{
    id: `device.${cause}`,
    text,
    by: by.filter((each) => each !== undefined),
    fields: [`spec.resourceClaims[${index}]`],
  }];
  const source = use && sourceOf(plight, use);
  const inSource = (path: string): Citation | undefined =>
    source && cite(source, `${source.kind === "ResourceClaim" ? "spec" : "spec.spec"}.devices.${path}`);
  const request = inSource(requestPath(use && claimFor(pod, use, store), facts.request));
  const ofClass = store.get("DeviceClass", "", deviceClass ?? "");

  switch (cause) {
    case "noClaim": {
      const refusal = refusedClaims.get(world, uid);
      const lack = refusal
        ? `The claim from template ${template} was refused: ${refusal.message}.`
        : `Namespace ${namespace} has no ${
          template ? `ResourceClaimTemplate ${template}` : `ResourceClaim ${name}`
        }.`;
      const text =
        `${lack} Until all its claims exist, the scheduler does not look at a pod, and reports nothing.`;
      const carried = (refusal?.details.rules ?? []).map((each) => ({ ...each, fields: undefined }));
      return [...rule(text, source && cite(source)), ...carried];
    }
    case "noClass": {
      const known = store.list("DeviceClass").map(({ metadata }) => metadata.name).sort();
      const others = known.length > 0 ? `only ${someOf(known)}` : "none";
      return rule(
        `Every DeviceClass that a claim names must exist, as ${deviceClass} does not. There is ${others}.`,
        request,
      );
    }
    case "noDevices":
      return rule(
        `A device must be in a ResourceSlice that reaches the node, and none there is of class ${deviceClass}.`,
        request,
        ofClass && cite(ofClass, "spec.selectors"),
      );
    case "selectors":
      return rule(
        `A device must pass every selector of request ${facts.request}, besides those of its class.`,
        request,
      );
    case "tooFew":
      return rule("All the devices of a pod must be within reach of one node.", request);
    case "taken":
      return rule(
        "A device serves one claim at a time, and preemption never frees one. Pods share it only by naming the same ResourceClaim.",
        ...facts.holders.slice(0, 3).map((each) => ({
          kind: "ResourceClaim",
          namespace: each.namespace,
          name: each.name,
        })),
        request,
      );
    case "constraint":
      return rule(
        "The devices under a matchAttribute constraint must all have that attribute, with one value.",
        inSource("constraints"),
      );
    case "together":
      return rule(
        "Each request needs devices of its own, and one node must meet all of a pod's requests.",
        request,
      );
    case "elsewhere":
      return rule(
        "A claim keeps its devices while any pod uses it, so all its pods must go where those are.",
        source && cite(source),
      );
    case "error":
      return rule(
        "An error in allocating devices on any node stops the pod's scheduling. " +
          "A selector that reads an attribute which a device lacks is such an error, unless it tests with has() first.",
        request,
      );
    case "unusable":
      return rule(
        "A pod cannot take up a claim that is being deleted, was made for another pod, or has 256 users.",
        source && cite(source),
      );
  }
}

/** The object that somebody wrote. */
function sourceOf({ world, pod }: Plight, use: ClaimUse): ResourceClaim | ResourceClaimTemplate | undefined {
  return world.store.get("ResourceClaimTemplate", pod.metadata.namespace, use.template ?? "") ??
    claimFor(pod, use, world.store);
}

function requestPath(claim: ResourceClaim | undefined, option: string | undefined): string {
  const index = requestsOf(claim?.spec).findIndex((each) =>
    optionsOf(each).some(({ name }) => name === option)
  );
  return index < 0 ? "requests" : `requests[${index}]`;
}
