import { assertEquals } from "../dev_deps.ts";
import type { Goal } from "../lesson/challenge.ts";
import { parseLesson } from "../lesson/parse.ts";
import { sessionOf, startLesson } from "../lesson/steps.ts";
import { createSession } from "../shell/session.ts";
import { stepThrough } from "./step_through.ts";

const LESSON = `**Predict:** what is printed?

~~~console
$ echo surprise
~~~

## Challenge

<!-- cluster: nodes=none -->

<details>

~~~console
$ kubectl create configmap theirs
~~~

</details>
`;

const goal: Goal = {
  parts: [{
    says: "There is one more.",
    check: ({ now }) => Boolean(now.get("ConfigMap", "default", "mine")),
  }],
  hints: [],
};

Deno.test("a prediction comes before the output, and the solution leaves the learner's answer alone", async () => {
  const typed = ["nothing", "", "kubectl create configmap mine", "podlab solved", ""];
  let screen = "";
  const show = (text: string): void => void (screen += text);
  const idle = (): void => {};
  const run = startLesson({ ...parseLesson(LESSON, "l.md"), goal }, createSession);
  const finished = await stepThrough({
    run,
    terminal: { out: show, err: show, rest: idle, work: idle, endLine: idle },
    keyboard: {
      isInteractive: true,
      complete: () => [],
      ask: (prompt) => (show(`${prompt}${typed[0]}\n`), Promise.resolve(typed.shift())),
    },
  });
  assertEquals([finished, typed], [true, []]);
  assertEquals(
    screen.match(/Type your prediction|^surprise|You predicted: \w+|Your turn|Solved\.|\w+ created/gm),
    [
      "Type your prediction",
      "surprise",
      "You predicted: nothing",
      "Your turn",
      "mine created",
      "Solved.",
      "theirs created",
    ],
  );
  assertEquals(sessionOf(run).world.store.get("ConfigMap", "default", "theirs"), undefined);
});
