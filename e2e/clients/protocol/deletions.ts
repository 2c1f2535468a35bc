import { assert, assertEquals } from "../../../lib/dev_deps.ts";
import { configMap, mergePatch, pod } from "./samples.ts";
import type { Cases } from "./session.ts";

export const DELETIONS: Cases = {
  async "preconditions"({ same, expect, path }) {
    const maps = path("configmaps");
    const { uid, resourceVersion } = (await expect(201, `POST ${maps}`, configMap("a"))).metadata;
    await same(409, `DELETE ${maps}/a`, { body: { preconditions: { uid: "other" } } });
    await same(409, `DELETE ${maps}/a`, { body: { preconditions: { resourceVersion: "1" } } });
    assertEquals(
      (await same(200, `DELETE ${maps}/a`, { body: { preconditions: { uid, resourceVersion } } })).kind,
      "Status",
    );
    await expect(404, `GET ${maps}/a`);
  },

  async "a finalizer holds an object"({ same, expect, path }) {
    const maps = path("configmaps");
    await expect(201, `POST ${maps}`, configMap("a", {}, { finalizers: ["example.test/hold"] }));
    assert((await same(200, `DELETE ${maps}/a`)).metadata.deletionTimestamp);
    await same(409, `POST ${maps}`, configMap("a"));
    await same(422, `PATCH ${maps}/a`, mergePatch({ metadata: { finalizers: ["example.test/more"] } }));
    await same(200, `PATCH ${maps}/a`, mergePatch({ metadata: { finalizers: null } }));
    await expect(404, `GET ${maps}/a`);
  },

  async "propagation policies"({ same, expect, path }) {
    const maps = path("configmaps");
    for (const name of ["a", "b"]) await expect(201, `POST ${maps}`, configMap(name));
    await same(422, `DELETE ${maps}/a`, { body: { propagationPolicy: "Sideways" } });
    const foreground = await same(200, `DELETE ${maps}/a`, { body: { propagationPolicy: "Foreground" } });
    assertEquals(foreground.metadata.finalizers, ["foregroundDeletion"]);
    assertEquals((await same(200, `DELETE ${maps}/b?propagationPolicy=Orphan`)).metadata.finalizers, [
      "orphan",
    ]);
  },

  async "only a pod on a node has a grace period"({ expect, path }) {
    const pods = path("pods");
    await expect(201, `POST ${pods}`, pod("waiting"));
    assertEquals((await expect(200, `DELETE ${pods}/waiting`)).kind, "Pod");
    await expect(404, `GET ${pods}/waiting`);
    await expect(201, `POST ${pods}`, pod("placed", { nodeName: "node-1" }));
    const { metadata } = await expect(200, `DELETE ${pods}/placed`, { body: { gracePeriodSeconds: 7 } });
    assertEquals(metadata.deletionGracePeriodSeconds, 7);
  },

  async "a namespace terminates"({ same, expect, namespace }) {
    await same(403, "DELETE /api/v1/namespaces/default");
    assertEquals((await expect(200, `DELETE /api/v1/namespaces/${namespace}`)).status.phase, "Terminating");
  },
};
