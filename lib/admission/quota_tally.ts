/** The running total of what one ResourceQuota's objects cost. */
import { isKind } from "../api/metadata.ts";
import { addQuantities, formatQuantity, type QuantityFormat, ZERO } from "../api/quantity.ts";
import type { Quantities } from "../api/resources.ts";
import type { KubeObject, ResourceList, ResourceQuota } from "../api/types.ts";
import { chargedUntil, chargesOf, isTracked } from "./quota_charges.ts";
import { isInScope } from "./quota_scopes.ts";

export interface Tally {
  readonly quota: ResourceQuota;
  /** What each object was charged, by UID. */
  readonly charged: Map<string, Quantities>;
  /** By resource, then format: a total prints like its oldest term, and a term that has gone has no say. */
  readonly sums: Map<string, Map<QuantityFormat, bigint>>;
  /** After this time a Terminating pod may have ceased to count. */
  validUntil: number;
}

export function tallyOf(quota: ResourceQuota, objects: KubeObject[], now: number): Tally {
  const sums: Tally["sums"] = new Map(Object.keys(quota.spec?.hard ?? {}).map((name) => [name, new Map()]));
  const tally: Tally = { quota, charged: new Map(), sums, validUntil: Infinity };
  for (const object of objects) charge(tally, object, now);
  return tally;
}

/** Counts a new object, or a new version of one. */
export function charge(tally: Tally, object: KubeObject, now: number): void {
  if (!isInScope(object, tally.quota)) return release(tally, object);
  if (isKind(object, "Pod") && now <= chargedUntil(object)) {
    tally.validUntil = Math.min(tally.validUntil, chargedUntil(object));
  }
  const charges = chargesOf(object, now);
  if (tally.charged.get(object.metadata.uid!) === charges) return;
  add(tally, charges, 1n);
  release(tally, object);
  tally.charged.set(object.metadata.uid!, charges);
}

export function release(tally: Tally, { metadata }: KubeObject): void {
  const charges = tally.charged.get(metadata.uid!);
  if (charges) add(tally, charges, -1n);
  tally.charged.delete(metadata.uid!);
}

function add({ sums }: Tally, charges: Quantities, sign: bigint): void {
  for (const [resource, { nanos, format }] of charges) {
    const terms = sums.get(resource);
    const sum = (terms?.get(format) ?? 0n) + sign * nanos;
    if (sum === 0n) terms?.delete(format);
    else terms?.set(format, sum);
  }
}

export function totalsOf({ sums }: Tally): Quantities {
  const totals: Quantities = new Map();
  for (const [resource, terms] of sums) {
    let total = ZERO;
    for (const [format, nanos] of terms) total = addQuantities(total, { nanos, format });
    totals.set(resource, total);
  }
  return totals;
}

/** `status.used`. It leaves out a name that nothing counts under; `custom` gives those of custom resources. */
export function usedIn(tally: Tally, custom: () => string[] = () => []): ResourceList {
  return Object.fromEntries(
    [...totalsOf(tally)]
      .filter(([name, total]) => total.nanos > 0n || isTracked(name) || custom().includes(name))
      .map(([name, total]) => [name, formatQuantity(total)]),
  );
}
