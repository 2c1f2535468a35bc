/** The real Helm against `podlab serve`. */
import { fileURLToPath } from "node:url";
import { assertEquals, assertMatch, assertStringIncludes } from "../../lib/dev_deps.ts";
import { outputOf } from "../process.ts";
import { QUICK, type Served, withServed } from "./served.ts";

const HOOKS_CHART = fileURLToPath(new URL("hooks_chart", import.meta.url));
const FINISHING = { args: ["--nodes", "3x4cpu/16Gi", "--finish-after", "1s", "--speed", "5"] };

/** A command is split at its spaces. `more` are words that may have some. */
function clientsOf({ run }: Served) {
  const helm = (command: string, ...more: string[]) => run("helm", [...command.split(" "), ...more]);
  return {
    helm: (command: string, ...more: string[]) => outputOf(helm(command, ...more)),
    async refusal(command: string, ...more: string[]): Promise<string> {
      const { code, stderr } = await helm(command, ...more);
      assertEquals(code, 1, stderr);
      return stderr;
    },
    get: async (what: string, path: string) =>
      (await outputOf(run("kubectl", ["get", ...what.split(" "), "-o", `jsonpath=${path}`]))).trim(),
  };
}

Deno.test("Helm installs, tests, upgrades, rolls back and uninstalls its starter chart", () =>
  withServed(FINISHING, async (served) => {
    const { helm, get } = clientsOf(served);
    const pods = () =>
      get("pods -n shop --field-selector status.phase=Running", "{..spec.containers[0].image}");
    await helm("create web");
    await helm("install demo web -n shop --create-namespace --wait --timeout 1m --set image.tag=1");
    assertEquals(await pods(), "nginx:1");
    assertMatch(await helm("test demo -n shop --timeout 1m"), /Phase: +Succeeded/);
    await helm("upgrade demo web -n shop --wait --timeout 1m --set image.tag=2,replicaCount=2");
    assertEquals(await pods(), "nginx:2 nginx:2");
    await helm("rollback demo 1 -n shop --wait --timeout 1m");
    assertEquals(await pods(), "nginx:1");
    assertMatch(await helm("list -A"), /demo\s+shop\s+3\s.*deployed/);
    await helm("uninstall demo -n shop --wait --timeout 1m");
    assertEquals(await get("deployments,replicasets,services,secrets -n shop", "{.items}"), "[]");
  }));

Deno.test("Helm runs a chart's hooks, and the chart's definition judges its custom resource", () =>
  withServed(FINISHING, async (served) => {
    const { helm, refusal, get } = clientsOf(served);
    const queue = () => get("queue outbox", "{.metadata.generation} {.spec}");
    await helm("install mail --wait --timeout 1m", HOOKS_CHART);
    assertEquals(await queue(), '1 {"order":"fifo","shards":2}');
    assertEquals(
      await get("job/migrate-1 pod/announce", "{..status.succeeded} {..status.phase}"),
      "1 Succeeded",
    );
    await helm("upgrade mail --wait --timeout 1m --set shards=3", HOOKS_CHART);
    assertEquals(await queue(), '2 {"order":"fifo","shards":3}');
    if (QUICK) return;

    assertStringIncludes(
      await refusal("upgrade mail --timeout 1m --set shards=-1", HOOKS_CHART),
      "spec.shards in body should be greater than or equal to 0",
    );
    assertStringIncludes(
      await refusal("upgrade mail --timeout 1m --set-string migration=false", HOOKS_CHART),
      "pre-upgrade hooks failed",
    );
    await helm("rollback mail 1 --wait --timeout 1m");
    assertEquals(await queue(), '3 {"order":"fifo","shards":2}');
    await helm("uninstall mail --wait --timeout 1m");
    assertEquals(await get("queues", "{.items}"), "[]");
  }));

Deno.test({
  name: "a dry run stores nothing, and a wait for what cannot happen times out",
  ignore: QUICK,
  fn: () =>
    withServed({ args: ["--nodes", "1x1cpu/1Gi"] }, async (served) => {
      const { helm, refusal, get } = clientsOf(served);
      await helm("create web");
      assertStringIncludes(await helm("install demo web --dry-run=server"), "kind: Deployment");
      assertEquals(await get("deployments,secrets", "{.items}"), "[]");

      assertStringIncludes(
        await refusal("install demo web --wait --timeout 5s --set resources.requests.cpu=2"),
        "Deployment/default/demo-web not ready",
      );
      assertStringIncludes((await served.podlab(["why", "deployment/demo-web"])).stdout, "Insufficient cpu");

      await refusal("install mail --timeout 5s", HOOKS_CHART);
      assertEquals(await get("job migrate-1", "{.status.active}"), "1");
    }),
});
