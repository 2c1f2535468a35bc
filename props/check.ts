/** Runs a property on the same cases every time, so that a failure can be repeated. */
import { fc } from "../lib/dev_deps.ts";

const SEED = 1;

export function check<T>(property: fc.IProperty<T>, numRuns = 200): void {
  fc.assert(property, { seed: SEED, numRuns });
}
