import { list } from "../../client/calls.ts";
import { connect } from "../../cluster/connect.ts";
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { testShell } from "../../shell/testing.ts";
import { contextOf } from "../print/describe/context.ts";
import { describeObject } from "../print/describe/describe.ts";

const WEB = `kubectl create deployment web --image=nginx --replicas=0
kubectl patch deploy web -p '{"spec":{"replicas":2,"template":{"spec":{"containers":[{"name":"nginx","resources":{"requests":{"cpu":"1625m"}}}]}}}}'`;

Deno.test("describe adds up what a node's pods reserve, and finds pods by prefix", () => {
  const { run } = testShell({ nodes: "1x4cpu/8Gi" });
  run(WEB);
  assertMatch(run("kubectl describe nodes").out, /\n {2}cpu {16}3250m \(81%\) {2}0 \(0%\)\n/);
  const { out } = run("kubectl describe pod web");
  assertStringIncludes(out, "    Requests:\n      cpu:        1625m\n");
  assertMatch(out, /Normal +Scheduled +0s +default-scheduler +Successfully assigned default\/web-/);
  assertMatch(run("kubectl describe deploy web").out, /NewReplicaSet: +web-\w+ \(2\/2 replicas created\)/);
});

Deno.test("describe prints something for every object of the lab", () => {
  const { run, session } = testShell();
  run(WEB);
  for (const kind of session.world.store.kinds()) {
    const { text, code } = run(`kubectl describe ${kind} -A && kubectl get ${kind} -A -o wide`);
    assert(code === 0 && !/undefined|NaN|\[object/.test(text), text);
  }
});

Deno.test("describe shows no secret and no control character", () => {
  const { run } = testShell({ nodes: "none" });
  run(`kubectl create secret generic s --from-literal=k=hello; kubectl annotate secret s 'a=\x1b[2J'`);
  const { out } = run("kubectl describe secret s");
  assertStringIncludes(out, "Annotations:  a: \\u001b[2J\n\nType:  Opaque\n\nData\n====\nk:  5 bytes\n");
  assertFalse(/hello|aGVsbG8/.test(out));
});

Deno.test("describing many workloads lists their pods once", () => {
  const { run, session } = testShell();
  run("for n in 1 2 3; do kubectl create deployment web$n --image=nginx --replicas=$n; done");
  const client = connect(session.world);
  const asked: string[] = [];
  const context = contextOf({
    ...client,
    request(request) {
      asked.push(request.resource.id);
      return client.request(request);
    },
  });
  const running = list(client, "ReplicaSet", "default").map((set) =>
    /(\d+) Running/.exec(describeObject(context, set, false))![1]
  );
  assertEquals([running, asked], [["1", "2", "3"], ["Pod"]]);
});
