/** Inputs that once crashed or hung Podlab. The fuzzers seldom draw anything this large, so each is kept here. */
import { strategicPatch } from "../../lib/api/patch/merge.ts";
import { assertEquals, assertStringIncludes } from "../../lib/dev_deps.ts";
import { apiOf, MAPS, named } from "../../lib/serve/verbs/testing.ts";
import { testShell } from "../../lib/shell/testing.ts";

const NO_TEXT = { toString: 1 };

Deno.test("a JSON patch cannot nest a value without end by copying it into itself", async () => {
  const api = apiOf();
  await api.send(`POST ${MAPS}`, named("a"));
  const copies = Array.from(
    { length: 15 },
    (_, i) => ({ op: "copy", from: "/a", path: "/a".repeat(2 ** i + 1) }),
  );
  const steps = [{ op: "add", path: "/a", value: {} }, ...copies];
  assertEquals((await api.send(`PATCH ${MAPS}/a`, steps, "application/json-patch+json")).code, 422);
});

Deno.test("a resourceVersion that is a mapping is the request's fault", async () => {
  assertEquals((await apiOf().send(`POST ${MAPS}`, named("a", { resourceVersion: NO_TEXT }))).code, 400);
});

Deno.test("a strategic patch merges a long list", () => {
  const finalizers = Array.from({ length: 10_000 }, (_, i) => `example.com/${i}`);
  const patch = { metadata: { finalizers } };
  assertEquals(strategicPatch({ apiVersion: "v1", kind: "ConfigMap" }, patch).metadata, patch.metadata);
});

Deno.test("--overrides that nest too deep are refused", () => {
  const deep = `${'{"a":'.repeat(20_000)}1${"}".repeat(20_000)}`;
  const { err } = testShell({ nodes: "none" }).run(`kubectl run a --image=a --overrides='${deep}'`);
  assertStringIncludes(err, "--overrides is nested more than 200 deep");
});

Deno.test("a pattern with many stars ends, whether or not it matches", () => {
  const [value, stars] = ["a".repeat(60), "*a".repeat(30)];
  const script =
    `x=${value}; y=a1b2b3; echo \${x%${stars}*b} \${x#${stars}} \${y#*1*2} \${y%%1*b*3} \${y##*[0-9]*b}`;
  assertEquals(testShell({ nodes: "none" }).run(script).text, `${value} ${"a".repeat(30)} b3 a 3\n`);
});

Deno.test("a rule that has a mapping where text belongs is refused at that field", () => {
  const cache = JSON.stringify({ apiVersion: "example.com/v1", kind: "Cache", metadata: { name: "a" } });
  for (
    const [fields, message] of [
      [{ for: NO_TEXT }, "for: must be a kind"],
      [{ assumes: [{ "taken to run": "one pod" }] }, "assumes: must be a list of sentences"],
      [{ makes: [{ kind: NO_TEXT }] }, "kind: must be one of"],
      [{ makes: [{ $each: 1, $as: NO_TEXT }] }, "$as: must be a name"],
      [{ makes: [{ kind: "Deployment", metadata: { name: NO_TEXT } }] }, "cannot unmarshal object"],
    ] as const
  ) {
    const rule = {
      apiVersion: "podlab/v1",
      kind: "OperatorRule",
      for: "Cache.example.com",
      makes: [],
      ...fields,
    };
    const shell = testShell({ nodes: "none", files: { cache, rule: JSON.stringify(rule) } });
    assertStringIncludes(shell.run("podlab check cache --nodes none --rules rule").text, message);
  }
});
