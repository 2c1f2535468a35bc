/** Keeps a page's work in the browser's storage, and never writes over what it has not read. */
import { type Fault, readWork, write } from "./format.ts";
import { merged, withoutOutcomes, type Work } from "./model.ts";

/** As much of `localStorage` as is used. Any call may throw. */
export interface Shelf {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export type Trouble = Fault | "full" | "unavailable";

export interface Loaded {
  work?: Work;
  trouble?: Trouble;
  /** What was stored, if it cannot be read. */
  unread?: string;
}

export interface Saved extends Loaded {
  /** With what another tab has saved meanwhile. */
  work: Work;
  isSaved: boolean;
}

export interface Store {
  load(): Loaded;
  /** Whether another tab has saved since this one did. */
  hasRival(): boolean;
  /** `adapt` fits another tab's work to this page. */
  save(work: Work, adapt?: (theirs: Work) => Work): Saved;
}

export function keyOf(page: string): string {
  return `podlab:${page}`;
}

/** `shelf` is a function because a browser may throw at the very mention of its storage. */
export function openStore(shelf: () => Shelf, page: string): Store {
  const key = keyOf(page);
  /** What this tab last read or wrote. */
  let known: string | null = null;

  /** What has been stored that this tab does not know of. */
  function news(): Loaded {
    try {
      const stored = shelf().getItem(key);
      if (stored === null || stored === known) return {};
      const work = readWork(stored);
      if (work === "damaged" && put(freeKey(), stored) || typeof work !== "string") known = stored;
      return typeof work === "string" ? { trouble: work, unread: stored } : { work };
    } catch {
      return { trouble: "unavailable" };
    }
  }

  function freeKey(): string {
    for (let count = 1;; count++) {
      const candidate = `${key}:damaged-${count}`;
      if ([null, shelf().getItem(key)].includes(shelf().getItem(candidate))) return candidate;
    }
  }

  function put(name: string, text: string): boolean {
    try {
      shelf().setItem(name, text);
      return true;
    } catch {
      return false;
    }
  }

  function keep(work: Work): boolean {
    const text = write(work);
    if (!put(key, text)) return false;
    known = text;
    return true;
  }

  return {
    load: news,
    hasRival: () => ![null, known].includes(shelf().getItem(key)),
    save(mine, adapt = (theirs) => theirs): Saved {
      const { work: theirs, trouble, unread } = news();
      const work = theirs ? merged(mine, adapt(theirs)) : mine;
      if (trouble && unread !== known) {
        return { work, trouble: trouble === "damaged" ? "full" : trouble, unread, isSaved: false };
      }
      // Where room is short, what replay can bring back goes first.
      const isSaved = keep(work) || keep({ ...work, log: withoutOutcomes(work.log), view: undefined });
      return { work, trouble: isSaved ? trouble : "full", unread, isSaved };
    },
  };
}

/** The saved work of any page, for a look only. */
export function peek(shelf: () => Shelf, page: string): Work | undefined {
  try {
    const work = readWork(shelf().getItem(keyOf(page)) ?? "");
    return typeof work === "string" ? undefined : work;
  } catch {
    return undefined;
  }
}
