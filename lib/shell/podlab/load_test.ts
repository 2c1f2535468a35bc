import { assertEquals } from "../../dev_deps.ts";
import { testShell } from "../testing.ts";

/** A shell with a Deployment of three pods, the first of which is `$POD`. */
function web(files?: Record<string, string>) {
  const shell = testShell({ files });
  shell.run(
    "kubectl create deployment web --image=nginx --replicas=3; POD=$(kubectl get pods -o name | head -1)",
  );
  const usageAfter = (script: string): string[] => {
    assertEquals(shell.run(script).err, "");
    return shell.run("kubectl top pods --no-headers --sort-by=cpu").out.match(/\d+m +\d+Mi/g)!
      .map((row) => row.replace(/ +/, " "));
  };
  return { ...shell, usageAfter };
}

Deno.test("a workload's load is shared by its Ready pods, and a later call replaces what it names", () => {
  const { usageAfter } = web();
  assertEquals(usageAfter("podlab load deploy/web --cpu 900m --memory 300Mi"), Array(3).fill("300m 100Mi"));
  assertEquals(usageAfter("podlab load deploy/web --cpu 600m"), Array(3).fill("200m 100Mi"));
  assertEquals(usageAfter("podlab load $POD --cpu 1"), ["1000m 100Mi", "200m 100Mi", "200m 100Mi"]);
  assertEquals(usageAfter("podlab load $POD --clear"), Array(3).fill("200m 100Mi"));
  assertEquals(usageAfter("kubectl scale deploy/web --replicas=2"), Array(2).fill("300m 150Mi"));
  assertEquals(usageAfter("kubectl delete deploy/web; kubectl create deploy web --image=nginx"), ["0m 0Mi"]);
});

Deno.test("a curve steps on the clock, and its last row holds", () => {
  const { usageAfter } = web({ "day.csv": "time,cpu\n10,300m\n1m,3\n" });
  assertEquals(usageAfter("sleep 5; podlab load deploy/web --profile day.csv; sleep 9")[0], "0m 0Mi");
  assertEquals(usageAfter("sleep 1")[0], "100m 0Mi");
  assertEquals(usageAfter("sleep 50")[0], "1000m 0Mi");
  assertEquals(usageAfter("sleep 1d")[0], "1000m 0Mi");
});

Deno.test("replicas that start together share memory at once, and too much of it is a crash loop that settles", () => {
  const { run } = testShell();
  run(`kubectl create deployment web --image=nginx --replicas=0
    kubectl patch deploy web -p '{"spec":{"template":{"spec":{"containers":[{"name":"nginx","resources":{"limits":{"memory":"128Mi"}}}]}}}}'
    podlab load deploy/web --memory 300Mi
    kubectl scale deploy/web --replicas=3`);
  assertEquals(run("kubectl get pods | grep -c 'Running  *0'").out, "3\n");
  run("podlab load deploy/web --memory 600Mi; sleep 1000");
  assertEquals(run("kubectl get pods | grep -c CrashLoopBackOff").out, "3\n");
});

Deno.test("podlab load says what is wrong with its arguments", () => {
  web({ "day.csv": "time,cpu\n0,1\n" }).check(`
    $ podlab load deploy/web
    error: give a load with --cpu, --memory, --ephemeral-storage, --pids or --profile, or --clear it
    [1]
    $ podlab load deploy/web --cpu=-1
    error: --cpu: "-1" is negative
    [1]
    $ podlab load deploy/web --cpu 1 --profile day.csv
    error: --cpu and the profile both set cpu
    [1]
    $ podlab load deploy/web --cpu 1 -c db
    error: Deployment web keeps no container "db" running: choose from nginx
    [1]
    $ podlab load node/kube-node1 --cpu 1
    error: podlab load takes a pod or a workload, not a Node
    [1]`);
});
