/** Three workloads that each want one more node may need one between them, or three. */
import { sum } from "../../base/numbers.ts";
import { groupBy } from "../../base/records.ts";
import { named } from "../survey.ts";
import type { Change, Patient } from "./change.ts";
import { missingPods } from "./trial.ts";

/** A workload that these nodes cure when it is tried alone. */
export interface Want {
  patient: Patient;
  nodes: NonNullable<Change["nodes"]>;
  remedy: { fixes: number; together?: { objects: string[]; summary: string } };
}

/** Marks the remedies of each sort with the fewest nodes that were seen to cure all their workloads at once. */
export function shareNodes(
  wants: Want[],
  tryOn: (patient: Patient, change: Change) => Patient | undefined,
): void {
  for (const group of groupBy(wants, ({ nodes }) => nodes.sort).values()) {
    if (group.length < 2) continue;
    const [{ patient, nodes }] = group;
    const counts = group.map(({ nodes }) => nodes.count);
    const cure = fewest(Math.max(...counts), sum(counts, (count) => count), (count) => {
      const change = nodes.resized(count);
      const world = tryOn(patient, change)?.world;
      return world && group.every((each) => missingPods({ ...each.patient, world }) === 0)
        ? change
        : undefined;
    });
    const objects = group.map(({ patient }) => named(patient.subject).object);
    for (const { remedy } of cure ? group : []) remedy.together = { objects, summary: cure!.summary };
  }
}

/** What the least count that works gives. If the most does not work, no other is tried. */
export function fewest<T>(
  least: number,
  most: number,
  attempt: (count: number) => T | undefined,
): T | undefined {
  let best = least <= most ? attempt(most) : undefined;
  for (let [low, high] = [least, most - 1]; best !== undefined && low <= high;) {
    const count = Math.floor((low + high) / 2);
    const found = attempt(count);
    if (found === undefined) low = count + 1;
    else [best, high] = [found, count - 1];
  }
  return best;
}
