/** An informer of @kubernetes/client-node against `podlab serve`. */
import { fileURLToPath } from "node:url";
import { assertEquals } from "../../lib/dev_deps.ts";
import { deno, outputOf } from "../process.ts";
import { QUICK, withServed } from "./served.ts";

const PROGRAM = fileURLToPath(new URL("informer.ts", import.meta.url));
const REPLICAS = 40;

Deno.test({
  name: "an informer follows a rollout without missing an event",
  ignore: QUICK,
  fn: () =>
    withServed({ args: ["--nodes", "3x4cpu/16Gi"] }, async ({ kubeconfig, run }) => {
      const program = ["run", "-q", "-A", "--no-config", "--no-lock", PROGRAM, kubeconfig, String(REPLICAS)];
      const { since, heard, listed, cached } = JSON.parse(await outputOf(deno(program)));
      const count = (type: string): number => heard.filter((event: string) => event.startsWith(type)).length;
      assertEquals([count("ADDED"), count("DELETED")], [2 * REPLICAS, REPLICAS]);
      assertEquals(cached, listed);

      const url = `/api/v1/namespaces/default/pods?watch=1&timeoutSeconds=1&resourceVersion=${since}`;
      const history = (await outputOf(run("kubectl", ["get", "--raw", url]))).trim().split("\n")
        .map((line) => JSON.parse(line))
        .map(({ type, object: { metadata } }) => `${type} ${metadata.name} ${metadata.resourceVersion}`);
      assertEquals(heard, history);
    }),
});
