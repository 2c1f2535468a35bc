import { assertEquals } from "../../../lib/dev_deps.ts";
import { CONTAINER, deployment, mergePatch, pod, strategicPatch } from "./samples.ts";
import type { Cases, Sending } from "./session.ts";

const eviction = (name: string): Sending => ({
  body: { apiVersion: "policy/v1", kind: "Eviction", metadata: { name } },
});
const cpu = (amount: string): object => ({
  containers: [{ ...CONTAINER, resources: { requests: { cpu: amount } } }],
});

export const SUBRESOURCES: Cases = {
  async "status and spec are written apart"({ same, expect, path }) {
    const a = `${path("pods")}/a`;
    await same(201, `POST ${path("pods")}`, pod("a"));
    const both = (text: string): Sending =>
      mergePatch({ spec: { activeDeadlineSeconds: 99 }, status: { message: text } });
    const first = await same(200, `PATCH ${a}/status`, both("first"));
    assertEquals([first.spec.activeDeadlineSeconds, first.status.message], [undefined, "first"]);
    const second = await expect(200, `PATCH ${a}`, both("second"));
    assertEquals([second.spec.activeDeadlineSeconds, second.status.message, second.metadata.generation], [
      99,
      "first",
      2,
    ]);
    assertEquals(await expect(200, `GET ${a}/status`), second);
    await same(405, `DELETE ${a}/status`);
  },

  async "scale"({ same, expect, path }) {
    const web = `${path("deployments", "apps/v1")}/web`;
    await expect(201, `POST ${path("deployments", "apps/v1")}`, deployment("web"));
    assertEquals((await same(200, `GET ${web}/scale`)).kind, "Scale");
    const scale = (replicas: number): Sending => ({
      body: { apiVersion: "autoscaling/v1", kind: "Scale", metadata: { name: "web" }, spec: { replicas } },
    });
    await same(422, `PUT ${web}/scale`, scale(-1));
    await same(200, `PUT ${web}/scale`, scale(2));
    assertEquals((await expect(200, `PATCH ${web}/scale`, mergePatch({ spec: { replicas: 3 } }))).spec, {
      replicas: 3,
    });
    assertEquals((await expect(200, `GET ${web}`)).spec.replicas, 3);
  },

  async "binding"({ same, expect, path }) {
    const binding = (name: string): Sending => ({
      body: { metadata: { name }, target: { kind: "Node", name: "node-1" } },
    });
    for (const name of ["a", "b"]) await expect(201, `POST ${path("pods")}`, pod(name));
    await same(201, `POST ${path("pods")}/a/binding`, binding("a"));
    await same(409, `POST ${path("pods")}/a/binding`, binding("a"));
    await same(201, `POST ${path("bindings")}`, binding("b"));
    assertEquals((await expect(200, `GET ${path("pods")}`)).items.map(({ spec }) => spec.nodeName), [
      "node-1",
      "node-1",
    ]);
  },

  async "eviction"({ same, expect, path }) {
    const pods = path("pods");
    await expect(201, `POST ${pods}`, pod("a"));
    await same(400, `POST ${pods}/a/eviction`, eviction("b"));
    await same(201, `POST ${pods}/a/eviction?dryRun=All`, eviction("a"));
    await same(201, `POST ${pods}/a/eviction`, eviction("a"));
    await same(404, `POST ${pods}/a/eviction`, eviction("a"));
  },

  async "a budget refuses an eviction"({ same, expect, send, path }) {
    const budgets = path("poddisruptionbudgets", "policy/v1");
    await expect(201, `POST ${path("pods")}`, pod("a"));
    const running = { phase: "Running", conditions: [{ type: "Ready", status: "True" }] };
    await expect(200, `PATCH ${path("pods")}/a/status`, mergePatch({ status: running }));
    await expect(201, `POST ${budgets}`, {
      body: { metadata: { name: "all" }, spec: { minAvailable: 1, selector: {} } },
    });
    // What the disruption controller writes, where there is one.
    const status = { observedGeneration: 1, currentHealthy: 1, desiredHealthy: 1, expectedPods: 1 };
    await send(`PATCH ${budgets}/all/status`, mergePatch({ status }));
    assertEquals(
      (await same(429, `POST ${path("pods")}/a/eviction`, eviction("a"))).reason,
      "TooManyRequests",
    );
  },

  async "resize"({ expect, compare, path }) {
    const a = `${path("pods")}/a`;
    await expect(201, `POST ${path("pods")}`, pod("a", cpu("100m")));
    // The message ends in a Go diff of the two specs.
    assertEquals((await expect(422, `PATCH ${a}`, strategicPatch({ spec: cpu("200m") }))).reason, "Invalid");
    const { spec, metadata } = await expect(200, `PATCH ${a}/resize`, strategicPatch({ spec: cpu("200m") }));
    assertEquals(metadata.generation, 2);
    compare("the containers", spec.containers);
  },

  async "the log of a pod with no node"({ same, expect, path }) {
    await expect(201, `POST ${path("pods")}`, pod("a"));
    await expect(204, `GET ${path("pods")}/a/log`);
    await same(400, `GET ${path("pods")}/a/log?container=other`);
    await same(404, `GET ${path("pods")}/none/log`);
  },

  async "a namespace's finalizers"({ expect, namespace }) {
    const path = `/api/v1/namespaces/${namespace}`;
    const body = { metadata: { name: namespace }, spec: { finalizers: ["example.test/hold"] } };
    assertEquals((await expect(200, `PUT ${path}`, { body })).spec.finalizers, ["kubernetes"]);
    assertEquals((await expect(200, `PUT ${path}/finalize`, { body })).spec, body.spec);
  },

  async "the scale of other kinds"({ same, expect, path }) {
    const { spec } = deployment("a").body as { spec: object };
    for (
      const [collection, own] of [
        [path("replicasets", "apps/v1"), {}],
        [path("statefulsets", "apps/v1"), {}],
        [path("replicationcontrollers"), { selector: { app: "a" } }],
      ] as const
    ) {
      await expect(201, `POST ${collection}`, {
        body: { metadata: { name: "a" }, spec: { ...spec, ...own } },
      });
      assertEquals((await same(200, `GET ${collection}/a/scale`)).status.selector, "app=a");
    }
  },

  async "reviews"({ same, expect }) {
    const spec = { resourceAttributes: { verb: "get", resource: "pods" } };
    const review = await expect(201, "POST /apis/authorization.k8s.io/v1/selfsubjectaccessreviews", {
      body: { spec },
    });
    assertEquals(review.status.allowed, true);
    await same(405, "GET /apis/authorization.k8s.io/v1/selfsubjectaccessreviews");
  },
};
