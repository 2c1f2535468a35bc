import { assertEquals } from "../dev_deps.ts";
import { escapeMarkup } from "./markup.ts";

Deno.test("markup stays text, in an element and in an attribute", () => {
  assertEquals(escapeMarkup(`<a b="c" d='&amp;'>`), "&lt;a b=&quot;c&quot; d=&#39;&amp;amp;&#39;&gt;");
});

Deno.test("what XML cannot hold is spelt out or replaced, and other characters are kept", () => {
  assertEquals(escapeMarkup("\0\x1b\ud800\uffff é😀\n"), "\\u0000\\u001b\ufffd\ufffd é😀&#10;");
});
