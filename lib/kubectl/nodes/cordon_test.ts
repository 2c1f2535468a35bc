// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { BARE_NODE, shellAfter } from "../../shell/testing.ts";

Deno.test("cordon and uncordon say whether the node changed", () => {
  shellAfter(BARE_NODE).check(`
    $ kubectl cordon k
    node/k cordoned
    $ kubectl cordon k
    node/k already cordoned
    $ kubectl uncordon k --dry-run=client
    node/k uncordoned (dry run)
    $ kubectl uncordon node/k
    node/k uncordoned
    $ kubectl uncordon k
    node/k already uncordoned
    $ kubectl cordon
    error: USAGE: cordon NODE [flags]
    See 'kubectl cordon -h' for help and examples
    [1]
    $ kubectl cordon zz
    Error from server (NotFound): nodes "zz" not found
    [1]
    $ kubectl cordon -l no=no
    $ kubectl cordon k -l no=no
    error: cannot specify both a node name and a --selector option
    See 'kubectl cordon -h' for help and examples
    [1]
  `);
});
