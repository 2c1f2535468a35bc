/** What a real API server never sends. e2e/clients/protobuf_e2e.ts compares every field with one. */
import { InputError } from "../../base/errors.ts";
import { assertEquals, assertThrows, fc } from "../../dev_deps.ts";
import { decodeProtobuf } from "./decode.ts";
import { encode, envelope, type Wire } from "./testing.ts";

const decoded = (apiVersion: string, kind: string, message: Wire): Record<string, unknown> =>
  decodeProtobuf(envelope(apiVersion, kind, message));

function assertRefused(body: Uint8Array, words: string): void {
  assertThrows(() => decodeProtobuf(body), InputError, words);
}

Deno.test("a pointer to zero stays, and any other zero goes", () => {
  const { metadata, spec } = decoded("apps/v1", "Deployment", [[1, [[1, "web"], [2, ""], [8, []]]], [2, [
    [1, 0],
    [5, 0],
    [7, 0],
  ]]]);
  assertEquals([metadata, spec], [{ name: "web" }, { replicas: 0 }]);
});

Deno.test("unknown fields are skipped, repeated messages merged, and packed lists read", () => {
  const { metadata, spec } = decoded("v1", "Pod", [
    [1, [[1, "old"], [3, "shop"]]],
    [99, "newer"],
    [1, [[1, "new"]]],
    [2, [[14, [[4, Uint8Array.of(1, 2)], [4, 3]]]]],
  ]);
  assertEquals(metadata, { name: "new", namespace: "shop" });
  assertEquals(spec, { securityContext: { supplementalGroups: [1, 2, 3] } });
});

Deno.test("a map keeps any key and any text", () => {
  const { data } = decoded("v1", "ConfigMap", [[2, [[1, "__proto__"], [2, "\uFEFFé"]]], [2, [[1, "empty"]]]]);
  assertEquals(Object.entries(data as object), [["__proto__", "\uFEFFé"], ["empty", ""]]);
});

Deno.test("DeleteOptions may come in any group", () => {
  assertEquals(decoded("example.test/v1", "DeleteOptions", [[1, 0]]).gracePeriodSeconds, 0);
});

Deno.test("bytes that are no message of their kind are refused", () => {
  assertRefused(new TextEncoder().encode("{}"), "expected prefix");
  assertRefused(envelope("v1", "constructor", []), `no kind "constructor"`);
  assertRefused(envelope("v1", "Pod", [[1, 7]]), "wrong wireType = 0 for field metadata");
  assertRefused(envelope("v1", "Pod", [[1, [[1, "web"]]]]).slice(0, -1), "premature EOF");
  assertRefused(envelope("v1", "Pod", [[1, [[8, [[1, 2 ** 52]]]]]]), "Invalid time");
  assertRefused(envelope("apps/v1", "ControllerRevision", [[2, [[1, "{"]]]]), "JSON");
});

Deno.test("a schema nested without end is refused", () => {
  let schema = encode([]);
  for (let depth = 0; depth < 500; depth++) schema = encode([[28, schema]]);
  const definition: Wire = [[2, [[7, [[4, [[1, schema]]]]]]]];
  assertRefused(envelope("apiextensions.k8s.io/v1", "CustomResourceDefinition", definition), "nested");
});

Deno.test("any bytes give an object or a refusal", () => {
  fc.assert(fc.property(fc.uint8Array(), (bytes) => {
    try {
      return decodeProtobuf(envelope("v1", "Pod", [[2, bytes]])).kind === "Pod";
    } catch (error) {
      return error instanceof InputError;
    }
  }));
});
