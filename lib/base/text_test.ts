import { assertEquals } from "../dev_deps.ts";
import { closest, compareText, escapeControls, plural, withCommas } from "./text.ts";

Deno.test("text sorts by code unit, whatever the locale", () => {
  assertEquals(["b", "a2", "B", "a10"].sort(compareText), ["B", "a10", "a2", "b"]);
});

Deno.test("only one of a thing is singular", () => {
  assertEquals([0, 1, 2].map((count) => plural(count, "pod")), ["0 pods", "1 pod", "2 pods"]);
});

Deno.test("control characters are escaped, but not newline and tab", () => {
  assertEquals(escapeControls("\u001b[2J\r\n\t"), "\\u001b[2J\\u000d\n\t");
});

Deno.test("a near miss finds its word, and a far one none", () => {
  const found = ["limtis", "Request", "ports"].map((word) => closest(word, ["limits", "requests"]));
  assertEquals(found, ["limits", "requests", undefined]);
});

Deno.test("a count has a comma before each three digits", () => {
  assertEquals([0, 999, 1000, 150_000, 12_345_678].map(withCommas), [
    "0",
    "999",
    "1,000",
    "150,000",
    "12,345,678",
  ]);
});
