import { startingObjects } from "../../../../lib/cluster/bootstrap.ts";
import { assertEquals, assertStringIncludes, assertThrows } from "../../../../lib/dev_deps.ts";
import { formatAnswer, parseAnswer } from "./answer.ts";
import { fingerprint, parseCase } from "./case.ts";
import { kubeletJudge } from "./compare.ts";

/** Compares a script with a recording of those lines, which was made from `recorded`. */
function compare(text: string, lines: string[], recorded = text): string[] {
  const nodes = startingObjects("1x1cpu/2Gi");
  const recording = formatAnswer({ fingerprint: fingerprint(parseCase("a", recorded)), nodes, lines });
  return kubeletJudge.compare(parseCase("a", text), parseAnswer(recording));
}

Deno.test("only lines that begin with = are compared, and a missing one shows once", () => {
  const script = "echo noise; echo = 1; echo = 3";
  assertEquals(compare(script, ["= 1", "= 3"]), []);
  assertEquals(compare(script, ["= 1", "= 2", "= 3"]), [
    "line 2\n  Kubernetes: = 2\n  Podlab:     (no such line)",
  ]);
  assertEquals(compare(script, ["= 3", "= 1"]).length, 2);
});

Deno.test("a recording does not pass if it is empty, or of other commands or nodes", () => {
  assertStringIncludes(compare("true", [])[0], "printed no line");
  assertStringIncludes(compare("true; echo = 1", ["= 1"], "echo = 1")[0], "has changed");
  assertStringIncludes(compare("# node: two\necho = 1", ["= 1"], "echo = 1")[0], "has changed");
  assertEquals(compare("# A new comment.\necho = 1", ["= 1"], "echo = 1"), []);
});

Deno.test("Podlab's nodes get the kubelet settings of the header", () => {
  const script = `# kubelet: evictionHard: {memory.available: 1Gi}
    kubectl run load --image=busybox -- stress --vm 1 --vm-bytes 1100M --vm-hang 0
    sleep 20
    kubectl get nodes -o jsonpath='= {.items[0].spec.taints[0].key}'`;
  assertEquals(compare(script, ["= node.kubernetes.io/memory-pressure"]), []);
});

Deno.test("a header that changes the node gives the case one of its own, and a bad one is refused", () => {
  const { hardware, sharesNode, namespace } = parseCase("a", "# size: 2cpu/3Gi\n");
  assertEquals([hardware.cpus, hardware.memoryMib, sharesNode, namespace], [2, 3072, false, "default"]);
  assertThrows(() => parseCase("a", "# node: big\n"), Error, 'a.sh: "# node: big" is not one of');
  assertThrows(() => parseCase("a", "# size: 2\n"), Error, "is not like 2cpu/3Gi");
});
