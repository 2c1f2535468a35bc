import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { decodeObject } from "./decode.ts";
import { setDefaults } from "./defaults.ts";
import type { KubeObject } from "./types.ts";
import { validateObject, validateUpdate } from "./validate.ts";
import { baseOf, type Case, edited } from "./validation/testdata/cases.ts";
import recorded from "./validation/testdata/recorded.jsonl" with { type: "text" };
import { apiWarnings } from "./warnings.ts";

function received(value: unknown): KubeObject {
  const { object } = decodeObject(value);
  setDefaults(object);
  return object;
}

/** Podlab's own diff follows the first line of a message, where Kubernetes has one of its inner structs. */
function answer(example: Case): Pick<Case, "errors" | "warnings"> {
  const object = received(edited(baseOf(example), example, example.set));
  const found = example.update
    ? validateUpdate(received(edited(object, example, example.update)), object)
    : validateObject(object);
  const errors = [...new Set(found.map(({ path, message }) => `${path}: ${message.split("\n")[0]}`))];
  return { errors, warnings: errors.length > 0 || example.update ? [] : apiWarnings(object) };
}

const cases: Case[] = recorded.trim().split("\n").map((line) => JSON.parse(line));

for (const [kind, examples] of Map.groupBy(cases, ({ on }) => on.split(".")[0])) {
  Deno.test(`${kind} gets the real API server's errors and warnings`, () => {
    for (const example of examples) {
      const { errors = [], warnings = [], ...edits } = example;
      assertEquals(answer(example), { errors, warnings }, JSON.stringify(edits));
    }
  });
}

Deno.test("a refused pod update shows what changed", () => {
  const example = { on: "Pod.spec", set: {} };
  const old = received(baseOf(example));
  const [error] = validateUpdate(received(edited(old, example, { nodeName: "n2" })), old);
  assertStringIncludes(error.message, '\n+ nodeName: "n2"');
});
