import { assertEquals } from "../dev_deps.ts";
import { formatTable } from "./table.ts";

Deno.test("columns are three apart, and at least six wide", () => {
  assertEquals(
    formatTable([["NAME", "A", "B"], ["longer", "1", "2"]]),
    "NAME     A     B\nlonger   1     2\n",
  );
});

Deno.test("a cell cannot add a line or send the terminal a command", () => {
  assertEquals(formatTable([["a\nb", "\x1b[2J"]]), "a...   \\u001b[2J\n");
});
