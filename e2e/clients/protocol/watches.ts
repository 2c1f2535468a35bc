import { assert, assertEquals } from "../../../lib/dev_deps.ts";
import { defineWidgets } from "./custom_resources.ts";
import { accepting, configMap, mergePatch } from "./samples.ts";
import type { Cases, Watch } from "./session.ts";

const MINE = { labels: { mine: "yes" } };

/** The next events, each as `ADDED a`. */
async function take(watch: Watch, count: number): Promise<string[]> {
  const events: string[] = [];
  while (events.length < count) {
    const { type, object } = await watch.next();
    events.push(`${type} ${object?.metadata.name}`);
  }
  return events;
}

export const WATCHES: Cases = {
  async "a watch starts with what exists, and follows its selector"({ expect, watch, path }) {
    const maps = path("configmaps");
    await expect(201, `POST ${maps}`, configMap("a", {}, MINE));
    const events = await watch(`${maps}?watch=true&labelSelector=mine`);
    assertEquals(await take(events, 1), ["ADDED a"]);
    await expect(201, `POST ${maps}`, configMap("b"));
    await expect(200, `PATCH ${maps}/b`, mergePatch({ metadata: MINE }));
    await expect(200, `PATCH ${maps}/b`, mergePatch({ data: { a: "2" } }));
    await expect(200, `PATCH ${maps}/a`, mergePatch({ metadata: { labels: null } }));
    await expect(200, `DELETE ${maps}/b`);
    assertEquals(await take(events, 4), ["ADDED b", "MODIFIED b", "DELETED a", "DELETED b"]);
  },

  async "a watch resumes after a version"({ expect, watch, compare, path }) {
    const maps = path("configmaps");
    const created = await expect(201, `POST ${maps}`, configMap("a", {}, MINE));
    const patched = await expect(200, `PATCH ${maps}/a`, mergePatch({ data: { a: "2" } }));
    await expect(200, `DELETE ${maps}/a`);
    const after = (version: string): Promise<Watch> =>
      watch(`${maps}?watch=1&labelSelector=mine&resourceVersion=${version}`);
    const events = await after(created.metadata.resourceVersion);
    assertEquals(await events.next(), { type: "MODIFIED", object: patched });
    const deleted = await events.next();
    compare("the deletion", deleted);
    assert(Number(deleted.object.metadata.resourceVersion) > Number(patched.metadata.resourceVersion));
    const later = await after(deleted.object.metadata.resourceVersion);
    await expect(201, `POST ${maps}`, configMap("b", {}, MINE));
    assertEquals(await take(later, 1), ["ADDED b"]);
  },

  async "a bookmark comes before the timeout, and the watch resumes from it"(
    { expect, watch, compare, path },
  ) {
    const maps = `${path("configmaps")}?watch=1&labelSelector=mine`;
    const { resourceVersion } = (await expect(200, `GET ${path("configmaps")}`)).metadata;
    await expect(201, `POST ${path("configmaps")}`, configMap("a", {}, MINE));
    const events = await (await watch(
      `${maps}&resourceVersion=${resourceVersion}&allowWatchBookmarks=true&timeoutSeconds=4`,
    )).rest();
    const bookmark = events.at(-1)!;
    assertEquals([events[0].type, bookmark.type], ["ADDED", "BOOKMARK"]);
    compare("the bookmark", bookmark);
    const later = await watch(`${maps}&resourceVersion=${bookmark.object.metadata.resourceVersion}`);
    await expect(200, `DELETE ${path("configmaps")}/a`);
    assertEquals(await take(later, 1), ["DELETED a"]);
  },

  async "a watch of tables"({ expect, watch, path }) {
    await expect(201, `POST ${path("configmaps")}`, configMap("a", {}, MINE));
    const table = accepting("application/json;as=Table;v=v1;g=meta.k8s.io");
    const { type, object } = await (await watch(`${path("configmaps")}?watch=1&labelSelector=mine`, table))
      .next();
    assertEquals([type, object.kind], ["ADDED", "Table"]);
  },

  async "a version from before a kind's history is gone"(session) {
    const { widgets } = await defineWidgets(session);
    const [{ type, object }, ...more] = await (await session.watch(`${widgets}?watch=1&resourceVersion=1`))
      .rest();
    assertEquals([type, object.kind, object.code, object.reason, more], [
      "ERROR",
      "Status",
      410,
      "Expired",
      [],
    ]);
  },
};
