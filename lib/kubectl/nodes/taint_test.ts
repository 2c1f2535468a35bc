// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { BARE_NODE, shellAfter } from "../../shell/testing.ts";

Deno.test("taint adds, overwrites and removes taints", () => {
  shellAfter(BARE_NODE).check(`
    $ kubectl taint node k a=b:NoSchedule
    node/k tainted
    $ kubectl taint node k a=b:NoSchedule
    error: node k already has a taint(s) with same effect(s) and --overwrite is false
    [1]
    $ kubectl taint node k a=c:NoSchedule --overwrite
    node/k modified
    $ kubectl taint node k a=b:Foo
    error: invalid taint effect: Foo, unsupported taint effect
    See 'kubectl taint -h' for help and examples
    [1]
    $ kubectl taint node k z-
    error: taint "z" not found
    [1]
    $ kubectl taint node k a=x:NoExecute-
    error: taint "a:NoExecute" not found
    [1]
    $ kubectl taint node k b:NoSchedule a-
    node/k modified
    $ kubectl taint node k c:NoSchedule c:NoSchedule
    error: duplicated taints with the same key and effect: {c  NoSchedule <nil>}
    See 'kubectl taint -h' for help and examples
    [1]
    $ kubectl taint node k c:NoSchedule c-
    error: can not both modify and remove the following taint(s) in the same command: c=
    [1]
    $ kubectl taint node k b:NoSchedule-
    node/k untainted
    $ kubectl taint pod k b:NoSchedule
    error: invalid resource type pod, only node types are supported
    [1]
    $ kubectl taint node b:NoSchedule
    error: at least one resource name must be specified since 'all' parameter is not set
    [1]
    $ kubectl taint node k
    error: at least one taint update is required
    [1]
    $ kubectl taint node zz b:NoSchedule
    Error from server (NotFound): nodes "zz" not found
    [1]
  `);
});
