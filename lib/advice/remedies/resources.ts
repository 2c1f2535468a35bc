/** Changes to what containers ask for. */
import { allContainers } from "../../api/pods.ts";
import { amountIn, formatAmount, isExtended, isHugePages } from "../../api/resources.ts";
import type { Container, PodSpec, ResourceRequirements } from "../../api/types.ts";
import { MEBIBYTE } from "../../base/numbers.ts";
import type { Fields } from "../../base/records.ts";
import type { Change } from "./change.ts";

export type Side = "requests" | "limits";

const NOUNS: Record<Side, string> = { requests: "request", limits: "limit" };

const SIDES: Side[] = ["requests", "limits"];

/** An amount that was 0 was not stated. */
export function verbFor(from: number, to: number): string {
  return from === 0 || from === to ? "Set" : from > to ? "Lower" : "Raise";
}

/** A patch that merges into each container what `wanted` gives for it. */
export function resourcesPatch(
  spec: PodSpec,
  wanted: (container: Container) => ResourceRequirements | undefined,
): Fields {
  const patch: Fields = {};
  for (const list of ["initContainers", "containers"] as const) {
    const entries = (spec[list] ?? []).map((each) => ({ name: each.name, resources: wanted(each) }))
      .filter(({ resources }) => resources);
    if (entries.length > 0) patch[list] = entries;
  }
  return patch;
}

export function setResource(
  spec: PodSpec,
  container: Container,
  side: Side,
  resource: string,
  amount: number,
): Change {
  const amountOf = (which: Side): number => amountIn(container.resources?.[which], resource);
  const list = { [resource]: formatAmount(resource, amount) };
  // A request may not pass its limit, and for some resources must equal it.
  const movesBoth = isExtended(resource) || isHugePages(resource) ||
    (side === "limits"
      ? amountOf("requests") > amount
      : amountOf("limits") > 0 && amountOf("limits") < amount);
  const verbs = (movesBoth ? SIDES : [side]).map((each) => verbFor(amountOf(each), amount));
  const what = !movesBoth
    ? NOUNS[side]
    : verbs[0] === verbs[1]
    ? "request and limit"
    : `request and ${verbs[1].toLowerCase()} the limit`;
  const whose = allContainers(spec).length > 1 ? ` of container ${container.name}` : "";
  const resources = movesBoth ? { requests: list, limits: list } : { [side]: list };
  return {
    type: "podSpec",
    summary: `${verbs[0]} the ${resource} ${what}${whose} to ${list[resource]}`,
    patch: resourcesPatch(spec, ({ name }) => name === container.name ? resources : undefined),
  };
}

/** Takes `excess` off the container that asks for most. Nothing, if that would leave it none. */
export function lowerBy(spec: PodSpec, side: Side, resource: string, excess: number): Change[] {
  const amountOf = ({ resources }: Container): number => amountIn(resources?.[side], resource);
  const largest = allContainers(spec).reduce((a, b) => amountOf(b) > amountOf(a) ? b : a);
  const left = amountOf(largest) - excess;
  const isBytes = resource === "memory" || resource === "ephemeral-storage";
  const amount = isBytes ? Math.floor(left / MEBIBYTE) * MEBIBYTE : left;
  return excess > 0 && amount > 0 ? [setResource(spec, largest, side, resource, amount)] : [];
}
