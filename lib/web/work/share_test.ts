import { hashText } from "../../base/hash.ts";
import { assert, assertEquals } from "../../dev_deps.ts";
import { readState } from "./format.ts";
import { isSameState, type State } from "./model.ts";
import link from "./samples/link-1.txt" with { type: "text" };
import work from "./samples/work-1.json" with { type: "text" };
import { fragmentOf, stateIn } from "./share.ts";
import { FRESH, lastOutput, typed } from "./testing.ts";

Deno.test("a link of version 1 still opens and runs", async () => {
  assertEquals(lastOutput({ ...FRESH, ...await stateIn(link.trim()) as State }), "pod/shared\n");
});

Deno.test("a link carries any text", async () => {
  const state = { ...typed(FRESH, "echo é 😀"), edits: { manifests: "\ufeffa: 'b'\r\n\0" } };
  assert(isSameState(await stateIn((await fragmentOf(state))!) as State, state));
});

Deno.test("a link that is cut short or newer is refused, and none can bring a verdict", async () => {
  for (const length of [7, 8, 60, link.length - 9]) {
    assertEquals(await stateIn(link.slice(0, length)), "damaged");
  }
  assertEquals(readState('{"version":2}'), "newer");
  assert((readState(work) as State).log.every((entry) => !("outcome" in entry)));
});

Deno.test("too much makes no link", async () => {
  const noise = Array.from({ length: 8000 }, (_, index) => hashText(String(index))).join();
  for (const manifests of [noise, "a".repeat(2_000_000)]) {
    assertEquals(await fragmentOf({ edits: { manifests }, log: [] }), undefined);
  }
});
