/** A small lesson, and the work of its page with a real engine behind it. */
import { parseLesson } from "../../lesson/parse.ts";
import { createEngine } from "../engine.ts";
import { answered, appended, newWork, type Work } from "./model.ts";
import { partsOf } from "./parts.ts";

/** Its parts: 0 a cluster, 1 a file, 2 a step, 3 a step, 4 a cluster, 5 a step, 6 the challenge, 7 its solution. */
export const PARTS = partsOf(parseLesson(
  `# A lesson
<!-- cluster: nodes=1x2cpu/4Gi -->
~~~yaml
# a.yaml
first
~~~
~~~console
$ cat a.yaml
~~~
~~~console
$ echo two
~~~
## Challenge
<!-- cluster: nodes=1x2cpu/4Gi -->
~~~console
$ cat a.yaml
~~~
<details>

~~~console
$ echo answer
~~~
</details>
`,
  "lesson.md",
));

export const FRESH = newWork("1", PARTS.slice(0, 2));

export function typed(work: Work, text: string): Work {
  return appended(work, [{ action: { type: "command", text } }]);
}

export function replayed(work: Work): Work {
  const engine = createEngine();
  return work.log.reduce((work, { action }) => answered(work, action, engine.act(action)), work);
}

export function lastOutput(work: Work): string | undefined {
  return replayed(work).log.at(-1)?.outcome?.output;
}
