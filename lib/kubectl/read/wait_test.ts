import { assertEquals } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

Deno.test("wait uses virtual time only while its condition does not hold", () => {
  const { run, check, session: { world } } = testShell();
  run("kubectl run p --image=nginx");
  const start = world.now;
  check(`
    $ kubectl wait pod/p --for=condition=ready
    pod/p condition met
    $ kubectl wait pod --all --for=jsonpath='{.status.conditions[?(@.type=="Ready")].status}'=True
    pod/p condition met
    $ kubectl wait pod/gone --for=delete
    $ kubectl wait pod/p --for=condition=Ready=false --timeout=0
    error: condition not met for pods/p
    [1]
    $ kubectl wait pod/p --for=delete --timeout=2m
    error: timed out waiting for the condition on pods/p
    [1]
    $ kubectl wait pod -l a=b --for=condition=Ready
    error: no matching resources found
    [1]`);
  assertEquals(world.now - start, 120);
});
