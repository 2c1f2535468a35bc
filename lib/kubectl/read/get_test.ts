import { shellAfter, testShell } from "../../shell/testing.ts";

const PODS =
  `kubectl run web-10 --image=nginx -l app=web; kubectl run web-2 --image=nginx -l app=web,tier=x; sleep 130`;

Deno.test("get prints tables, sorted and selected", () => {
  shellAfter(PODS).check(`
    $ kubectl get po -A -L tier --show-labels
    NAMESPACE   NAME     READY   STATUS    RESTARTS   AGE     TIER   LABELS
    default     web-10   0/1     Pending   0          2m10s          app=web
    default     web-2    0/1     Pending   0          2m10s   x      app=web,tier=x
    $ kubectl get pod/web-2 ns/default
    NAME        READY   STATUS    RESTARTS   AGE
    pod/web-2   0/1     Pending   0          2m10s

    NAME                STATUS   AGE
    namespace/default   Active   2m10s
    $ kubectl get pods --sort-by=.metadata.name -o custom-columns=N:.metadata.name,L:metadata.labels,X:.x
    N        L                     X
    web-2    map[app:web tier:x]   <none>
    web-10   map[app:web]          <none>
    $ kubectl get pods -l '!tier' --field-selector spec.nodeName=,status.phase!=Running -o name
    pod/web-10
    $ kubectl get pods -o jsonpath='{.kind} {.items[*].metadata.name}'
    List web-10 web-2`);
});

Deno.test("get says what is missing or wrong", () => {
  testShell({ nodes: "none" }).check(`
    $ kubectl get pods
    No resources found in default namespace.
    $ kubectl get pods,nodes
    No resources found
    $ kubectl get pod x --ignore-not-found
    $ kubectl get deploy x
    Error from server (NotFound): deployments.apps "x" not found
    [1]
    $ kubectl get foo
    error: the server doesn't have a resource type "foo"
    [1]
    $ kubectl get po --field-selector spec.foo=1
    Error from server (BadRequest): Unable to find "/v1, Resource=pods" that match label selector "", field selector "spec.foo=1": field label not supported: spec.foo
    [1]`);
});

Deno.test("-f takes several files with commas, in get as in apply", () => {
  shellAfter("for name in a b; do kubectl create configmap $name -o yaml > $name.yaml; done").check(`
    $ kubectl get -f a.yaml,b.yaml -o name
    configmap/a
    configmap/b`);
});

Deno.test("get shows the printer columns of a custom kind's definition", () => {
  const columns = [
    { name: "Size", type: "integer", jsonPath: ".spec.size" },
    { name: "Color", type: "string", jsonPath: ".spec.color", priority: 1 },
  ];
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  const definition = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "toys.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Toy", plural: "toys" },
      versions: [{ name: "v1", served: true, storage: true, schema, additionalPrinterColumns: columns }],
    },
  };
  const toy = {
    apiVersion: "example.com/v1",
    kind: "Toy",
    metadata: { name: "ball" },
    spec: { size: 2, color: "red" },
  };
  shellAfter(...[definition, toy].map((it) => `echo '${JSON.stringify(it)}' | kubectl create -f -`)).check(`
    $ kubectl get toys
    NAME   SIZE
    ball   2
    $ kubectl get toys -o wide
    NAME   SIZE   COLOR
    ball   2      red
  `);
});
