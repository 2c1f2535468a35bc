import { InputError } from "../base/errors.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import { evictionOrder, oomScoreAdj, shareCpu } from "./eviction.ts";

const pod = { spec: { containers: [{ name: "app" }, { name: "logs" }] } };

Deno.test("usage may be given by container, and critical pods are left out", () => {
  const critical = { spec: { ...pod.spec, priority: 2e9 } };
  const order = evictionOrder([{ pod: critical, usage: "1Gi" }, { pod, usage: { app: "1Ki", logs: 1 } }]);
  assertEquals(order.map(({ usage }) => usage), [1025]);
});

Deno.test("bad arguments to the kubelet's rules say what is wrong", () => {
  assertThrows(() => shareCpu([{ pod, usage: { db: 1 } }], 2), InputError, 'no container "db"');
  assertThrows(() => shareCpu([{ pod, usage: "-1" }], 2), InputError, "negative");
  assertThrows(() => evictionOrder([{ pod: {}, usage: 1 }]), InputError, "no containers");
  assertThrows(() => oomScoreAdj(pod, 0), InputError, "no memory");
});
