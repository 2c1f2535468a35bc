import { assertEquals } from "../../../lib/dev_deps.ts";
import {
  applyPatch,
  configMap,
  CONTAINER,
  deployment,
  jsonPatch,
  mergePatch,
  strategicPatch,
} from "./samples.ts";
import type { Body, Cases } from "./session.ts";

const SIDECAR = { name: "sidecar", image: "sidecar:1" };

function containersIn({ spec }: Body): string[] {
  const template = spec.template as { spec: { containers: { name: string }[] } };
  return template.spec.containers.map(({ name }) => name);
}

const managersOf = ({ metadata }: Body): string[] =>
  (metadata.managedFields ?? []).map(({ manager, operation }) => `${manager} ${operation}`).sort();

export const PATCHES: Cases = {
  async "JSON patch and merge patch"({ same, expect, path }) {
    const a = `${path("configmaps")}/a`;
    await expect(201, `POST ${path("configmaps")}`, configMap("a", { a: "1", b: "2" }));
    assertEquals((await same(200, `PATCH ${a}`, mergePatch({ data: { a: null, c: "3" } }))).data, {
      b: "2",
      c: "3",
    });
    const move = [{ op: "test", path: "/data/b", value: "2" }, {
      op: "move",
      from: "/data/b",
      path: "/data/d",
    }];
    assertEquals((await same(200, `PATCH ${a}`, jsonPatch(move))).data, { c: "3", d: "2" });
    await same(422, `PATCH ${a}`, jsonPatch(move));
    await same(400, `PATCH ${a}`, jsonPatch({}));
    await same(400, `PATCH ${a}`, mergePatch({ metadata: { name: "b" } }));
  },

  async "a strategic patch merges lists that a merge patch replaces"({ expect, path }) {
    const deployments = path("deployments", "apps/v1");
    await expect(201, `POST ${deployments}`, deployment("web"));
    const after = async (patch: typeof mergePatch, container: object): Promise<string[]> =>
      containersIn(
        await expect(
          200,
          `PATCH ${deployments}/web`,
          patch({ spec: { template: { spec: { containers: [container] } } } }),
        ),
      );
    assertEquals(await after(strategicPatch, SIDECAR), ["sidecar", "app"]);
    assertEquals(await after(strategicPatch, { name: "app", $patch: "delete" }), ["sidecar"]);
    assertEquals(await after(mergePatch, CONTAINER), ["app"]);
  },

  async "a generation counts changes of content"({ expect, path }) {
    const template = (image: string): object => ({
      template: { spec: { containers: [{ ...CONTAINER, image }] } },
    });
    const backend = (number: number): object => ({
      spec: { defaultBackend: { service: { name: "a", port: { number } } } },
    });
    for (
      const [collection, first, second] of [
        [path("podtemplates"), template("app:1"), template("app:2")],
        [path("ingresses", "networking.k8s.io/v1"), backend(80), backend(81)],
        [path("networkpolicies", "networking.k8s.io/v1"), { spec: {} }, {
          spec: { policyTypes: ["Egress"] },
        }],
        [path("endpointslices", "discovery.k8s.io/v1"), { addressType: "IPv4" }, {
          metadata: { labels: { a: "b" } },
        }],
      ] as const
    ) {
      const writes = [
        await expect(201, `POST ${collection}`, { body: { metadata: { name: "a" }, ...first } }),
        await expect(200, `PATCH ${collection}/a`, mergePatch({ metadata: { annotations: { a: "b" } } })),
        await expect(200, `PATCH ${collection}/a`, mergePatch(second)),
      ];
      assertEquals(writes.map(({ metadata }) => metadata.generation), [1, 1, 2], collection);
    }
  },

  async "apply creates, prunes, and changes nothing twice"({ same, expect, path }) {
    const line = `PATCH ${path("configmaps")}/a?fieldManager=one`;
    await same(201, line, applyPatch(configMap("a", { a: "1", b: "2" })));
    const pruned = await same(
      200,
      line,
      applyPatch({ body: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: '1'}" }),
    );
    assertEquals(pruned.data, { a: "1" });
    assertEquals(await expect(200, line, applyPatch(configMap("a"))), pruned);
  },

  async "apply conflicts"({ same, expect, path }) {
    const by = (manager: string): string => `PATCH ${path("configmaps")}/a?fieldManager=${manager}`;
    await expect(201, by("one"), applyPatch(configMap("a", { a: "1", b: "1" })));
    assertEquals((await same(409, by("two"), applyPatch(configMap("a", { a: "2" })))).reason, "Conflict");
    await same(409, by("two"), applyPatch(configMap("a", { a: "2", b: "2" })));
    assertEquals(managersOf(await expect(200, by("two"), applyPatch(configMap("a")))), [
      "one Apply",
      "two Apply",
    ]);
    const forced = await expect(
      200,
      `${by("two")}&force=true`,
      applyPatch(configMap("a", { a: "2", b: "2" })),
    );
    assertEquals([forced.data, managersOf(forced)], [{ a: "2", b: "2" }, ["two Apply"]]);
    await expect(200, by("three"), mergePatch({ data: { b: "3" } }));
    await same(409, by("two"), applyPatch(configMap("a", { b: "2" })));
  },

  async "two managers share a list"({ expect, compare, path }) {
    const by = (manager: string): string =>
      `PATCH ${path("deployments", "apps/v1")}/web?fieldManager=${manager}`;
    await expect(201, by("one"), applyPatch(deployment("web")));
    const shared = await expect(200, by("two"), applyPatch(deployment("web", [SIDECAR])));
    assertEquals(containersIn(shared), ["app", "sidecar"]);
    compare("the owners", shared.metadata.managedFields?.filter(({ operation }) => operation === "Apply"));
    assertEquals(containersIn(await expect(200, by("one"), applyPatch(deployment("web", [SIDECAR])))), [
      "sidecar",
    ]);
  },

  async "bad applies"({ same, path }) {
    const a = `${path("configmaps")}/a`;
    await same(422, `PATCH ${a}`, applyPatch(configMap("a")));
    await same(422, `PATCH ${a}?force=true`, mergePatch({}));
    await same(400, `PATCH ${a}?fieldManager=one`, applyPatch(configMap("b")));
    await same(400, `PATCH ${a}?fieldManager=one`, applyPatch({ body: { metadata: { name: "a" } } }));
    await same(
      400,
      `PATCH ${a}?fieldManager=one`,
      applyPatch(configMap("a", {}, { managedFields: [{ manager: "x" }] })),
    );
    await same(500, `PATCH ${a}?fieldManager=one`, applyPatch(configMap("a", {}, { colour: "red" })));
  },
};
