import { assertEquals } from "../../dev_deps.ts";
import { shellAfter, testShell } from "../../shell/testing.ts";
import { EPOCH } from "../../world/world.ts";

Deno.test("delete takes names and selectors, and goes on past what is missing", () => {
  shellAfter("kubectl run a --image=x\nkubectl run b --image=x").check(`
    $ kubectl delete pod
    error: resource(s) were provided, but no name was specified
    [1]
    $ kubectl delete pod a --dry-run=server
    pod "a" deleted from default namespace (server dry run)
    $ kubectl delete pod a z --force
    Warning: Immediate deletion does not wait for confirmation that the running resource has been terminated. The resource may continue to run on the cluster indefinitely.
    pod "a" force deleted from default namespace
    Error from server (NotFound): pods "z" not found
    [1]
    $ kubectl delete pods -l run=b -o name
    pod/b
    $ kubectl delete pods --all
    No resources found
  `);
});

Deno.test("delete waits on the virtual clock for an object that a finalizer holds", () => {
  const shell = testShell({ nodes: "none" });
  shell.run(
    `kubectl create configmap c\nkubectl patch configmap c -p '{"metadata":{"finalizers":["a.b/c"]}}'`,
  );
  shell.check(`
    $ kubectl delete configmap c --timeout=2s
    configmap "c" deleted from default namespace
    error: timed out waiting for the condition on configmaps/c
    [1]
  `);
  assertEquals(shell.session.world.now, EPOCH + 2);
});

Deno.test("a wrong --timeout is refused before anything is deleted", () => {
  shellAfter("kubectl create configmap c -o yaml > c.yaml").check(`
    $ kubectl delete configmap c --timeout=30
    error: invalid argument "30" for "--timeout" flag: time: missing unit in duration "30"
    See 'kubectl delete --help' for usage.
    [1]
    $ kubectl replace --force -f c.yaml --timeout=soon
    error: invalid argument "soon" for "--timeout" flag: time: invalid duration "soon"
    See 'kubectl replace --help' for usage.
    [1]
    $ kubectl get configmap c -o name
    configmap/c
  `);
});

Deno.test("deleting every event removes them, and takes no time", () => {
  const { run, check, session: { world } } = testShell();
  run("kubectl create deployment web --image=nginx; sleep 2");
  const [names, start] = [run("kubectl get events -o name").out.trim().split("\n"), world.now];
  assertEquals(
    run("kubectl delete events --all").text,
    names.map((name) => `event "${name.split("/")[1]}" deleted from default namespace\n`).join(""),
  );
  assertEquals(world.now, start);
  check(`
    $ kubectl get events
    No resources found in default namespace.
    $ kubectl delete events --all
    No resources found
  `);
});
