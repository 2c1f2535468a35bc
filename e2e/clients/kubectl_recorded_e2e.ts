/** Under bash and the real kubectl, a served cluster must answer each command as the real control plane did. */
import { assertEquals } from "../../lib/dev_deps.ts";
import { parseRecording } from "../../props/conformance/harness/recording.ts";
import lessons from "../../props/conformance/recordings/lessons/index.ts";
import stories from "../../props/conformance/recordings/stories/index.ts";
import { compareTranscripts } from "../../props/conformance/scripts/compare.ts";
import { fingerprint, type Script, type Transcript } from "../../props/conformance/scripts/script.ts";
import { lessonScriptNamed } from "../../props/conformance/suites/lessons.ts";
import { storyNamed } from "../../props/conformance/suites/stories.ts";
import { replay } from "./kubectl/replay.ts";
import { recordingOf, SCRIPT_NAMES, scriptNamed } from "./kubectl/scripts.ts";
import { QUICK } from "./served.ts";

const QUICK_CASES = [
  "lessons/03-node-name",
  "stories/drain-flags",
  "scripts/create",
  "scripts/diff-and-edit",
  "scripts/server-side-apply",
];

async function assertAsRecorded(script: Script, real: Transcript): Promise<void> {
  const differences = compareTranscripts(script, real, await replay(script, real));
  if (differences.length > 0) throw new Error(differences.join("\n\n"));
}

function test(name: string, fn: () => Promise<void>): void {
  Deno.test(`kubectl: ${name} runs as recorded`, { ignore: QUICK && !QUICK_CASES.includes(name) }, fn);
}

for (const name of SCRIPT_NAMES) {
  test(`scripts/${name}`, () => {
    const [script, real] = [scriptNamed(name), recordingOf(name)];
    assertEquals(
      real.fingerprint,
      fingerprint(script),
      `It has changed: run deno task clients:record ${name}`,
    );
    return assertAsRecorded(script, real);
  });
}

for (const { case: name, answer } of parseRecording(lessons)) {
  test(`lessons/${name}`, () => assertAsRecorded(lessonScriptNamed(name as string), answer as Transcript));
}

for (const { case: name, answer } of parseRecording(stories)) {
  test(`stories/${name}`, () => assertAsRecorded(storyNamed(name as string), answer as Transcript));
}
