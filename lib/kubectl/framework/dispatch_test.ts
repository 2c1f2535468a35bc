import { assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

Deno.test("an unknown word is told apart from one that Podlab lacks", () => {
  testShell({ nodes: "none" }).check(`
    $ kubectl aply
    error: unknown command "aply" for "kubectl"

    Did you mean this?
    \tapply
    [1]
    $ kubectl apply --foo
    error: unknown flag: --foo
    See 'kubectl apply --help' for usage.
    [1]
    $ kubectl port-forward web 80
    error: Podlab does not support "kubectl port-forward"
    [1]
    $ kubectl create token web
    error: Podlab does not support "kubectl create token"
    [1]
    $ kubectl apply --server-side -f -
    error: Podlab does not support the flag --server-side of "kubectl apply"
    [1]
  `);
});

Deno.test("flags may come before the verb, and words after -- are not flags", () => {
  testShell({ nodes: "none" }).check(`
    $ kubectl -n kube-system create --dry-run=client configmap c -o jsonpath='{.metadata.namespace}'
    kube-system
    $ kubectl run a --image=x -o jsonpath='{..args}' -- --context --help
    ["--context","--help"]
  `);
});

Deno.test("help lists a command's flags and subcommands", () => {
  const { run } = testShell({ nodes: "none" });
  assertStringIncludes(run("kubectl help scale").out, "--replicas=VALUE");
  assertStringIncludes(run("kubectl create -h").out, "create deployment");
});

Deno.test("a custom resource is not taken for the built-in kind that it is named after", () => {
  const { run } = testShell({ nodes: "none" });
  for (
    const [kind, command, refusal] of [
      ["Pod", "podlab why pods.x.io/c", "podlab why explains pods"],
      ["HorizontalPodAutoscaler", "podlab plot horizontalpodautoscalers.x.io/c", "podlab plot draws"],
      ["CronJob", "kubectl create job j --from=cronjobs.x.io/c", "unknown object type"],
      ["Deployment", "kubectl expose deployments.x.io/c --port 80", "cannot expose a Deployment.x.io"],
    ]
  ) {
    run(`echo '{"apiVersion":"x.io/v1","kind":"${kind}","metadata":{"name":"c"}}' | kubectl apply -f -`);
    assertStringIncludes(run(command).err, `error: ${refusal}`);
  }
});
