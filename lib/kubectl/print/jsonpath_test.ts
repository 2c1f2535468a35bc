import { assertEquals, assertThrows } from "../../dev_deps.ts";
import { formatValues, runTemplate } from "./jsonpath.ts";
import { JsonPathError, parseTemplate } from "./jsonpath_syntax.ts";

const DATA = {
  items: [{ name: "a", n: 1, labels: { "x.io/y": "<" } }, { name: "b", n: 2 }, { name: "c", n: 3 }],
};

function print(template: string, strict = false): string {
  return runTemplate(parseTemplate(template), DATA, strict).map(formatValues).join("");
}

Deno.test("JSONPath selects, filters and ranges", () => {
  for (
    const [template, expected] of [
      ["names: {.items[*].name}", "names: a b c"],
      ["{.items[-1].name}{.items[0:3:2].n}{.items[2,0].name}", "c1 3c a"],
      [`{range .items[1:]}{.name}{"}\\t"}{@.n}{'\\n'}{end}.`, "b}\t2\nc}\t3\n."],
      ['{.items[?(@.n>=2)].name}|{.items[?(@.name=="a")].n}|{.items[?(@.labels)].n}', "b c|1|1"],
      ["{..name}", "a b c"],
      ["{.items[0]['name','n']} {.items[1].*}", "a 1 2 b"],
      ["{.items[0].labels.x\\.io/y} {.items[0].labels}", '< {"x.io/y":"\\u003c"}'],
      ["{.missing.constructor}{.constructor}", ""],
    ]
  ) assertEquals(print(template), expected, template);
});

Deno.test("a wrong template gives a typed error", () => {
  for (
    const [template, message] of [
      ["{.a", "unclosed action"],
      ["{.items[x]}", "invalid array index x"],
      ["{end}", "nothing to end"],
      ["{.items[3]}", "array index out of bounds: index 3, length 3"],
      ["{.items[::0]}", "step must be > 0"],
      ['{.items[?(@.n=="1")]}', "incompatible types for comparison"],
      ["{range .a}".repeat(30), "nest deeper"],
      [`{${"[?(".repeat(30)}${")]".repeat(30)}}`, "nest deeper"],
    ]
  ) assertThrows(() => print(template), JsonPathError, message);
  assertThrows(() => print("{.missing}", true), JsonPathError, "missing is not found");
});
