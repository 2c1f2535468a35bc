/** What etcd is to a real cluster: every object, and the history of writes. Nothing here is checked. */
import { keyOf } from "../api/metadata.ts";
import type { Change, KubeObject, ObjectOf, Objects } from "../api/types.ts";
import { Tables } from "../base/forkable.ts";

/**
 * One write, linked to the one before. It also names the moment just after it. V8 would learn to make a
 * literal in its old generation, where a forgotten write keeps its objects alive, so this is a class.
 */
export class Revision implements Change {
  constructor(
    readonly number: number,
    readonly time: number,
    readonly kind: string = "",
    readonly before?: KubeObject,
    readonly after?: KubeObject,
    readonly previous?: Revision,
  ) {}
}

/** Stored objects are never changed in place, so readers and forks can share them. */
export class Store implements Objects {
  /** By kind, then namespace, then name. */
  #kinds = new Map<string, Tables<KubeObject>>();
  #head = new Revision(0, 0);
  #size = 0;

  /** The latest write. */
  get head(): Revision {
    return this.#head;
  }

  get size(): number {
    return this.#size;
  }

  get<K extends string>(kind: K, namespace: string | undefined, name: string): ObjectOf<K> | undefined {
    return this.#kinds.get(kind)?.read(namespace ?? "")?.get(name) as ObjectOf<K> | undefined;
  }

  list<K extends string>(kind: K, namespace?: string): ObjectOf<K>[] {
    const tables = this.#kinds.get(kind);
    if (namespace !== undefined) return [...tables?.read(namespace)?.values() ?? []] as ObjectOf<K>[];
    const objects: KubeObject[] = [];
    for (const table of tables?.all() ?? []) table.forEach((object) => objects.push(object));
    return objects as ObjectOf<K>[];
  }

  hasAny(kind: string, namespace: string | undefined): boolean {
    return Boolean(this.#kinds.get(kind)?.read(namespace ?? "")?.size);
  }

  /** The objects of every kind in one namespace. */
  contentsOf(namespace: string): KubeObject[] {
    return this.kinds().flatMap((kind) => this.list(kind, namespace));
  }

  /** The id of every kind that has been stored. */
  kinds(): string[] {
    return [...this.#kinds.keys()];
  }

  write(kind: string, before: KubeObject | undefined, after: KubeObject | undefined, time: number): Revision {
    this.#replace(kind, before, after);
    return this.#head = new Revision(this.#head.number + 1, time, kind, before, after, this.#head);
  }

  #replace(kind: string, before: KubeObject | undefined, after: KubeObject | undefined): void {
    const { namespace = "", name } = (after ?? before)!.metadata;
    let tables = this.#kinds.get(kind);
    if (tables === undefined) this.#kinds.set(kind, tables = new Tables());
    const table = tables.write(namespace);
    if (after) table.set(name, after);
    else table.delete(name);
    this.#size += (after ? 1 : 0) - (before ? 1 : 0);
  }

  /** The writes that followed `revision`, oldest first: all, or those to one kind. */
  since(revision: Revision, kind?: string): Revision[] {
    const writes: Revision[] = [];
    for (let write = this.#head; write.number > revision.number; write = write.previous!) {
      if (kind === undefined || write.kind === kind) writes.push(write);
    }
    return writes.reverse();
  }

  /** Unlinks the writes so far: `since` and `at` then reach back only to this moment. */
  forgetPast(): void {
    this.#head = new Revision(this.#head.number, this.#head.time);
  }

  /** Uses up a version with no write. Like `forgetPast`, it unlinks the writes so far. */
  skipVersion(): void {
    this.#head = new Revision(this.#head.number + 1, this.#head.time);
  }

  /**
   * Keeps the writes that `isKept` picks, each with the objects as they were just before it. Between two of
   * them, the writes to one object become one. What came before the first is forgotten.
   */
  condense(isKept: (write: Revision) => boolean): void {
    const newestFirst: (Change & Pick<Revision, "number" | "time">)[] = [];
    const merged = new Map<string, typeof newestFirst[number]>();
    for (let write = this.#head; write.previous; write = write.previous) {
      const { number, time, kind, before, after } = write;
      if (isKept(write)) {
        for (const each of merged.values()) if (each.before || each.after) newestFirst.push(each);
        merged.clear();
        newestFirst.push(write);
      } else {
        const key = `${kind} ${keyOf((before ?? after)!)}`;
        merged.set(key, { number, time, kind, after, ...merged.get(key), before });
      }
    }
    const { number, time } = this.#head;
    let head = new Revision((newestFirst.at(-1)?.number ?? number + 1) - 1, time);
    for (const each of newestFirst.reverse()) {
      // The newest takes the head's number, which a write that came to nothing may have had.
      const isNewest = each === newestFirst.at(-1);
      head = new Revision(
        isNewest ? number : each.number,
        each.time,
        each.kind,
        each.before,
        each.after,
        head,
      );
    }
    this.#head = head;
  }

  fork(): Store {
    const copy = new Store();
    for (const [kind, tables] of this.#kinds) copy.#kinds.set(kind, tables.fork());
    copy.#head = this.#head;
    copy.#size = this.#size;
    return copy;
  }

  /** The objects as they were just after `revision`. */
  at(revision: Revision): Store {
    const past = this.fork();
    for (const { kind, before, after } of this.since(revision).reverse()) past.#replace(kind, after, before);
    past.#head = revision;
    return past;
  }
}
