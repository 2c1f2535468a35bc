import { assertEquals } from "../../../lib/dev_deps.ts";
import { parseLesson } from "../../../lib/lesson/parse.ts";
import { TRACES } from "../suites/hpa/traces.ts";
import { type Cover, faultsIn, tally } from "./coverage.ts";
import { COVERS, SCENES } from "./covers.ts";
import { scenesCoveredBy, scenesOf } from "./scenes.ts";

Deno.test("every scene that a lesson's replay leaves out has a case, a story, a trace or a reason", () => {
  assertEquals(faultsIn(SCENES, COVERS), []);
});

Deno.test("every trace that covers a scene exists", () => {
  const traces = TRACES.map(({ name }) => name);
  assertEquals(COVERS.filter(({ means, by }) => means === "trace" && !traces.includes(by)), []);
});

const EXAMPLE = scenesOf(parseLesson(
  [
    "# Title",
    "## Replayed",
    "```console\n$ kubectl get pods\n```",
    '## Myth: "slow"',
    "<!-- needs: time -->",
    "```console\n$ N=1\n$ podlab map\n$ sleep 60\n```",
    "<!-- needs: kubelet -->",
    "```console\n$ kubectl top pods\n$ kubectl top nodes\n```",
  ].join("\n"),
  "lessons/07-example.md",
));
const SLOW = 'lessons/07 "Myth: "slow""';

Deno.test("a scene counts the commands that are left out for want of a kubelet or of time", () => {
  assertEquals(EXAMPLE, [
    { name: 'lessons/07 "Title"', needs: [] },
    { name: 'lessons/07 "Replayed"', needs: [] },
    { name: SLOW, needs: ["time", "kubelet", "kubelet"] },
  ]);
  assertEquals(scenesCoveredBy(`# What it shows.\n# covers: ${SLOW}\nsleep 1\n`), [SLOW]);
});

Deno.test("a bare scene, an unknown scene and a needless reason are faults", () => {
  const story: Cover = { scene: SLOW, means: "story", by: "slow" };
  assertEquals(faultsIn(EXAMPLE, [story]), []);
  assertEquals(faultsIn(EXAMPLE, [{ ...story, scene: 'lessons/07 "Gone"' }]), [
    `${SLOW} has a needs: fence, and no case, story, trace or reason`,
    'The story "slow" names lessons/07 "Gone", and there is no such scene',
  ]);
  assertEquals(faultsIn(EXAMPLE, [story, { scene: SLOW, means: "reason", by: "It takes a day." }]), [
    `${SLOW} is compared, so delete the reason why it is not`,
  ]);
});

Deno.test("the tally counts a scene once, under its strongest cover", () => {
  const covers: Cover[] = [{ scene: SLOW, means: "trace", by: "a" }, { scene: SLOW, means: "case", by: "b" }];
  assertEquals(tally(EXAMPLE, covers).map((row) => row.slice(1)), [[1, 2, 1], [0, 0, 0], [0, 0, 0], [
    0,
    0,
    0,
  ]]);
});
