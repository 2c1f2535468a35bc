import { InputError } from "../api/errors.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import { checkLesson, type Verdict } from "./check.ts";
import { parseLesson } from "./parse.ts";

const check = (text: string): Verdict =>
  checkLesson(parseLesson(text, "l.md"), new Map([["lib/a.ts", "  a\n  b\n"]]));

Deno.test("rewriting mends outputs, and not expectations", () => {
  const lesson =
    "```csv\n# a.csv\nx\n```\n```console\n$ cat a.csv - <<E\ny\nE\nx\nz\n```\n<!-- expect: z -->\n";
  const { stale, rewritten } = check(lesson);
  assertEquals(stale, ["l.md:10: the output differs (- lesson, + actual)\n  $ cat a.csv - <<E\n- z\n+ y"]);
  assertEquals(check(rewritten), {
    stale: [],
    broken: ["l.md:12: failed expect: z\n    x\n    y"],
    rewritten,
    drawn: new Map(),
  });
});

Deno.test("an excerpt must equal its source", () => {
  assertEquals(check("```ts\n// lib/a.ts\na\nb\n```").broken, []);
  assertEquals(check("```ts\n// lib/a.ts\na\nc\n```").broken.length, 1);
});

Deno.test("a misspelt directive is an error", () => {
  assertThrows(() => check("\n<!-- expects: x -->"), InputError, "l.md:2: Cannot read the directive");
});
