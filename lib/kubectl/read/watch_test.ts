import { assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

Deno.test("a watch in the background sees objects enter and leave its selector", () => {
  const { out } = testShell({ nodes: "none" }).run(`
    kubectl get cm -w --output-watch-events -l a=b &
    kubectl create cm a > /dev/null
    kubectl create cm longername > /dev/null
    kubectl label cm a longername a=b > /dev/null
    kubectl label cm a a- > /dev/null
    kill %1
    kubectl label cm a a=b > /dev/null`);
  assertEquals(
    out.replace(/ +/g, " "),
    "EVENT NAME DATA AGE\nADDED a 0 0s\nADDED longername 0 0s\nDELETED a 0 0s\n",
  );
});

Deno.test("a watch in the foreground ends, and leaves no listener", () => {
  const { run, session: { world } } = testShell({ nodes: "none" });
  const start = world.now;
  run("kubectl get pods -w --request-timeout=90s");
  assertEquals(world.now - start, 90);
  assertStringIncludes(run("kubectl get pods -w").err, "the watch stopped");
  assertEquals(world.watchers.size, 0);
});

Deno.test("events are watched as they happen, and listed by object", () => {
  const { run } = testShell({ nodes: "none" });
  const failed = /Warning +FailedScheduling +Pod\/p +no nodes available/;
  assertMatch(run("kubectl events -w &\nkubectl run p --image=nginx\nkill %1").out, failed);
  assertMatch(run("kubectl events --for pod/p --types warning").out, failed);
  assertEquals(run("kubectl events --for pod/q").err, "No events found in default namespace.\n");
});

Deno.test("a watch of events says nothing when they expire", () => {
  for (const command of ["kubectl events", "kubectl get events"]) {
    const { out } = testShell().run(
      `${command} -w --no-headers & kubectl run web --image=nginx; sleep 4000; ${command}`,
    );
    assertEquals(out.match(/ Scheduled /g)?.length, 1, out);
  }
});
