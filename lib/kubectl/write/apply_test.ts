import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

const deployment = (containers: string): string =>
  `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: ${containers}
`;

const pod = (name: string, container: string): string =>
  `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\nspec:\n  containers:\n  - ${container}\n`;

const files = {
  "two.yaml": deployment("[{name: a, image: x}, {name: b, image: x}]"),
  "one.yaml": deployment("[{name: a, image: x, resources: {requests: {cpu: 0.5}}}]"),
  "pod.yaml": pod("good", "{name: c, image: x}"),
  "bad.yaml": pod("bad", "{name: c}"),
  "old.yaml": "apiVersion: apps/v1beta1\nkind: Deployment\nmetadata: {name: old}\n",
};

Deno.test("apply removes what the manifest dropped, and keeps what it never set", () => {
  testShell({ nodes: "none", files }).check(`
    $ kubectl apply -f two.yaml
    deployment.apps/web created
    $ kubectl scale deployment web --replicas=2
    deployment.apps/web scaled
    $ kubectl apply -f two.yaml
    deployment.apps/web unchanged
    $ kubectl apply -f one.yaml --dry-run=server
    deployment.apps/web configured (server dry run)
    $ kubectl get deployment web -o jsonpath='{.spec.template.spec.containers[*].name}'
    a b
    $ kubectl apply -f one.yaml
    deployment.apps/web configured
    $ kubectl get deployment web -o jsonpath='{.spec.replicas} {.spec.template.spec.containers[*].name}'
    2 a
    $ kubectl apply -f one.yaml # 0.5 is stored as 500m, so there is always a patch
    deployment.apps/web configured
  `);
});

Deno.test("apply goes on after an error, and gives the line of each fault", () => {
  testShell({ nodes: "none", files }).check(`
    $ kubectl apply -f bad.yaml
    The Pod "bad" is invalid: spec.containers[0].image: Required value
    podlab: bad.yaml:6: spec.containers[0].image
    [1]
    $ kubectl apply -f bad.yaml -f old.yaml -f pod.yaml
    pod/good created
    resource mapping not found for name: "old" namespace: "" from "old.yaml": no matches for kind "Deployment" in version "apps/v1beta1"
    ensure CRDs are installed first
    Error from server (Invalid): error when creating "bad.yaml": Pod "bad" is invalid: spec.containers[0].image: Required value
    podlab: old.yaml:1: apiVersion: Deployment is served as apiVersion: apps/v1
    podlab: bad.yaml:6: spec.containers[0].image
    [1]
  `);
});

Deno.test("a missing file or a wrong flag stops apply before it writes", () => {
  const shell = testShell({ nodes: "none", files });
  assertStringIncludes(shell.run("kubectl apply -f pod.yaml -f nope.yaml").err, "does not exist");
  assertStringIncludes(shell.run("kubectl apply -f pod.yaml -o xml").err, "unable to match a printer");
  assertEquals(shell.session.world.store.list("Pod"), []);
});

Deno.test("create, replace and delete work from manifests", () => {
  testShell({ nodes: "none", files }).check(`
    $ kubectl replace -f pod.yaml
    Error from server (NotFound): error when replacing "pod.yaml": pods "good" not found
    [1]
    $ kubectl create -f pod.yaml -f pod.yaml
    pod/good created
    Error from server (AlreadyExists): error when creating "pod.yaml": pods "good" already exists
    [1]
    $ kubectl replace --force -f pod.yaml
    pod "good" deleted from default namespace
    pod/good replaced
    $ kubectl delete -f pod.yaml -f bad.yaml --ignore-not-found
    pod "good" deleted from default namespace
  `);
});

Deno.test("an error in patching a Secret does not show its values", () => {
  const shell = testShell({ nodes: "none" });
  const apply = (fields: string) =>
    shell.run(
      `echo '{"apiVersion":"v1","kind":"Secret","metadata":{"name":"s"},${fields}}' | kubectl apply -f -`,
    );
  apply('"type":"Opaque"');
  const { err, code } = apply('"stringData":{"key":"hunter2"},"extra":1');
  assertEquals([code, err.includes("hunter2")], [1, false]);
});
