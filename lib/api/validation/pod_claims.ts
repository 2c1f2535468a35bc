/** The ResourceClaims that a pod names, and its containers' use of them. */
import type { PodSpec, ResourceRequirements } from "../types.ts";
import type { Field } from "./field.ts";
import { dnsLabelProblems, dnsSubdomainProblems } from "./names.ts";
import { asStruct } from "./structs.ts";

const SOURCES = ["resourceClaimName", "resourceClaimTemplateName"] as const;

export function checkPodClaims({ resourceClaims }: PodSpec, field: Field): void {
  const names = new Set<string>();
  field.each(resourceClaims, (claim, item) => {
    if (names.has(claim.name)) item.at("name").duplicate(claim.name);
    else item.at("name").requiredAndObeys(claim.name, dnsLabelProblems);
    if (claim.name) names.add(claim.name);
    const given = SOURCES.filter((source) => claim[source] !== undefined);
    if (given.length !== 1) {
      item.invalid(
        asStruct(claim, "PodClaim"),
        given.length === 0
          ? "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`"
          : "at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified",
      );
    }
    for (const source of given) item.at(source).obeys(claim[source], dnsSubdomainProblems);
  });
}

/** A container takes a whole claim or single requests of it, and nothing twice. */
export function checkContainerClaims(
  claims: ResourceRequirements["claims"],
  spec: PodSpec,
  field: Field,
): void {
  const known = [...new Set(spec.resourceClaims?.flatMap(({ name }) => name || []))].sort();
  const taken = new Set<string>();
  field.each(claims, ({ name, request }, item) => {
    if (!name) return item.required();
    if (taken.has(name)) item.duplicate(name);
    else if (request) {
      item.at("request").obeys(request, dnsLabelProblems);
      item.unique(`${name}/${request}`, taken);
    } else {
      for (const part of taken) if (part.startsWith(`${name}/`)) item.duplicate(name);
      taken.add(name);
    }
    if (known.includes(name)) return;
    const choice = known.length > 0 ? `: ${known.join(", ")}` : " which is empty";
    item.fault("NotFound", `must be one of the names in pod.spec.resourceClaims${choice}`, { value: name });
  });
}
