import { assertEquals, assertMatch, assertStringIncludes } from "../lib/dev_deps.ts";
import { inFolder, podlab } from "./process.ts";

Deno.test("a piped script solves a challenge, and only what it prints is on stdout", () =>
  inFolder({
    "answer.yaml": "{apiVersion: v1, kind: Node, metadata: {name: kube-node2, labels: {disk: ssd}}}",
  }, async (cwd) => {
    const stdin = [
      "podlab solved > verdict.txt; echo $?",
      "cat db.yaml > ./mine.yaml",
      "kubectl apply -f answer.yaml > /dev/null 2>&1",
      "podlab solved | tail -n 1",
    ].join("\n");
    const { code, stdout, stderr } = await podlab(["learn", "reaches", "--challenge"], { cwd, stdin });
    assertEquals([code, stdout], [0, "1\nSolved.\n"]);
    assertStringIncludes(stderr, "db is Running on kube-node2.");
    assertEquals(Array.from(Deno.readDirSync(cwd), ({ name }) => name).sort(), ["answer.yaml", "mine.yaml"]);
  }));

Deno.test("an unsolved challenge exits 1, and podlab solved says where it works", async () => {
  const unsolved = await podlab(["learn", "1", "--challenge"], { stdin: "podlab solved\n" });
  assertEquals(unsolved.code, 1);
  assertMatch(unsolved.stdout, /^not yet /);
  const outside = await podlab(["solved"]);
  assertEquals(outside.code, 2);
  assertStringIncludes(outside.stderr, "podlab learn LESSON --challenge");
});
