/** A bare `deno test` cannot list a folder, so it sees only the cases that the index names. */
import { assertEquals } from "../lib/dev_deps.ts";
import { caseNames } from "../props/conformance/suites/kubelet/files.ts";
import { RECORDED } from "../props/conformance/suites/kubelet/recorded.ts";

Deno.test("every case for a real node is replayed", () => {
  const listed = RECORDED.map(({ item }) => item.name).sort();
  assertEquals(listed, caseNames(), "Run deno task conformance:kubelet --index");
});
