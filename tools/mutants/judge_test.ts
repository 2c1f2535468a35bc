import { assert, assertEquals } from "../../lib/dev_deps.ts";
import type { Claim } from "../../props/law.ts";
import { judge } from "./judge.ts";

/** Fails as a law does, with what its case threw as the cause. */
function claim(says: string, holds: () => unknown): Claim {
  const check = () =>
    Promise.try(holds).then(() => ({ cases: 1, kinds: new Map() }), (cause) => {
      throw new Error(says, { cause });
    });
  return { kind: "law", says, lesson: "", runs: 1, check };
}

const holding = claim("holds", () => {});
const broken = claim("broken", () => assert(false));
const crashing = claim("crashes", () => BigInt(0.5));

Deno.test("only a failed assertion catches a mutant", async () => {
  assertEquals(await judge([holding]), undefined);
  assertEquals((await judge([holding, crashing]))?.result, "crashed");
  assertEquals(await judge([crashing, broken]), { result: "caught", detail: "broken" });
});
