import { assert, assertEquals } from "../dev_deps.ts";
import { testShell } from "./testing.ts";

Deno.test("pods that tolerate a taint for 0 s are replaced once a second, not endlessly in one instant", () => {
  const { run, session: { world } } = testShell({ nodes: "1x4cpu/16Gi" });
  const tolerations = [{ key: "repair", operator: "Exists", effect: "NoExecute", tolerationSeconds: 0 }];
  let created = 0;
  run(`kubectl create deployment web --image=app
    kubectl patch deployment web -p '${JSON.stringify({ spec: { template: { spec: { tolerations } } } })}'`);
  world.watchers.add(({ kind, before }) => assert(kind !== "Pod" || before || ++created < 100, "It loops"));
  run("kubectl taint nodes --all repair:NoExecute; sleep 5");
  assertEquals(created, 6);
});
