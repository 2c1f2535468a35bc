import { assert, assertEquals } from "../../dev_deps.ts";
import { readWork, write } from "./format.ts";
import { edited, type Work } from "./model.ts";
import sample from "./samples/work-1.json" with { type: "text" };
import { keyOf, openStore, type Shelf } from "./storage.ts";
import { FRESH, lastOutput, replayed, typed } from "./testing.ts";

const KEY = keyOf("page");
const saying = (text: string): Work => edited(FRESH, "field", text, "");

function shelfOf(items: Map<string, string>, room = Infinity): () => Shelf {
  return () => ({
    getItem: (key) => items.get(key) ?? null,
    setItem(key, value): void {
      if (value.length > room) throw new DOMException("full", "QuotaExceededError");
      items.set(key, value);
    },
  });
}

Deno.test("work saved in version 1 is read whole, and still runs", () => {
  const work = readWork(sample) as Work;
  assertEquals(JSON.parse(write(work)), JSON.parse(sample));
  assertEquals(lastOutput(work), "mine\n");
});

Deno.test("damaged work is reported, and copied before it is written over", () => {
  for (const text of ["", "null", sample.slice(0, 99), '{"version":1}', sample.replace('"picture"', '"x"')]) {
    const items = new Map([[KEY, text], [`${KEY}:damaged-1`, "older"]]);
    const store = openStore(shelfOf(items), "page");
    assertEquals(store.load(), { trouble: "damaged", unread: text });
    assert(store.save(FRESH).isSaved);
    assertEquals([...items.values()], [write(FRESH), "older", text]);
  }
});

Deno.test("newer work, and damaged work with no room for a copy, are never written over", () => {
  for (const [text, trouble] of [['{"version":2}', "newer"], ["x".repeat(9999), "full"]]) {
    const items = new Map([[KEY, text]]);
    const store = openStore(shelfOf(items, 5000), "page");
    store.load();
    assertEquals(store.save(FRESH), { work: FRESH, trouble, unread: text, isSaved: false } as unknown);
    assertEquals([...items.values()], [text]);
  }
});

Deno.test("short of room, outputs go first, and then the reader is told", () => {
  const store = openStore(shelfOf(new Map(), 1000), "page");
  assert(store.save(replayed(typed(FRESH, "kubectl get nodes -o yaml"))).isSaved);
  assertEquals(store.save(saying("x".repeat(1000))).trouble, "full");
  assertEquals(store.save(FRESH).trouble, undefined);
});

Deno.test("storage that throws is reported", () => {
  const store = openStore(() => {
    throw new DOMException("denied", "SecurityError");
  }, "page");
  assertEquals([store.load().trouble, store.save(FRESH).trouble], ["unavailable", "unavailable"]);
});

Deno.test("a tab that saves after another keeps the other's work, once", () => {
  const shelf = shelfOf(new Map());
  const [one, other] = [openStore(shelf, "page"), openStore(shelf, "page")];
  one.save(saying("one"));
  other.save(other.save(saying("other")).work);
  const { edits, earlier } = openStore(shelf, "page").load().work!;
  assertEquals([edits, ...earlier.map(({ edits }) => edits)], [{ field: "other" }, { field: "one" }]);
  assertEquals([one.hasRival(), other.hasRival()], [true, false]);
});
