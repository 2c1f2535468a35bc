import { assert, assertEquals } from "../../../lib/dev_deps.ts";
import { accepting, configMap, deployment, mergePatch, namesIn, pod } from "./samples.ts";
import type { Body, Cases, Sending, Session } from "./session.ts";

interface Table {
  kind: string;
  columnDefinitions: { name: string; type: string; format: string; priority: number }[];
  rows: { cells: unknown[]; object?: Body }[];
}

const as = (kind: string): Sending => accepting(`application/json;as=${kind};v=v1;g=meta.k8s.io`);

/** Makes the pod templates a, b and c, a kind that no controller adds to, and gives their path. */
async function threeTemplates({ expect, path }: Session): Promise<string> {
  const template = { spec: { containers: [{ name: "app", image: "app:1" }] } };
  for (const [name, labels] of Object.entries({ c: {}, a: { tier: "web" }, b: { tier: "db" } })) {
    await expect(201, `POST ${path("podtemplates")}`, { body: { metadata: { name, labels }, template } });
  }
  return path("podtemplates");
}

export const LISTS: Cases = {
  async "a list"({ same, expect, path }) {
    assertEquals((await same(200, `GET ${path("secrets")}`)).items, []);
    await expect(201, `POST ${path("secrets")}`, {
      body: { metadata: { name: "a" }, stringData: { a: "1" } },
    });
    assertEquals((await same(200, `GET ${path("secrets")}`)).kind, "SecretList");
  },

  async "selectors"(session) {
    const { same, expect, namespace } = session;
    const templates = await threeTemplates(session);
    for (
      const [query, names] of Object.entries({
        "labelSelector=tier=web": "a",
        "labelSelector=tier!=web": "bc",
        "labelSelector=tier in (web,db)": "ab",
        "labelSelector=!tier": "c",
        "fieldSelector=metadata.name=b": "b",
        "fieldSelector=metadata.name!=b&labelSelector=tier": "a",
      })
    ) assertEquals(namesIn(await expect(200, `GET ${templates}?${query}`)), [...names], query);
    const everywhere = await expect(
      200,
      `GET /api/v1/podtemplates?fieldSelector=metadata.namespace=${namespace}`,
    );
    assertEquals(namesIn(everywhere), ["a", "b", "c"]);
    await same(400, `GET ${templates}?fieldSelector=spec.colour=red`);
    await same(400, `GET ${templates}?labelSelector=tier in web`);
  },

  async "pages are of one moment"(session) {
    const { expect } = session;
    const templates = await threeTemplates(session);
    const first = await expect(200, `GET ${templates}?limit=2`);
    assertEquals([namesIn(first), first.metadata.remainingItemCount], [["a", "b"], 1]);
    await expect(200, `DELETE ${templates}/c`);
    const second = await session.send(`GET ${templates}?limit=2&continue=${first.metadata.continue}`);
    assertEquals(namesIn(second.body), ["c"]);
    assertEquals<object>(second.body.metadata, { resourceVersion: first.metadata.resourceVersion });
  },

  async "bad list options"({ same, expect, path }) {
    // The message is that of the server's own decoder of tokens.
    assertEquals((await expect(400, `GET ${path("pods")}?limit=1&continue=junk`)).reason, "BadRequest");
    await same(400, `GET ${path("pods")}?limit=many`);
    await same(422, `GET ${path("pods")}?resourceVersionMatch=Exact`);
    await same(422, `GET ${path("pods")}?watch=1&sendInitialEvents=true`);
  },

  async "deleting a collection"(session) {
    const templates = await threeTemplates(session);
    assertEquals(namesIn(await session.same(200, `DELETE ${templates}?labelSelector=tier`)), ["a", "b"]);
    assertEquals(namesIn(await session.expect(200, `GET ${templates}`)), ["c"]);
  },

  async "tables"({ expect, compare, path }) {
    const service = { metadata: { name: "a" }, spec: { clusterIP: "None", ports: [{ port: 80 }] } };
    for (
      const [collection, sending] of [
        [path("pods"), pod("a")],
        [path("configmaps"), configMap("a")],
        [path("services"), { body: service }],
        [path("deployments", "apps/v1"), deployment("a")],
      ] as const
    ) {
      await expect(201, `POST ${collection}`, sending);
      const { kind, columnDefinitions: columns, rows } = await expect<Table>(
        200,
        `GET ${collection}/a`,
        as("Table"),
      );
      assertEquals([kind, rows.length, rows[0].object?.kind], ["Table", 1, "PartialObjectMetadata"]);
      compare(
        "the columns",
        columns.map(({ name, type, format, priority }) => [name, type, format, priority]),
      );
      compare("the cells", rows[0].cells.filter((_, at) => columns[at].name !== "Age"));
    }
    const objectOf = async (include: string): Promise<Body | undefined> =>
      (await expect<Table>(200, `GET ${path("pods")}?includeObject=${include}`, as("Table"))).rows[0].object;
    assertEquals((await objectOf("Object"))?.kind, "Pod");
    assert(!await objectOf("None"));
  },

  async "metadata alone"({ same, expect, path }) {
    const maps = path("configmaps");
    await expect(201, `POST ${maps}`, configMap("a"));
    assertEquals((await same(200, `GET ${maps}/a`, as("PartialObjectMetadata"))).data, undefined);
    await same(200, `GET ${maps}?fieldSelector=metadata.name=a`, as("PartialObjectMetadataList"));
    const { headers, body } = mergePatch({ data: { a: "2" } });
    await same(200, `PATCH ${maps}/a`, {
      body,
      headers: { ...headers, ...as("PartialObjectMetadata").headers },
    });
  },
};
