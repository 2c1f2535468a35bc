/** Short scripts about disruption and workloads, under bash and the real kubectl. */
import { commandsOf, type Script } from "../scripts/script.ts";
import { scriptSuite } from "../scripts/suite.ts";
import { STORIES } from "./stories/index.ts";
import { scriptOf, withoutPodlab } from "./stories/script.ts";

export function storyNamed(name: string): Script {
  return scriptOf(name, STORIES.get(name)!);
}

export const storiesSuite = scriptSuite({
  name: "stories",
  names: [...STORIES.keys()],
  sampleSize: 15,
  scriptNamed: storyNamed,
  isSlow: (name) => /^# slow:/m.test(STORIES.get(name)!),
  realScriptNamed: (name) => scriptOf(name, withoutPodlab(STORIES.get(name)!)),
  details: (names) => `${names.map(storyNamed).flatMap(commandsOf).length} commands compared`,
  script: (name) => STORIES.get(name) ?? "",
});
