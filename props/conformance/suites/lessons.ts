/** Every lesson's commands, under bash and the real kubectl. */
import { lessons } from "../../../lessons/index.ts";
import { parseLesson } from "../../../lib/lesson/parse.ts";
import { commandsOf } from "../scripts/script.ts";
import { scriptSuite } from "../scripts/suite.ts";
import { type LessonScript, scriptOf, type SkipReason } from "./lessons/script.ts";

/** By name, as in "03-node-name". */
const LESSONS = new Map(lessons.map((lesson) => [lesson.file.replace(/^lessons\/|\.md$/g, ""), lesson]));

export function lessonScriptNamed(name: string): LessonScript {
  const { text, file } = LESSONS.get(name)!;
  return scriptOf(parseLesson(text, file));
}

export const lessonsSuite = scriptSuite({
  name: "lessons",
  names: [...LESSONS.keys()],
  sampleSize: 9,
  scriptNamed: lessonScriptNamed,

  details(names) {
    const scripts = names.map(lessonScriptNamed);
    const skipped = (reason: SkipReason): number =>
      scripts.flatMap((script) => script.skipped).filter((each) => each === reason).length;
    return `${scripts.flatMap(commandsOf).length} commands compared; skipped: ${
      skipped("podlab")
    } call podlab, ` +
      `${skipped("kubelet")} need a kubelet, ${skipped("time")} need time`;
  },

  script: (name) => `podlab run lessons/${name}.md`,
});
