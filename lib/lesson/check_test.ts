import { InputError } from "../base/errors.ts";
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

Deno.test("blanks at the ends of lines change nothing", () => {
  const lesson = "```console\n$ cat <<E\nx\nE\nx\n$ echo a \\\n  b\na b\n```\n".replaceAll("\n", "  \n");
  assertEquals(check(lesson).stale, []);
  assertEquals(check(lesson.replace("a b", "a c")).stale.length, 1);
});

Deno.test("an excerpt must equal its source", () => {
  assertEquals(check("```ts\n// lib/a.ts\na\nb\n```").broken, []);
  assertEquals(check("```ts\n// lib/a.ts\na\nc\n```").broken.length, 1);
});

Deno.test("a misspelt directive is an error", () => {
  assertThrows(() => check("\n<!-- expects: x -->"), InputError, "l.md:2: Cannot read the directive");
});

const picture = (command: string): string => `![What to see](pictures/a.svg)\n<!-- picture: ${command} -->\n`;
const fence = (text: string): string => `\`\`\`console\n${text}\n\`\`\`\n`;

Deno.test("a picture shows the cluster at its own line, and leaves $? alone", () => {
  const { drawn, stale } = check(
    fence("$ kubectl run early --image=nginx > /dev/null; false") + picture("podlab map") +
      fence("$ echo $?\n1\n$ kubectl run late --image=nginx > /dev/null"),
  );
  assertEquals(stale, []);
  assertEquals(drawn.get("pictures/a.svg")!.match(/data-pod="default\/\w+/g), ['data-pod="default/early']);
});

Deno.test("a picture that cannot be read or drawn is an error at its line", () => {
  for (
    const [text, message] of [
      ["<!-- picture: podlab map -->", "picture: must follow a line like"],
      [picture("podlab map").replace("pictures/", "pictures/../"), "picture: must follow a line like"],
      [picture("kubectl get pods"), "picture: takes podlab map or podlab plot"],
      [picture("podlab plot hpa/none"), "cannot draw this picture"],
    ]
  ) assertThrows(() => check(`\n${text}`), InputError, `l.md:2: ${message}`);
});
