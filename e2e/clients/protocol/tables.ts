import { kindOf, servedKinds } from "../../../lib/api/schema/kinds.ts";
import { assertEquals } from "../../../lib/dev_deps.ts";
import { parseManifests } from "../../../lib/manifest/documents.ts";
import { accepting } from "./samples.ts";
import type { Cases } from "./session.ts";

interface Table {
  columnDefinitions: { name: string; type: string; format: string; priority: number }[];
  rows: { cells: unknown[] }[];
}

const AS_TABLE = accepting("application/json;as=Table;v=v1;g=meta.k8s.io");

/** These cannot be listed, and Podlab has no components to report on. */
const HAS_NO_TABLE = /^(Binding|ComponentStatus|.*Review)$/;

export const TABLES: Cases = {
  async "the columns of every kind"({ expect, compare }) {
    for (
      const { apiVersion, group, kind, plural } of servedKinds().filter((it) => !HAS_NO_TABLE.test(it.kind))
    ) {
      const path = `/${group ? "apis" : "api"}/${apiVersion}/${plural}?labelSelector=none`;
      const { columnDefinitions } = await expect<Table>(200, `GET ${path}`, AS_TABLE);
      compare(
        kind,
        columnDefinitions.map(({ name, type, format, priority }) => [name, type, format, priority]),
      );
    }
  },

  // Dry runs, so that no other case meets these objects.
  async "the cells of a new object"({ send, compare, namespace }) {
    const text = await Deno.readTextFile(new URL("every_kind.yaml", import.meta.url));
    for (const body of parseManifests(text.replaceAll("NAMESPACE", namespace))) {
      const { apiVersion, group, plural, namespaced } = kindOf(body);
      const path = `/${group ? "apis" : "api"}/${apiVersion}${namespaced ? `/namespaces/${namespace}` : ""}`;
      // Warnings are not compared: Podlab adds its own to a webhook, which it will not call.
      const { code, body: table } = await send<Table>(`POST ${path}/${plural}?dryRun=All`, {
        ...AS_TABLE,
        body,
      });
      assertEquals(code, 201, JSON.stringify(table));
      const cells = table.columnDefinitions.map(({ name }, at) => [name, table.rows[0].cells[at]]);
      compare(
        `${body.kind} ${body.metadata.name}`,
        Object.fromEntries(cells.filter(([name]) => name !== "Age")),
      );
    }
  },
};
