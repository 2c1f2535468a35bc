import { assertEquals } from "../../dev_deps.ts";
import { formatSelector, matchesSelector, meetsRequirement } from "./selectors.ts";

const OPERATORS = ["In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"];
const met = (key: string, value: string, labels: Record<string, string>): string[] =>
  OPERATORS.filter((operator) => meetsRequirement({ key, operator, values: [value] }, labels));

Deno.test("an absent label meets only the negative operators", () => {
  assertEquals(met("constructor", "1", {}), ["NotIn", "DoesNotExist"]);
});

Deno.test("Gt and Lt compare 64-bit integers, and nothing else", () => {
  assertEquals(met("n", "9", { n: "10" }), ["NotIn", "Exists", "Gt"]);
  assertEquals(met("n", "9", { n: "9" }), ["In", "Exists"]);
  assertEquals(met("n", "9", { n: "1.5" }), ["NotIn", "Exists"]);
  assertEquals(met("n", "9", { n: "9223372036854775808" }), ["NotIn", "Exists"]);
});

Deno.test("an empty selector matches everything, and a missing one nothing", () => {
  assertEquals([matchesSelector({}, undefined), matchesSelector(undefined, {})], [true, false]);
});

Deno.test("a selector prints in the order of its keys", () => {
  const matchExpressions = [{ key: "c", operator: "DoesNotExist" }, {
    key: "a",
    operator: "NotIn",
    values: ["y", "x"],
  }];
  assertEquals(formatSelector({ matchLabels: { b: "1" }, matchExpressions }), "a notin (x,y),b=1,!c");
});
