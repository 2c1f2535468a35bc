import { assertMatch } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";

const PODS = `
apiVersion: v1
kind: Pod
metadata: { name: api }
spec: { containers: [{ name: web, image: nginx }, { name: log, image: busybox }] }
---
apiVersion: v1
kind: Pod
metadata: { name: db, labels: { tier: data } }
spec: { containers: [{ name: db, image: postgres }] }`;

function shell() {
  const made = testShell({ nodes: "1x4cpu/4Gi", files: { "pods.yaml": PODS } });
  made.run("kubectl apply -f pods.yaml");
  return made;
}

Deno.test("kubectl top lists, sorts and sums", () => {
  shell().check(`
    $ podlab load pod/api --cpu 100m --memory 64Mi; podlab load pod/api -c log --cpu 5m
    $ podlab load pod/db --cpu 1 --memory 1Gi
    $ kubectl top pods --sort-by=memory --sum
    NAME   CPU(cores)   MEMORY(bytes)
    db     1000m        1024Mi
    api    105m         64Mi
           ________     ________
           1105m        1088Mi
    $ kubectl top pod api --containers
    POD   NAME   CPU(cores)   MEMORY(bytes)
    api   log    5m           0Mi
    api   web    100m         64Mi
    $ kubectl top po -A -l tier=data --no-headers
    default   db    1000m   1024Mi
    $ kubectl top nodes
    NAME     CPU(cores)   CPU(%)   MEMORY(bytes)   MEMORY(%)
    node-1   1105m        27%      1088Mi          26%
    $ kubectl top pods -n kube-public
    No resources found in kube-public namespace.
    $ kubectl top pods --sort-by=name
    error: --sort-by accepts only cpu or memory
    [1]`);
});

Deno.test("kubectl exec starts a load that lasts until it is killed or times out", () => {
  shell().check(`
    $ kubectl exec -it api -- sha256sum /dev/zero
    Defaulted container "web" out of: web, log
    podlab: sha256sum keeps running in api until it is killed or its container ends
    $ kubectl exec api -c log -- sh -c 'stress --cpu 2 --timeout 1m &'
    podlab: stress keeps running in api for 1m0s
    $ kubectl top pod api --no-headers
    api   3000m   0Mi
    $ sleep 60; kubectl top pod api --no-headers
    api   1000m   0Mi
    $ kubectl exec api -c log -- pkill sha
    command terminated with exit code 1
    [1]
    $ kubectl exec -q api -- pkill -9 sha; kubectl top pod api --no-headers
    api   0m    0Mi
    $ kubectl exec db -- ls /
    error: Podlab runs no image, so it cannot tell what "ls /" would do. See "kubectl exec --help" for the commands and files that it knows.
    [1]`);
});

Deno.test("fractional shares of a load add up to the load", () => {
  const { run } = testShell({ nodes: "1x4cpu/4Gi" });
  run("kubectl create deployment web --image=nginx --replicas=3; podlab load deployment/web --cpu 2");
  assertMatch(run("kubectl top pods --sum").out, / 667m .* 2000m /s);
  assertMatch(run("kubectl top nodes").out, / 2000m /);
});

Deno.test("without a metrics API, top checks its arguments and then looks for nothing", () => {
  testShell({ config: { metricsServer: false } }).check(`
    $ kubectl top node a -l x=y
    error: only one of NAME or --selector can be provided
    [1]
    $ kubectl top pod a -l x=y
    error: only one of NAME or selector can be provided
    [1]
    $ kubectl top pods -l '=('
    error: found '=', expected: !, identifier, or 'end of string'
    [1]
    $ kubectl top pod absent
    error: Metrics API not available
    [1]
    $ kubectl top nodes
    error: Metrics API not available
    [1]`);
});
