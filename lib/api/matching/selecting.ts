/** The objects of one kind, such as Services or budgets, found by the labels that they select. */
import { entry, equal } from "../../base/records.ts";
import { keyOf } from "../metadata.ts";
import type { Change, KubeObject, Labels, LabelSelector, ObjectOf, Objects } from "../types.ts";
import { changeIndex, SelectorIndex } from "./label_index.ts";
import { matchesSelector } from "./selectors.ts";

interface Entry {
  name: string;
  /** Its place in the order of creation. */
  arrival: number;
  selector?: LabelSelector;
}

export class Selecting<K extends string> {
  readonly #kind: K;
  readonly #selectorOf: (object: ObjectOf<K>) => LabelSelector | undefined;
  readonly #indexes = new Map<string | undefined, SelectorIndex<Entry>>();
  readonly #entries = new Map<string, Entry>();
  #arrivals = 0;
  /** Replicas share their labels, and are asked about one after another. */
  #last?: { namespace?: string; labels?: Labels; names: string[] };

  constructor(objects: Objects, kind: K, selectorOf: (object: ObjectOf<K>) => LabelSelector | undefined) {
    this.#kind = kind;
    this.#selectorOf = selectorOf;
    for (const after of objects.list<string>(kind)) this.apply({ kind, after });
  }

  apply({ kind, before, after }: Change): void {
    if (kind !== this.#kind) return;
    const selectorOf = (object?: KubeObject) => object && this.#selectorOf(object as ObjectOf<K>);
    const selector = selectorOf(after);
    if (before && after && equal(selectorOf(before), selector)) return;
    this.#last = undefined;
    const object = (after ?? before)!;
    const { namespace, name } = object.metadata;
    const filed = entry(
      this.#entries,
      keyOf(object),
      (): Entry => ({ name, arrival: this.#arrivals++, selector }),
    );
    filed.selector = selector;
    changeIndex(this.#indexes, namespace, SelectorIndex<Entry>, (index) => index.set(filed, selector));
    if (!after) this.#entries.delete(keyOf(object));
  }

  /** Those in the namespace that select the labels, in the order in which `objects` lists them. */
  find(objects: Objects, namespace: string | undefined, labels: Labels | undefined): ObjectOf<K>[] {
    let last = this.#last;
    if (!last || last.labels !== labels || last.namespace !== namespace) {
      const candidates = this.#indexes.get(namespace)?.candidatesFor(labels) ?? [];
      const names = candidates.filter(({ selector }) => matchesSelector(selector, labels))
        .sort((a, b) => a.arrival - b.arrival).map(({ name }) => name);
      last = this.#last = { namespace, labels, names };
    }
    return last.names.map((name) => objects.get(this.#kind, namespace, name)).filter((object) =>
      object !== undefined
    );
  }
}

/** A Service without a selector selects nothing. */
export function serviceSelector({ spec }: ObjectOf<"Service">): LabelSelector | undefined {
  return spec?.selector && { matchLabels: spec.selector };
}
