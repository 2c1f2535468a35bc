import { deepFreeze } from "../../base/records.ts";
import { assertEquals, assertThrows } from "../../dev_deps.ts";
import { ApiError } from "../errors.ts";
import { jsonPatch } from "./json_patch.ts";
import { mergePatch, strategicPatch } from "./merge.ts";
import { threeWayPatch } from "./three_way.ts";

const pod = (spec: object) => deepFreeze({ apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec });

Deno.test("a merge patch merges mappings, replaces lists and deletes on null", () => {
  assertEquals(mergePatch({ a: { b: 1, c: 2 }, d: [1] }, { a: { b: null }, d: [2] }), {
    a: { c: 2 },
    d: [2],
  });
  assertEquals(Object.keys(mergePatch({}, JSON.parse('{"__proto__":{"a":1}}')) as object), ["__proto__"]);
});

Deno.test("a strategic patch merges containers by name, new ones first, but replaces tolerations", () => {
  const old = pod({ containers: [{ name: "a", image: "x" }, { name: "b" }], tolerations: [{ key: "a" }] });
  const spec = { containers: [{ name: "z" }, { name: "b", $patch: "delete" }], tolerations: [{ key: "b" }] };
  assertEquals(strategicPatch(old, { spec }).spec, {
    containers: [{ name: "z" }, { name: "a", image: "x" }],
    tolerations: [{ key: "b" }],
  });
  assertThrows(() => strategicPatch(old, { spec: { containers: [{}] } }), ApiError, "merge key: name");
});

Deno.test("a three-way patch keeps what others added, and drops a volume's old source", () => {
  const last = pod({ containers: [{ name: "a" }, { name: "b" }], volumes: [{ name: "v" }] });
  const live = pod({
    containers: [{ name: "a" }, { name: "b" }, { name: "injected" }],
    volumes: [{ name: "v", emptyDir: {} }],
  });
  const wanted = pod({ containers: [{ name: "a" }], volumes: [{ name: "v", hostPath: { path: "/" } }] });
  assertEquals(strategicPatch(live, threeWayPatch(last, wanted, live)).spec, {
    containers: [{ name: "a" }, { name: "injected" }],
    volumes: [{ name: "v", hostPath: { path: "/" } }],
  });
  assertEquals(threeWayPatch(wanted, wanted, wanted), {});
});

Deno.test("a JSON patch follows its steps in order", () => {
  const steps = [
    { op: "add", path: "/list/-", value: 3 },
    { op: "remove", path: "/list/0" },
    { op: "move", from: "/a~1b", path: "/c" },
    { op: "test", path: "/c", value: 1 },
  ];
  assertEquals(jsonPatch(deepFreeze({ list: [1, 2], "a/b": 1 }), steps), { list: [2, 3], c: 1 });
});

Deno.test("a JSON patch cannot reach a prototype or fill the memory", () => {
  assertThrows(() => jsonPatch({}, [{ op: "add", path: "/__proto__/a", value: 1 }]), ApiError);
  const doubling = Array.from({ length: 60 }, (_, step) => ({ op: "copy", from: "", path: `/${step}` }));
  assertThrows(() => jsonPatch({ text: "x".repeat(100_000) }, doubling), ApiError);
});
