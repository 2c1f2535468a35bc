import { assertMatch } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

Deno.test("the context's namespace lasts, and api-resources filters", () => {
  const { run, check } = testShell({ nodes: "none" });
  check(`
    $ kubectl config set-context --current --namespace kube-public
    Context "podlab" modified.
    $ kubectl get pods
    No resources found in kube-public namespace.
    $ kubectl api-resources --api-group batch -o name
    cronjobs.batch
    jobs.batch`);
  assertMatch(run("kubectl api-resources --namespaced=false").out, /^nodes +no +v1 +false +Node$/m);
});
