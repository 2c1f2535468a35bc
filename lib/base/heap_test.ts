import { assertEquals } from "../dev_deps.ts";
import { Heap } from "./heap.ts";

Deno.test("a heap gives the highest first", () => {
  const heap = new Heap<number>((a, b) => a > b);
  for (let i = 0; i < 200; i++) heap.push(i * 37 % 200);
  const popped = Array.from({ length: 200 }, () => heap.pop());
  assertEquals(popped, popped.map((_, i) => 199 - i));
});
