/** Every lesson's commands, under bash and the real kubectl. */
import { lessons } from "../../../lessons/index.ts";
import { parseLesson } from "../../../lib/lesson/parse.ts";
import { compareScript } from "../scripts/compare.ts";
import { runOnKubernetes } from "../scripts/real.ts";
import { commandsOf, fingerprint, type Transcript } from "../scripts/script.ts";
import type { Suite } from "../suite.ts";
import { type LessonScript, scriptOf, type SkipReason } from "./lessons/script.ts";

interface Answer extends Transcript {
  /** Of the script that was run. */
  fingerprint: string;
}

/** By name, as in "03-node-name". */
const LESSONS = new Map(lessons.map((lesson) => [lesson.file.replace(/^lessons\/|\.md$/g, ""), lesson]));

function scriptNamed(name: string): LessonScript {
  const { text, file } = LESSONS.get(name)!;
  return scriptOf(parseLesson(text, file));
}

export const lessonsSuite: Suite<string, Answer> = {
  name: "lessons",
  plane: {},
  // A replay mostly waits.
  planes: 3,
  cases: [...LESSONS.keys()],
  counts: { live: LESSONS.size, recorded: LESSONS.size },
  nameOf: (name) => name,

  async ask(plane, name) {
    const script = scriptNamed(name);
    return { fingerprint: fingerprint(script), ...await runOnKubernetes(plane, script) };
  },

  compare(name, answer) {
    if (!LESSONS.has(name)) return [`There is no lesson ${name}: delete its recording, and record any other`];
    const script = scriptNamed(name);
    if (answer.fingerprint === fingerprint(script)) return compareScript(script, answer);
    return [`${script.name} has changed: run deno task conformance:record --suite lessons/${name}`];
  },

  outcome: () => "replayed",

  details(names) {
    const scripts = names.map(scriptNamed);
    const skipped = (reason: SkipReason): number =>
      scripts.flatMap((script) => script.skipped).filter((each) => each === reason).length;
    return `${scripts.flatMap(commandsOf).length} commands compared; skipped: ${
      skipped("podlab")
    } call podlab, ` +
      `${skipped("kubelet")} need a kubelet, ${skipped("time")} need time`;
  },

  script: (name) => `podlab run lessons/${name}.md`,
};
