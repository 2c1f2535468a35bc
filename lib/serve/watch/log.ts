/** The recent writes to one kind. Watchers are places in it, so a write is held once however many wait for it. */
import type { KubeObject } from "../../api/types.ts";
import { MEBIBYTE } from "../../base/numbers.ts";
import { entry } from "../../base/records.ts";

export interface Write {
  version: number;
  /** On the cluster's clock. */
  time: number;
  before?: KubeObject;
  after?: KubeObject;
  /** The size of all the log's writes before this one. */
  offset: number;
}

export interface Reader {
  /** It has had every write up to this one. */
  version: number;
  /** There may be more to read. */
  wake(): void;
  /** The log no longer waits for it. */
  drop(): void;
}

/** Sizes are estimates, in bytes. */
export const LIMITS = {
  /** Writes are kept for this long, as etcd keeps them... */
  seconds: 300,
  /** ...but no more than this much of them... */
  most: 64 * MEBIBYTE,
  /** ...and no less than this. */
  least: 2 * MEBIBYTE,
  /** How far behind a reader may be and still be waited for. */
  backlog: 512 * MEBIBYTE,
};

export class Log {
  readonly readers = new Set<Reader>();
  /** Every write after this version is here. */
  floor: number;
  /** The places before `#start` are emptied, and are cut off in batches. */
  #writes: (Write | undefined)[] = [];
  #start = 0;
  #end = 0;
  /** What has been serialised of the writes that some reader has yet to pass. */
  #lines = new Map<Write, Map<string, Uint8Array>>();
  #passed = 0;

  constructor(floor: number) {
    this.floor = floor;
  }

  append(write: Omit<Write, "offset">, size: number): void {
    const { version, time, before, after } = write;
    this.#writes.push({ version, time, before, after, offset: this.#end });
    this.#end += size;
    if (this.#end - this.#writes[this.#start]!.offset > LIMITS.backlog) this.trim(time);
  }

  /** The writes that followed `version`, oldest first. */
  *since(version: number): Generator<Write> {
    for (let i = this.#indexAfter(version); i < this.#writes.length; i++) yield this.#writes[i]!;
  }

  sizeSince(version: number): number {
    return this.#end - (this.#writes[this.#indexAfter(version)]?.offset ?? this.#end);
  }

  #indexAfter(version: number): number {
    let [low, high] = [this.#start, this.#writes.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#writes[middle]!.version > version) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  /** Forgets what is past the limits, unless a reader has yet to read it. */
  trim(now: number): void {
    for (const reader of this.readers) if (this.sizeSince(reader.version) > LIMITS.backlog) reader.drop();
    const slowest = this.#slowest();
    for (let write; (write = this.#writes[this.#start]) && write.version <= slowest;) {
      const held = this.#end - write.offset;
      if (held <= (now - write.time > LIMITS.seconds ? LIMITS.least : LIMITS.most)) break;
      this.floor = write.version;
      this.#writes[this.#start++] = undefined;
    }
    if (this.#start > this.#writes.length / 2) {
      this.#writes = this.#writes.slice(this.#start);
      this.#start = 0;
    }
  }

  /** What `serialise` gives, which is called once for all the readers that ask for the same `form`. */
  line(write: Write, form: string, serialise: () => Uint8Array): Uint8Array {
    if (this.readers.size < 2) return serialise();
    return entry(entry(this.#lines, write, () => new Map()), form, serialise);
  }

  /** Frees the lines that every reader has passed. */
  release(): void {
    const slowest = this.#slowest();
    if (slowest === this.#passed) return;
    this.#passed = slowest;
    for (const write of this.#lines.keys()) {
      if (write.version > slowest) return;
      this.#lines.delete(write);
    }
  }

  #slowest(): number {
    let slowest = Infinity;
    for (const { version } of this.readers) slowest = Math.min(slowest, version);
    return slowest;
  }
}
