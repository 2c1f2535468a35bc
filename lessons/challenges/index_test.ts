import { assert, assertEquals } from "../../lib/dev_deps.ts";
import { parseLesson } from "../../lib/lesson/parse.ts";
import { lessons } from "../index.ts";
import { withGoal } from "./index.ts";

Deno.test("every challenge declares its cluster, and has a solution, a goal and hints", async () => {
  for (const { file, text } of lessons) {
    const { blocks, goal } = await withGoal(parseLesson(text, file));
    const clusters = blocks.filter(({ type, challenge }) => type === "cluster" && challenge);
    assertEquals(
      clusters.map(({ challenge }) => challenge),
      ["task"],
      `${file} needs one cluster: in its task`,
    );
    assert(blocks.some(({ challenge }) => challenge === "solution"), `${file} has no folded solution`);
    assert(goal && goal.parts.length > 0, `${file} has no goal in lessons/challenges/index.ts`);
    assert(goal.hints.length > 0, `${file} has no hint`);
  }
});
