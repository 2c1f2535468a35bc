import pools from "../../examples/pools.yaml" with { type: "text" };
import { assertEquals } from "../dev_deps.ts";
import { createSession } from "../shell/session.ts";
import { enterBlock, sessionOf, startLesson } from "./steps.ts";
import { parseLesson } from "./parse.ts";

Deno.test("a lesson's cluster can come from a pool file", () => {
  const lesson = parseLesson("# Pools\n\n<!-- cluster: nodes=pools.yaml -->\n", "pools.md");
  const run = startLesson(lesson, createSession);
  run.files.write("pools.yaml", pools);
  for (const block of lesson.blocks) enterBlock(run, block);
  const names = sessionOf(run).world.store.list("Node").map(({ metadata }) => metadata.name);
  assertEquals(names, ["general-1", "general-2", "general-3"]);
});
