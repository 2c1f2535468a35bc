import { assert } from "../lib/dev_deps.ts";
import { checkLesson } from "../lib/lesson/check.ts";
import { parseLesson } from "../lib/lesson/parse.ts";
import { withGoal } from "./challenges/index.ts";
import { lessons, sources } from "./index.ts";
import { pictures } from "./pictures/index.ts";

for (const { file, text } of lessons) {
  Deno.test(file, async () => {
    const { stale, broken, drawn } = checkLesson(await withGoal(parseLesson(text, file)), sources);
    const outdated = [...drawn].filter(([path, svg]) => pictures.get(path) !== svg)
      .map(([path]) => `lessons/${path} is out of date: run \`deno task lessons:update\``);
    const failures = [...stale, ...broken, ...outdated];
    assert(failures.length === 0, `\n${failures.join("\n\n")}\n`);
    assert(drawn.size > 0, `${file} has no picture`);
  });
}
