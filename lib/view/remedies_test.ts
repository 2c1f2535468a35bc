import { assertEquals } from "../dev_deps.ts";
import { adviceParagraphs } from "./remedies.ts";

Deno.test("workloads whose remedies went untried share one paragraph", () => {
  const untried = { namespace: "default", missing: 1, remedies: [], triedAll: false };
  assertEquals(adviceParagraphs([{ ...untried, object: "Pod/a" }, { ...untried, object: "Pod/b" }]), [
    ["Not every remedy for pod/a and pod/b was tried: that would take too long here."],
  ]);
});
