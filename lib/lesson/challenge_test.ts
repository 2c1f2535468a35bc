import { assertEquals, assertThrows } from "../dev_deps.ts";
import { createSession, runScript } from "../shell/session.ts";
import { testShell } from "../shell/testing.ts";
import { type Goal, verdictOf } from "./challenge.ts";
import { checkLesson } from "./check.ts";
import { findLesson } from "./find.ts";
import { parseLesson } from "./parse.ts";
import { taskText } from "./plain_text.ts";
import { startChallenge } from "./start_challenge.ts";
import { sessionOf, startLesson } from "./steps.ts";

const LESSON = `# Title

~~~yaml
# early.yaml
a: b
~~~

~~~console
$ kubectl run earlier --image=nginx
pod/earlier created
~~~

## Challenge

<!-- cluster: nodes=1x1cpu/1Gi -->

~~~console
$ kubectl run old --image=nginx
pod/old created
~~~

Add a pod.

<details>

~~~yaml
# answer.yaml
c: d
~~~

~~~console
$ kubectl run new --image=nginx
pod/new created
$ podlab solved
met      There are two pods.
kept     There is always a pod.
Solved.
~~~

</details>

Next.
`;

const GOAL: Goal = {
  parts: [{
    says: "There are two pods.",
    check: ({ now }) => now.list("Pod").length === 2 || `There are ${now.list("Pod").length}.`,
  }],
  rules: [{
    says: "There is always a pod.",
    check: ({ always }) => always((at) => at.list("Pod").length > 0),
  }],
  hints: ["Count.", "Run."],
};

function started(goal = GOAL) {
  const run = startLesson({ ...parseLesson(LESSON, "l.md"), goal }, createSession);
  startChallenge(run);
  const session = sessionOf(run);
  const type = (script: string): string => {
    let printed = "";
    const write = (text: string): void => void (printed += text);
    runScript(session, `${script}\n`, { out: write, err: write });
    return printed;
  };
  return { session, type };
}

Deno.test("a challenge starts on its own cluster, with the lesson's files and without the solution", () => {
  const { session, type } = started();
  assertEquals(type("kubectl get pods,nodes -o name"), "pod/old\nnode/node-1\n");
  assertEquals(session.files.list("."), ["early.yaml"]);
  assertEquals(
    taskText(parseLesson(LESSON, "l.md").blocks),
    "## Challenge\n\n$ kubectl run old --image=nginx\npod/old created\n\nAdd a pod.",
  );
});

Deno.test("podlab solved names what is missing, sets $?, and gives one more hint each time", () => {
  const { type } = started();
  assertEquals(
    type("podlab solved; echo $?"),
    "not yet  There are two pods.\n         There are 1.\nkept     There is always a pod.\n" +
      'Not solved yet. "podlab solved --hint" gives a hint.\n1\n',
  );
  const hints = (): string => type("podlab solved --hint | grep ^Hint");
  const both = "Hint 1 of 2: Count.\nHint 2 of 2: Run.\n";
  assertEquals([hints(), hints(), hints()], ["Hint 1 of 2: Count.\n", both, both]);
  assertEquals(type("kubectl run b --image=nginx > /dev/null; podlab solved > /dev/null; echo $?"), "0\n");
  assertEquals(JSON.parse(type("podlab solved -o json")).solved, true);
});

Deno.test("a rule that was broken for a moment stays broken", () => {
  const { session, type } = started();
  type("kubectl delete pod old; kubectl run a --image=nginx; kubectl run b --image=nginx");
  assertEquals(verdictOf(session), {
    solved: false,
    parts: [{ says: "There are two pods.", met: true }],
    rules: [{ says: "There is always a pod.", met: false }],
  });
});

Deno.test("what a check does reaches neither the learner nor the next check", () => {
  const wreck: Goal["parts"][0] = {
    says: "It survives.",
    check(trial) {
      const wasWhole = trial.now.list("Pod").length === 1 && trial.files.read("early.yaml").includes("a: b");
      trial.run("kubectl delete pod old; echo > early.yaml");
      trial.failNode("node-1");
      trial.wait(600);
      return wasWhole;
    },
  };
  const { session, type } = started({ parts: [wreck, wreck], hints: [] });
  const look = (): string => type("kubectl get pods,nodes,events; cat early.yaml");
  const before = look();
  assertEquals([verdictOf(session)?.solved, look()], [true, before]);
});

Deno.test("a check that needs what the learner has removed says so", () => {
  const { session } = started({
    parts: [{ says: "A.", check: ({ files }) => files.read("gone") }],
    hints: [],
  });
  assertEquals(verdictOf(session)?.parts[0].found, 'the path "gone" does not exist');
});

Deno.test("podlab solved works in a lesson's solution, and says so outside a challenge", () => {
  assertEquals(checkLesson({ ...parseLesson(LESSON, "l.md"), goal: GOAL }, new Map()).stale, []);
  testShell({ nodes: "none" }).check(`
    $ podlab solved
    error: there is no challenge to judge here; "podlab learn LESSON --challenge" starts one
    [1]`);
});

Deno.test("a lesson is found by its number, a part of its name, or a part of its title", () => {
  const all = [["01-node", "# Start here"], ["02-node-name", "# Naming"], ["12-quotas", "# Caps"]]
    .map(([name, text]) => ({ file: `lessons/${name}.md`, text }));
  const found = ["2", "02", "Node Name", "quota", "01-node", "start"].map((word) => findLesson(all, word));
  assertEquals(found, [all[1], all[1], all[1], all[2], all[0], all[0]]);
  assertThrows(() => findLesson(all, "node"), Error, "could be any of 01-node, 02-node-name");
  for (const word of ["3", "zone", ""]) {
    assertThrows(() => findLesson(all, word), Error, "there is no lesson");
  }
});
