import { assert, assertEquals, assertFalse } from "../dev_deps.ts";
import { clone, deepFreeze, equal, mapValues, own, stableJson } from "./records.ts";

Deno.test("__proto__ and constructor are ordinary keys", () => {
  const record = JSON.parse('{"__proto__":{"a":1}}');
  assertEquals(stableJson(clone(record)), '{"__proto__":{"a":1}}');
  assertEquals(Object.entries(mapValues(record, () => 2)), [["__proto__", 2]]);
  assertEquals(own({}, "constructor"), undefined);
  assertFalse(equal({}, record));
});

Deno.test("equality ignores undefined fields and the order of keys, but not of items", () => {
  assert(equal({ a: 1, b: [2], c: undefined }, { b: [2], a: 1 }));
  assertFalse(equal([1, 2], [2, 1]));
  assertFalse(equal({}, []));
  assertEquals(stableJson({ b: [2], c: undefined, a: 1 }), '{"a":1,"b":[2]}');
});

Deno.test("freezing reaches every level, and a clone is free again", () => {
  const frozen = deepFreeze({ a: [{}] });
  assertEquals([frozen, clone(frozen)].map(({ a }) => Object.isFrozen(a[0])), [true, false]);
});
