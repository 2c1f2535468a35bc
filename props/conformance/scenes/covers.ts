/** The lessons' scenes, and all that covers them. Cases and stories name their scenes in `# covers:` comments. */
import { lessons } from "../../../lessons/index.ts";
import { parseLesson } from "../../../lib/lesson/parse.ts";
import { RECORDED } from "../suites/kubelet/recorded.ts";
import { STORIES } from "../suites/stories/index.ts";
import type { Cover } from "./coverage.ts";
import { type Scene, scenesCoveredBy, scenesOf } from "./scenes.ts";

/** The autoscaler traces that compare a scene's point. The real node has no metrics server. */
const TRACED: Record<string, string[]> = {
  'lessons/15 "Three pods and an autoscaler"': ["up-and-back"],
  'lessons/15 "One busy pod"': ["up-and-back", "stray-pod"],
  'lessons/15 "Two busy pods"': ["up-and-back"],
  'lessons/15 "And back"': ["up-and-back"],
  'lessons/15 "Misconception: "70% means 70% of the limit""': ["half-the-limit"],
  'lessons/15 "Challenge"': ["missing-request", "one-container-of-two"],
  'lessons/16 "Close enough"': ["close-enough"],
  'lessons/16 "Misconception: "it pauses for five minutes after scaling""': ["two-steps-each-way"],
  'lessons/16 "Misconception: "leaving out `behavior` gives those defaults""': [
    "no-behavior-ramp",
    "empty-behavior-ramp",
    "no-behavior-spike",
  ],
  'lessons/16 "Challenge"': ["gentle-descent"],
  'lessons/24 "Myth: "An autoscaler adds a replica whenever use is above its target.""': ["close-enough"],
};

/** Why a scene cannot be put to real Kubernetes. */
const REASONS: Record<string, string> = {};

function coversIn(means: Cover["means"], scripts: ReadonlyMap<string, string>): Cover[] {
  return [...scripts].flatMap(([by, text]) => scenesCoveredBy(text).map((scene) => ({ scene, means, by })));
}

export const SCENES: Scene[] = lessons.flatMap(({ text, file }) => scenesOf(parseLesson(text, file)));

export const COVERS: Cover[] = [
  ...coversIn("case", new Map(RECORDED.map(({ item }) => [item.name, item.text]))),
  ...coversIn("story", STORIES),
  ...Object.entries(TRACED).flatMap(([scene, names]) =>
    names.map((by): Cover => ({ scene, means: "trace", by }))
  ),
  ...Object.entries(REASONS).map(([scene, by]): Cover => ({ scene, means: "reason", by })),
];
