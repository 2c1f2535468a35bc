// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { shellAfter } from "../../shell/testing.ts";

Deno.test("scale checks its count and its preconditions", () => {
  shellAfter("kubectl create deployment w --image=x --replicas=0", "kubectl run e --image=x").check(`
    $ kubectl scale deploy w --replicas=0
    deployment.apps/w scaled
    $ kubectl scale deploy w --replicas=3 --dry-run=server -o jsonpath={.spec.replicas}
    0
    $ kubectl scale deploy w
    error: required flag(s) "replicas" not set
    [1]
    $ kubectl scale deploy w --replicas=-1
    error: The --replicas=COUNT flag is required, and COUNT must be greater than or equal to 0
    [1]
    $ kubectl scale deploy w --replicas=1 --current-replicas=4
    error: Expected replicas to be 4, was 0
    [1]
    $ kubectl scale deploy zz --replicas=1
    error: no objects passed to scale deployments.apps "zz" not found
    [1]
    $ kubectl scale pod e --replicas=1
    Error from server (NotFound): the server could not find the requested resource
    podlab: a Pod has no replicas to scale
    [1]
    $ kubectl scale deploy -l no=no --replicas=1
    error: no objects passed to scale
    [1]
  `);
});
