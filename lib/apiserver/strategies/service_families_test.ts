import { ApiError } from "../../api/errors.ts";
import { createWorld } from "../../cluster/bootstrap.ts";
import { assertEquals, assertThrows } from "../../dev_deps.ts";
import { manifest } from "../../manifest/test_manifests.ts";
import { create, update } from "../calls.ts";

const service = (spec: object) =>
  manifest("Service", "a", { clusterIP: "None", ports: [{ port: 80 }], ...spec });
const selector = { app: "a" };

Deno.test("a headless Service gains a selector only by giving up its second family", () => {
  const world = createWorld({ nodes: "none" });
  create(world, service({}));
  assertThrows(() => update(world, service({ selector })), ApiError, "not configured for dual-stack");
  update(world, service({ selector, ipFamilyPolicy: "SingleStack" }));
  assertEquals(world.store.get("Service", "default", "a")?.spec?.ipFamilies, ["IPv4"]);
});

Deno.test("IPv6 is refused unless the cluster may have it", () => {
  const world = createWorld({ nodes: "none" });
  const asked = service({ selector, ipFamilies: ["IPv6"] });
  assertThrows(() => create(world, asked), ApiError, "not configured on this cluster");
  world.hooks.anyIpFamily = true;
  assertEquals(create(world, asked).metadata.name, "a");
});
