/** Scripts for the commands that only the real kubectl has, and what the real control plane answered to each. */
import type { Script } from "../../../props/conformance/scripts/script.ts";
import type { ScriptAnswer } from "../../../props/conformance/scripts/suite.ts";
import { scriptOf } from "../../../props/conformance/suites/stories/script.ts";

const SCRIPTS = new URL("scripts/", import.meta.url);

export const SCRIPT_NAMES = [...Deno.readDirSync(SCRIPTS)].map(({ name }) => name.replace(/\.sh$/, ""))
  .sort();

export function scriptNamed(name: string): Script {
  return {
    ...scriptOf(name, Deno.readTextFileSync(new URL(`${name}.sh`, SCRIPTS))),
    name: `scripts/${name}`,
  };
}

export function recordingFile(name: string): URL {
  return new URL(`recordings/${name}.jsonl`, import.meta.url);
}

export function recordingOf(name: string): ScriptAnswer {
  return JSON.parse(Deno.readTextFileSync(recordingFile(name)));
}
