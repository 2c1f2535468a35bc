/** Notices within a second that a change has outdated a fault, which `deno task mutants` takes minutes to. */
import { assert, assertEquals, assertStringIncludes } from "../lib/dev_deps.ts";
import { loadFaults, whyStale } from "../tools/mutants/fault.ts";
import { ROOT } from "./process.ts";

const faults = [...(await loadFaults()).values()].flat();

Deno.test("every fault still applies", () => {
  assert(faults.length >= 40, `There are only ${faults.length} faults`);
  const stale = faults.filter((fault) => whyStale(fault, ROOT));
  assertEquals(stale.map((fault) => `${fault.name}: ${whyStale(fault, ROOT)}`), []);
});

Deno.test("a fault is stale if its text or its file is gone, or its text is ambiguous", () => {
  const why = (change: object): string => whyStale({ ...faults[0], ...change }, ROOT) ?? "";
  assertStringIncludes(why({ from: "no rule has this text" }), "occurs 0 times");
  assertStringIncludes(why({ from: "\n" }), "times in");
  assertStringIncludes(why({ file: "lib/gone.ts" }), "lib/gone.ts does not exist");
});
