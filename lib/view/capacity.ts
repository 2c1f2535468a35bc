/** `podlab capacity`, as text. */
import type { Capacity, Stop } from "../advice/capacity.ts";
import { plural } from "../base/text.ts";
import { asTyped, describePlacement, paragraphs, wrap } from "./prose.ts";
import { legendFor, troubleLines } from "./why/why.ts";

const MOST_NODES_NAMED = 8;

export function renderCapacity({ workload, more, placement, next }: Capacity): string {
  const count = more === 0 ? "No more replicas" : plural(more, "more replica");
  const where = describePlacement(placement, MOST_NODES_NAMED);
  const fit = `${count} of ${asTyped(workload)} ${more === 1 ? "fits" : "fit"}${where && `, on ${where}`}.`;
  return paragraphs([wrap(next.type === "limit" ? `At least ${fit}` : fit), stopLines(next)]);
}

function stopLines(next: Stop): string[] {
  switch (next.type) {
    case "pod":
      return [`The next would be ${next.why.phase}:`, ...troubleLines(next.why), ...legendFor([next.why])];
    case "refusal":
      return ["The next would not be created:", ...wrap(next.message, "  ")];
    case "limit":
      return ["Podlab stopped counting there."];
  }
}
