import { assertEquals } from "../../dev_deps.ts";
import { oid, tagged, text, time, unsigned } from "./der.ts";

Deno.test("a DER integer is as short as it can be, and never negative", () => {
  assertEquals(unsigned([0, 0, 0x7f]), [2, 1, 0x7f]);
  assertEquals(unsigned([0, 0, 0x80]), [2, 2, 0, 0x80]);
  assertEquals(unsigned([0xff, 0]), [2, 3, 0, 0xff, 0]);
  assertEquals(unsigned([0, 0]), [2, 1, 0]);
});

Deno.test("DER lengths, identifiers and times have their long forms", () => {
  const head = (length: number) => tagged(4, new Array(length).fill(0)).slice(0, -length);
  assertEquals([127, 128, 256].map(head), [[4, 127], [4, 0x81, 128], [4, 0x82, 1, 0]]);
  assertEquals(oid("1.2.840.10045.4.3.2"), [6, 8, 0x2a, 0x86, 0x48, 0xce, 0x3d, 4, 3, 2]);
  assertEquals(time(new Date("2049-12-31T23:59:59Z")), [0x17, 13, ...text("491231235959Z")]);
  assertEquals(time(new Date("2050-01-01T00:00:00Z")), [0x18, 15, ...text("20500101000000Z")]);
});
