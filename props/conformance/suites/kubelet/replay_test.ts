/** Holds Podlab to what real nodes printed. Needs no program or permission. */
import { assert } from "../../../../lib/dev_deps.ts";
import { kubeletJudge } from "./compare.ts";
import { RECORDED } from "./recorded.ts";

for (const { item, answer } of RECORDED) {
  Deno.test(`kubelet/${item.name} prints what it printed on a real node`, () => {
    assert(answer, `It has no recording: run deno task conformance:kubelet --record ${item.name}`);
    const differences = kubeletJudge.compare(item, answer);
    assert(differences.length === 0, `\n${differences.join("\n")}`);
  });
}
