/**
 * Matching many selectors against many sets of labels without trying every pair, in either direction.
 * Both indexes give candidates, each once and in no promised order: all that match, and perhaps others.
 */
import { entry, leaveGroup, own } from "../../base/records.ts";
import type { Labels, LabelSelector } from "../types.ts";

/** A label that a selector insists on: with one of these values, or without `values` with any. */
interface Demand {
  key: string;
  values?: readonly string[];
}

function demandsOf({ matchLabels, matchExpressions = [] }: LabelSelector): Demand[] {
  const demands: Demand[] = [];
  for (const key in matchLabels) demands.push({ key, values: [matchLabels[key]] });
  for (const { key, operator, values = [] } of matchExpressions) {
    if (operator === "In") demands.push({ key, values: values.length > 1 ? [...new Set(values)] : values });
    else if (operator === "Exists") demands.push({ key });
  }
  return demands;
}

/** The first of the demands that cost least, if any costs less than `limit`. */
function cheapest(demands: Demand[], costOf: (demand: Demand) => number, limit: number): Demand | undefined {
  let best: Demand | undefined;
  for (const demand of demands) {
    const cost = costOf(demand);
    if (cost < limit) [best, limit] = [demand, cost];
  }
  return best;
}

/** Stands for every value of a key. */
const ANY_VALUE = [undefined] as const;

/** Items by a label's key, then by its value. */
class Shelves<T> {
  readonly #byKey = new Map<string, Map<string | undefined, Set<T>>>();

  at(key: string, value: string | undefined): Iterable<T> {
    return this.#byKey.get(key)?.get(value) ?? [];
  }

  count({ key, values }: Demand): number {
    const byValue = this.#byKey.get(key);
    let count = 0;
    for (const value of values ?? ANY_VALUE) count += byValue?.get(value)?.size ?? 0;
    return count;
  }

  add(key: string, value: string | undefined, item: T): void {
    entry(entry(this.#byKey, key, () => new Map()), value, () => new Set<T>()).add(item);
  }

  delete(key: string, value: string | undefined, item: T): void {
    const byValue = this.#byKey.get(key);
    if (byValue) leaveGroup(byValue, value, item);
    if (byValue?.size === 0) this.#byKey.delete(key);
  }
}

/** Things that have labels. A selector is served by the requirement that the fewest of them meet. */
export class LabelIndex<T> {
  readonly #labels = new Map<T, Labels | undefined>();
  readonly #shelves = new Shelves<T>();
  /** Most labels are never asked for, so a key is shelved only once a selector wants its values, or the key alone. */
  readonly #keysByValue = new Set<string>();
  readonly #keysAlone = new Set<string>();

  get size(): number {
    return this.#labels.size;
  }

  add(item: T, labels: Labels | undefined): void {
    this.#labels.set(item, labels);
    this.#shelve("add", item, labels);
  }

  delete(item: T): void {
    this.#shelve("delete", item, this.#labels.get(item));
    this.#labels.delete(item);
  }

  /** How many candidates it has. */
  countFor(selector: LabelSelector): number {
    return demandsOf(selector).reduce((least, demand) => Math.min(least, this.#count(demand)), this.size);
  }

  candidatesFor(selector: LabelSelector | undefined): T[] {
    if (selector === undefined) return [];
    const rarest = cheapest(demandsOf(selector), (demand) => this.#count(demand), this.size);
    if (rarest === undefined) return [...this.#labels.keys()];
    const found: T[] = [];
    for (const value of rarest.values ?? ANY_VALUE) {
      for (const item of this.#shelves.at(rarest.key, value)) found.push(item);
    }
    return found;
  }

  #shelve(action: "add" | "delete", item: T, labels: Labels | undefined): void {
    for (const key in labels) {
      if (this.#keysByValue.has(key)) this.#shelves[action](key, labels[key], item);
      if (this.#keysAlone.has(key)) this.#shelves[action](key, undefined, item);
    }
  }

  #count(demand: Demand): number {
    const { key, values } = demand;
    const shelved = values ? this.#keysByValue : this.#keysAlone;
    if (!shelved.has(key)) {
      shelved.add(key);
      for (const [item, labels] of this.#labels) {
        const value = own(labels, key);
        if (value !== undefined) this.#shelves.add(key, values && value, item);
      }
    }
    return this.#shelves.count(demand);
  }
}

/**
 * Things that have a selector. Each is filed under the requirement that the fewest others are filed under,
 * so a label that all of them ask for holds no more of them than a telling one does.
 */
export class SelectorIndex<T> {
  readonly #filedUnder = new Map<T, Demand>();
  /** Those that insist on no label. */
  readonly #undemanding = new Set<T>();
  readonly #shelves = new Shelves<T>();

  get size(): number {
    return this.#filedUnder.size + this.#undemanding.size;
  }

  /** Replaces the item's selector. A missing one matches nothing, so it takes the item out. */
  set(item: T, selector: LabelSelector | undefined): void {
    this.delete(item);
    if (selector === undefined) return;
    const demand = cheapest(demandsOf(selector), (each) => this.#shelves.count(each), Infinity);
    if (demand === undefined) return void this.#undemanding.add(item);
    this.#filedUnder.set(item, demand);
    for (const value of demand.values ?? ANY_VALUE) this.#shelves.add(demand.key, value, item);
  }

  delete(item: T): void {
    const demand = this.#filedUnder.get(item);
    if (demand === undefined) return void this.#undemanding.delete(item);
    this.#filedUnder.delete(item);
    for (const value of demand.values ?? ANY_VALUE) this.#shelves.delete(demand.key, value, item);
  }

  candidatesFor(labels: Labels | undefined): T[] {
    const found = [...this.#undemanding];
    for (const key in labels) {
      for (const item of this.#shelves.at(key, labels[key])) found.push(item);
      for (const item of this.#shelves.at(key, undefined)) found.push(item);
    }
    return found;
  }
}

/** Changes the index of one namespace. It is made on first use and goes once it is empty. */
export function changeIndex<K, I extends { size: number }>(
  indexes: Map<K, I>,
  namespace: K,
  Index: new () => I,
  change: (index: I) => void,
): void {
  const index = entry(indexes, namespace, () => new Index());
  change(index);
  if (index.size === 0) indexes.delete(namespace);
}
