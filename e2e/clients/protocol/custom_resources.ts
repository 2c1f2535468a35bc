import { assertEquals } from "../../../lib/dev_deps.ts";
import { waitFor } from "../../../props/conformance/harness/waiting.ts";
import { accepting, applyPatch, mergePatch, strategicPatch } from "./samples.ts";
import type { Cases, Sending, Session } from "./session.ts";

const DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

const VERSION = {
  name: "v1",
  served: true,
  storage: true,
  subresources: { status: {}, scale: { specReplicasPath: ".spec.size", statusReplicasPath: ".status.size" } },
  additionalPrinterColumns: [{ name: "Size", type: "integer", jsonPath: ".spec.size" }],
  schema: {
    openAPIV3Schema: {
      type: "object",
      properties: {
        spec: {
          type: "object",
          properties: { size: { type: "integer", minimum: 0 }, colour: { type: "string", default: "red" } },
        },
        status: { type: "object", properties: { size: { type: "integer" } } },
      },
    },
  },
};

/** Defines Widget in a group of the case's own. */
export async function defineWidgets(
  { expect, send, path, namespace }: Session,
): Promise<{ group: string; widgets: string; widget(name: string, spec: object): Sending }> {
  const group = `${namespace}.test`;
  const names = { kind: "Widget", plural: "widgets", shortNames: ["wd"] };
  const definition = {
    metadata: { name: `widgets.${group}` },
    spec: { group, names, scope: "Namespaced", versions: [VERSION] },
  };
  await expect(201, `POST ${DEFINITIONS}`, { body: definition });
  const widgets = path("widgets", `${group}/v1`);
  for (const served of [widgets, `/apis/${group}/v1`]) {
    await waitFor(served, async () => (await send(`GET ${served}`)).code === 200, { timeoutMs: 10_000 });
  }
  return {
    group,
    widgets,
    widget: (name, spec) => ({
      body: { apiVersion: `${group}/v1`, kind: "Widget", metadata: { name }, spec },
    }),
  };
}

export const CUSTOM_RESOURCES: Cases = {
  async "a custom resource is served while it is defined"(session) {
    const { same, expect, send, compare } = session;
    const { group, widgets, widget } = await defineWidgets(session);
    await same(200, `GET /apis/${group}/v1`);
    compare("its status", (await expect(200, `GET ${DEFINITIONS}/widgets.${group}`)).status);
    await same(201, `POST ${widgets}`, widget("a", { size: 1, colour: "blue" }));
    assertEquals((await same(200, `GET ${widgets}`)).kind, "WidgetList");
    const table = await expect<{ rows: { cells: unknown[] }[] }>(
      200,
      `GET ${widgets}`,
      accepting("application/json;as=Table;v=v1;g=meta.k8s.io"),
    );
    assertEquals(table.rows[0].cells, ["a", 1]);
    await same(200, `DELETE ${widgets}/a`);
    await expect(200, `DELETE ${DEFINITIONS}/widgets.${group}`);
    await waitFor("the kind to go", async () => (await send(`GET ${widgets}`)).code === 404, {
      timeoutMs: 10_000,
    });
  },

  async "a custom resource's schema defaults, prunes and validates"(session) {
    const { same } = session;
    const { widgets, widget } = await defineWidgets(session);
    assertEquals((await same(201, `POST ${widgets}`, widget("a", { size: 1, odd: true }))).spec, {
      size: 1,
      colour: "red",
    });
    await same(422, `POST ${widgets}`, widget("b", { size: -1 }));
    await same(422, `POST ${widgets}`, widget("b", { size: "big" }));
    await same(400, `POST ${widgets}?fieldValidation=Strict`, widget("b", { odd: true }));
  },

  async "a custom resource's patches and subresources"(session) {
    const { same } = session;
    const { widgets, widget } = await defineWidgets(session);
    await same(
      201,
      `PATCH ${widgets}/a?fieldManager=one`,
      applyPatch(widget("a", { size: 1, colour: "blue" })),
    );
    await same(409, `PATCH ${widgets}/a?fieldManager=two`, applyPatch(widget("a", { size: 2 })));
    await same(415, `PATCH ${widgets}/a`, strategicPatch({}));
    await same(422, `PUT ${widgets}/a`, widget("a", { size: 2 }));
    assertEquals(
      (await same(200, `PATCH ${widgets}/a/status`, mergePatch({ status: { size: 1 } }))).metadata.generation,
      1,
    );
    assertEquals((await same(200, `PATCH ${widgets}/a/scale`, mergePatch({ spec: { replicas: 4 } }))).spec, {
      replicas: 4,
    });
  },
};
