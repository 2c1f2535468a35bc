import type { Answer } from "../../advice/what_if/question.ts";
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { budget, deployment } from "../../manifest/test_manifests.ts";
import { type Outcome, testShell } from "../testing.ts";

const files = {
  "web.json": JSON.stringify(deployment("web", 3, "500m")),
  "budget.json": JSON.stringify(budget("web", 3)),
};

function check(words: string): Outcome {
  return testShell({ nodes: "none", files }).run(`podlab check web.json --nodes 3x2cpu/4Gi ${words}`);
}

Deno.test("each what-if flag starts from the same cluster", () => {
  const { out, code } = check("--drain node-1 --drain node-2,node-3 -o json");
  const answers: (Answer & { flag: string })[] = JSON.parse(out).whatIf;
  assertEquals(answers.map(({ flag, workloads }) => [flag, workloads[0].left.map(({ node }) => node)]), [
    ["--drain node-1", ["node-1"]],
    ["--drain node-2,node-3", ["node-2", "node-3"]],
  ]);
  assertEquals(code, 0);
});

Deno.test("a blocked drain exits 1, and is among the findings", () => {
  const { out, code } = check("budget.json --drain node-1 -o json");
  assertStringIncludes(JSON.parse(out).findings.at(-1).message, "with --drain node-1, 1 pod cannot leave");
  assertEquals(code, 1);
});

Deno.test("a what-if about no node exits 2, and prints no report", () => {
  for (const words of ["--drain node-9", "--fail disk=ssd", "--fail 'a in ('", "--zones 0"]) {
    const { out, code } = check(words);
    assertEquals([out, code], ["", 2], words);
  }
});
