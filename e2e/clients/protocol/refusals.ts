import { assertEquals } from "../../../lib/dev_deps.ts";
import { waitFor } from "../../../props/conformance/harness/waiting.ts";
import { accepting, configMap, deployment, mergePatch, pod, typed } from "./samples.ts";
import type { Cases } from "./session.ts";

export const REFUSALS: Cases = {
  async "a wrong credential"({ same, path }) {
    const { reason } = await same(401, `GET ${path("pods")}`, { headers: { authorization: "Bearer wrong" } });
    assertEquals(reason, "Unauthorized");
  },

  async "what does not exist"({ same, expect, path }) {
    assertEquals((await same(404, `GET ${path("pods")}/none`)).reason, "NotFound");
    await same(404, `DELETE ${path("deployments", "apps/v1")}/none`);
    await same(404, `PUT ${path("configmaps")}/none`, configMap("none"));
    await same(404, `PATCH ${path("configmaps")}/none`, mergePatch({}));
    await same(404, "POST /api/v1/namespaces/none/configmaps", configMap("a"));
    await same(404, `GET ${path("gadgets")}`);
    await same(404, `GET ${path("configmaps")}/none/status`);
    await same(404, `GET ${path("nodes")}`);
    await expect(404, "GET /apis/none.test/v1");
  },

  async "conflicts"({ same, expect, path }) {
    const maps = path("configmaps");
    const first = await same(201, `POST ${maps}`, configMap("a"));
    assertEquals((await same(409, `POST ${maps}`, configMap("a"))).reason, "AlreadyExists");
    const second = await same(200, `PUT ${maps}/a`, { body: { ...first, data: { a: "2" } } });
    assertEquals((await same(409, `PUT ${maps}/a`, { body: first })).reason, "Conflict");
    await same(
      409,
      `PATCH ${maps}/a`,
      mergePatch({ metadata: { resourceVersion: first.metadata.resourceVersion } }),
    );
    const unchanged = await expect(200, `PUT ${maps}/a`, { body: second });
    assertEquals(unchanged.metadata.resourceVersion, second.metadata.resourceVersion);
  },

  async "invalid objects"({ same, expect, path }) {
    assertEquals((await same(422, `POST ${path("configmaps")}`, configMap("Not_A_Name"))).reason, "Invalid");
    await same(422, `POST ${path("configmaps")}`, configMap(""));
    await same(
      422,
      `POST ${path("pods")}`,
      pod("a", { containers: [{ name: "a" }], restartPolicy: "Often" }),
    );
    const deployments = path("deployments", "apps/v1");
    await expect(201, `POST ${deployments}`, deployment("web"));
    await same(422, `PATCH ${deployments}/web`, mergePatch({ spec: { replicas: -1 } }));
  },

  async "a body at odds with its path"({ same, expect, path }) {
    const maps = path("configmaps");
    await expect(201, `POST ${maps}`, configMap("a"));
    await same(400, `PUT ${maps}/a`, configMap("b"));
    await same(400, `POST ${maps}`, configMap("b", {}, { namespace: "default" }));
    await same(400, `POST ${maps}`, configMap("b", { a: 1 }));
    await same(400, `POST ${maps}`, pod("b"));
    await same(201, `POST ${maps}`, { body: { metadata: { name: "no-kind" } } });
  },

  async "media types and methods"({ same, expect, path }) {
    const maps = path("configmaps");
    await same(201, `POST ${maps}`, typed("application/yaml", "metadata:\n  name: a\ndata:\n  a: b\n"));
    await same(415, `POST ${maps}`, typed("text/plain", "{}"));
    await same(415, `PATCH ${maps}/a`, { body: {} });
    await same(406, `GET ${maps}/a`, accepting("text/csv"));
    await same(406, `GET ${maps}`, accepting("text/csv"));
    await same(406, `GET ${maps}/a`, accepting("application/json;as=Gadget;v=v1;g=meta.k8s.io"));
    await same(405, `POST ${maps}/a`, configMap("a"));
    await same(405, `PUT ${maps}`, configMap("a"));
    await same(405, "DELETE /api/v1/namespaces");
    // The message is that of the server's JSON parser.
    assertEquals((await expect(400, `POST ${maps}`, { body: "{" })).reason, "BadRequest");
  },

  async "a body over 3 MiB"({ same, expect, path }) {
    const { reason } = await same(
      413,
      `POST ${path("configmaps")}`,
      configMap("a", { a: "x".repeat(3 << 20) }),
    );
    assertEquals(reason, "RequestEntityTooLarge");
    await expect(404, `GET ${path("configmaps")}/a`);
  },

  async "dry run"({ same, expect, path }) {
    const maps = path("configmaps");
    await same(201, `POST ${maps}?dryRun=All`, configMap("a"));
    await expect(404, `GET ${maps}/a`);
    const stored = await expect(201, `POST ${maps}`, configMap("a"));
    await same(200, `PUT ${maps}/a?dryRun=All`, configMap("a", { a: "2" }));
    assertEquals((await same(200, `PATCH ${maps}/a?dryRun=All`, mergePatch({ data: { a: "3" } }))).data, {
      a: "3",
    });
    await same(200, `DELETE ${maps}/a?dryRun=All`);
    await same(200, `DELETE ${maps}/a`, { body: { dryRun: ["All"] } });
    await same(422, `POST ${maps}?dryRun=Some`, configMap("b"));
    assertEquals(await expect(200, `GET ${maps}/a`), stored);
  },

  async "field validation"({ same, send, path }) {
    const maps = path("configmaps");
    const odd = (name: string): object => configMap(name, {}, { colour: "red" });
    assertEquals((await send(`POST ${maps}`, odd("a"))).warnings, [`unknown field "metadata.colour"`]);
    await same(201, `POST ${maps}?fieldValidation=Warn`, odd("b"));
    await same(201, `POST ${maps}?fieldValidation=Ignore`, odd("c"));
    await same(400, `POST ${maps}?fieldValidation=Strict`, odd("d"));
    await same(422, `POST ${maps}?fieldValidation=Loose`, odd("e"));
    await same(200, `PATCH ${maps}/a`, mergePatch({ colour: "red" }));
  },

  async "a repeated field"({ same, path }) {
    const body = `{"metadata": {"name": "a", "name": "b"}}`;
    await same(400, `POST ${path("configmaps")}?fieldValidation=Strict`, { body });
    assertEquals((await same(201, `POST ${path("configmaps")}`, { body })).metadata.name, "b");
  },

  async "a warning from admission"({ expect, send, compare, path, namespace }) {
    const labels = { "pod-security.kubernetes.io/warn": "baseline" };
    await expect(200, `PATCH /api/v1/namespaces/${namespace}`, mergePatch({ metadata: { labels } }));
    const warnings = await waitFor("the warning", async () => {
      const { warnings } = await send(`POST ${path("pods")}?dryRun=All`, pod("a", { hostPID: true }));
      return warnings.length > 0 && warnings;
    }, { timeoutMs: 5000 });
    compare("the warnings", warnings);
  },
};
