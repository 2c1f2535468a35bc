import { assert } from "../lib/dev_deps.ts";
import { checkLesson } from "../lib/lesson/check.ts";
import { parseLesson } from "../lib/lesson/parse.ts";
import { lessons, sources } from "./index.ts";

for (const { file, text } of lessons) {
  Deno.test(file, () => {
    const { stale, broken } = checkLesson(parseLesson(text, file), sources);
    const failures = [...stale, ...broken];
    assert(failures.length === 0, `\n${failures.join("\n\n")}\n`);
  });
}
