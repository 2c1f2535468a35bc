/** Maps that forks share until one of them writes. */

/** Named maps whose values are never changed in place. A fork copies a map on its first write to it. */
export class Tables<V> {
  #tables = new Map<string, Map<string, V>>();
  /** Those that no fork shares. */
  #private = new Map<string, Map<string, V>>();

  read(name: string): ReadonlyMap<string, V> | undefined {
    return this.#tables.get(name);
  }

  write(name: string): Map<string, V> {
    let table = this.#private.get(name);
    if (table === undefined) {
      table = new Map(this.#tables.get(name));
      this.#tables.set(name, table);
      this.#private.set(name, table);
    }
    return table;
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
