// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { BARE_NODE, shellAfter } from "../../shell/testing.ts";

Deno.test("label sets, guards and removes labels", () => {
  shellAfter(BARE_NODE).check(`
    $ kubectl label node k a=b
    node/k labeled
    $ kubectl label node k a=b
    node/k not labeled
    $ kubectl label node k a=c
    error: 'a' already has a value (b), and --overwrite is false
    [1]
    $ kubectl label node k a=c --overwrite
    node/k labeled
    $ kubectl label node k a- z-
    label "z" not found.
    node/k unlabeled
    $ kubectl label node k a-
    label "a" not found.
    node/k labeled
    $ kubectl label node k a=b=c
    error: invalid label spec: a=b=c
    [1]
    $ kubectl label node k
    error: at least one label update is required
    [1]
    $ kubectl label node zz a=b
    Error from server (NotFound): nodes "zz" not found
    [1]
    $ kubectl label node k a=b x
    error: all resources must be specified before label changes: x
    [1]
    $ kubectl label pods -l no=no a=b
    $ kubectl label node k q=r --dry-run=client
    node/k labeled (dry run)
  `);
});

Deno.test("annotate sets, guards and removes annotations", () => {
  shellAfter(BARE_NODE).check(`
    $ kubectl annotate node k a=b
    node/k annotated
    $ kubectl annotate node k a=b
    node/k annotated
    $ kubectl annotate node k a=c
    error: --overwrite is false but found the following declared annotation(s): 'a' already has a value (b)
    [1]
    $ kubectl annotate node k a- z-
    node/k annotated
    $ kubectl annotate pods -l no=no a=b
  `);
});
