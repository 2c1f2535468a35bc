// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { BARE_NODE, shellAfter } from "../../shell/testing.ts";

Deno.test("patch takes three kinds of patch, and refuses bad ones", () => {
  shellAfter("kubectl create deployment w --image=x --replicas=0", BARE_NODE).check(`
    $ kubectl patch deploy w -p '{"spec":{"replicas":0}}'
    deployment.apps/w patched (no change)
    $ kubectl patch deploy w -p '{"spec":{"foo":0}}'
    Warning: unknown field "spec.foo"
    deployment.apps/w patched (no change)
    $ kubectl patch deploy w --type=merge -p '{"spec":{"replicas":-1}}'
    The Deployment "w" is invalid: spec.replicas: Invalid value: -1: must be greater than or equal to 0
    [1]
    $ kubectl patch deploy w -p '{"spec":{"minReadySeconds":3}}' --dry-run=server
    deployment.apps/w patched
    $ kubectl patch deploy w -p '{"spec":{"minReadySeconds":3}}' --dry-run=client
    deployment.apps/w patched
    $ kubectl patch deploy w -p '{"spec":{"template":{"spec":{"containers":[{"image":"a"}]}}}}'
    Error from server: map: map[image:a] does not contain declared merge key: name
    podlab: each item of this list needs a "name", which says which one it is
    [1]
    $ kubectl patch deploy w -p '[]'
    Error from server (BadRequest): json: cannot unmarshal array into Go value of type map[string]interface {}
    podlab: this patch must be a mapping; a list of steps needs --type=json
    [1]
    $ kubectl patch deploy w --type=json -p '{}'
    Error from server (BadRequest): error decoding patch: json: cannot unmarshal object into Go value of type []handlers.jsonPatchOp
    podlab: --type=json takes a list of steps
    [1]
    $ kubectl patch deploy w --type=json -p '[{"op":"remove","path":"/spec/x"}]'
    The request is invalid: the server rejected our request due to an error in our request
    podlab: /spec/x does not exist
    [1]
    $ kubectl patch deploy w --type=json -p '[{"op":"replace","path":"/spec/minReadySeconds","value":3}]'
    deployment.apps/w patched
    $ kubectl patch deploy w -p '{"metadata":{"name":"z"}}'
    Error from server (BadRequest): the name of the object (z) does not match the name on the URL (w)
    [1]
    $ kubectl patch deploy w
    error: must specify --patch or --patch-file containing the contents of the patch
    [1]
    $ kubectl patch node k --subresource=status -p '{"status":{"capacity":{"a/b":"2"}}}'
    node/k patched
  `);
});
