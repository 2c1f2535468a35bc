/** Maps that forks share until one of them writes. */

/** Named maps whose values are never changed in place. A fork copies a map on its first write to it. */
export class Tables<V> {
  #tables = new Map<string, Map<string, V>>();
  #private = new Set<string>();

  read(name: string): ReadonlyMap<string, V> | undefined {
    return this.#tables.get(name);
  }

  write(name: string): Map<string, V> {
    if (!this.#private.has(name)) {
      this.#tables.set(name, new Map(this.#tables.get(name)));
      this.#private.add(name);
    }
    return this.#tables.get(name)!;
  }

  all(): Iterable<ReadonlyMap<string, V>> {
    return this.#tables.values();
  }

  fork(): Tables<V> {
    const copy = new Tables<V>();
    copy.#tables = new Map(this.#tables);
    this.#private.clear();
    return copy;
  }
}
