import { InputError } from "../../base/errors.ts";
import { assertEquals, assertThrows } from "../../dev_deps.ts";
import { parseSelector } from "./selector_syntax.ts";
import { formatSelector, matchesSelector } from "./selectors.ts";

Deno.test("a selector may use every operator", () => {
  const selector = parseSelector("a==1, b != 2,c in (y, x),d notin (),e,!f,g>3,h=");
  assertEquals(formatSelector(selector), "a=1,b notin (2),c in (x,y),d notin (),e,!f,g>3,h=");
  assertEquals(parseSelector(" "), {});
});

Deno.test("two values for one key must both hold", () => {
  assertEquals(matchesSelector(parseSelector("a=1,a=2"), { a: "2" }), false);
});

Deno.test("a wrong selector is refused in Kubernetes' words", () => {
  for (
    const [text, message] of [
      ["a in (b", "found '', expected: ',' or ')'"],
      ["a b", "found 'b', expected: in, notin, =, ==, !=, gt, lt"],
      ["a=b,", "found '', expected: identifier after ','"],
      ["a=-", 'values[0][a]: Invalid value: "-"'],
    ]
  ) assertThrows(() => parseSelector(text), InputError, message);
});
