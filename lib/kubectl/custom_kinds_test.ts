// What kubectl prints here was recorded from Kubernetes 1.34.3.
import { type TestShell, testShell } from "../shell/testing.ts";

const definition = (scope: string, names: { kind: string; plural: string; shortNames?: string[] }) =>
  JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${names.plural}.example.com` },
    spec: {
      group: "example.com",
      scope,
      names,
      versions: [{
        name: "v1",
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: "object" } },
      }],
    },
  });

/** Neither the plural "mice" nor the scope of a Cage could be guessed. */
function petShop(): TestShell {
  const files = {
    "mice.json": definition("Namespaced", { kind: "Mouse", plural: "mice", shortNames: ["ms"] }),
    "cages.json": definition("Cluster", { kind: "Cage", plural: "cages" }),
    "jerry.yaml": "{apiVersion: example.com/v1, kind: Mouse, metadata: {name: jerry}}",
    "big.yaml": "{apiVersion: example.com/v1, kind: Cage, metadata: {name: big}}",
  };
  const shell = testShell({ nodes: "none", files });
  shell.run("kubectl apply -f mice.json,cages.json; kubectl apply -f jerry.yaml,big.yaml");
  return shell;
}

Deno.test("a definition gives its kind its names", () => {
  petShop().check(`
    $ for name in mice mouse ms; do kubectl get $name -o name; done
    mouse.example.com/jerry
    mouse.example.com/jerry
    mouse.example.com/jerry
    $ kubectl get mouse tom
    Error from server (NotFound): mice.example.com "tom" not found
    [1]
    $ kubectl api-resources --api-group example.com
    NAME    SHORTNAMES   APIVERSION       NAMESPACED   KIND
    cages                example.com/v1   false        Cage
    mice    ms           example.com/v1   true         Mouse
  `);
});

Deno.test("a definition gives its kind its scope", () => {
  petShop().check(`
    $ kubectl apply -f jerry.yaml,big.yaml
    mouse.example.com/jerry unchanged
    cage.example.com/big unchanged
    $ kubectl get cages -A
    NAME   AGE
    big    0s
    $ kubectl label cage big a=b -n kube-system
    cage.example.com/big labeled
    $ kubectl delete cage big
    cage.example.com "big" deleted
  `);
});

Deno.test("deleting a definition deletes its kind and its objects", () => {
  petShop().check(`
    $ kubectl delete crd mice.example.com
    customresourcedefinition.apiextensions.k8s.io "mice.example.com" deleted
    $ kubectl get mouse
    error: the server doesn't have a resource type "mouse"
    [1]
    $ kubectl apply -f mice.json > /dev/null; kubectl get mice
    No resources found in default namespace.
  `);
});
