import { assertEquals } from "../../../lib/dev_deps.ts";
import { envelope, type Wire } from "../../../lib/serve/protobuf/testing.ts";
import { pod, typed } from "./samples.ts";
import type { Cases, Sending } from "./session.ts";

const PROTOBUF = "application/vnd.kubernetes.protobuf";
const protobuf = (apiVersion: string, kind: string, message: Wire): Sending =>
  typed(PROTOBUF, envelope(apiVersion, kind, message));
const named = (name: string): Wire[number] => [1, [[1, name], [2, ""], [7, 0], [8, []]]];

export const PROTOBUF_BODIES: Cases = {
  async "protobuf objects"({ same, expect, compare, path }) {
    const secret = protobuf("v1", "Secret", [named("a"), [2, [[1, "key"], [2, Uint8Array.of(0, 255)]]], [
      3,
      "",
    ], [99, 1]]);
    assertEquals((await same(201, `POST ${path("secrets")}?fieldValidation=Strict`, secret)).data, {
      key: "AP8=",
    });

    const labels: Wire = [[1, "app"], [2, "web"]];
    const probe: Wire = [[1, [[3, [[1, [[1, 1], [2, 0], [3, "http"]]]]]]], [4, 0]];
    const container: Wire = [[1, "app"], [2, "app:1"], [8, [[2, [[1, "cpu"], [2, [[1, "0.5"]]]]]]], [
      11,
      probe,
    ], [14, ""]];
    const template: Wire = [[1, [[11, labels]]], [2, [[2, container], [19, "none"]]]];
    const web = protobuf("apps/v1", "Deployment", [named("web"), [2, [[1, 0], [2, [[1, labels]]], [
      3,
      template,
    ]]]]);
    const { spec } = await expect(201, `POST ${path("deployments", "apps/v1")}`, web);
    assertEquals(spec.replicas, 0);
    compare("the spec", spec);
    await same(
      200,
      `PUT ${path("deployments", "apps/v1")}/web/scale`,
      protobuf("autoscaling/v1", "Scale", [named("web"), [2, [[1, 2]]]]),
    );
  },

  async "protobuf bindings, evictions and delete options"({ same, expect, path }) {
    const pods = path("pods");
    for (const name of ["a", "b"]) await expect(201, `POST ${pods}`, pod(name));
    await same(
      201,
      `POST ${pods}/a/binding`,
      protobuf("v1", "Binding", [named("a"), [2, [[1, ""], [3, "node-1"]]]]),
    );
    await same(
      201,
      `POST ${pods}/b/eviction`,
      protobuf("policy/v1", "Eviction", [named("b"), [2, [[5, "All"]]]]),
    );
    await same(409, `DELETE ${pods}/b`, protobuf("v1", "DeleteOptions", [[2, [[1, "other"]]]]));
    const { metadata } = await expect(200, `DELETE ${pods}/a`, protobuf("v1", "DeleteOptions", [[1, 7]]));
    assertEquals(metadata.deletionGracePeriodSeconds, 7);
  },

  async "broken protobuf"({ same, expect, path }) {
    const line = `POST ${path("secrets")}`;
    await same(201, line, protobuf("", "", [named("no-kind")]));
    await same(400, line, typed(PROTOBUF, "junk"));
    // These messages are those of the server's decoder.
    for (
      const bytes of [
        envelope("v1", "Secret", [named("a")]).slice(0, -3),
        envelope("v1", "Secret", [[1, 7]]),
        envelope("v1", "Gadget", []),
      ]
    ) {
      assertEquals((await expect(400, line, typed(PROTOBUF, bytes))).reason, "BadRequest");
    }
  },
};
