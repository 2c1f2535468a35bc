import { assertEquals } from "../../dev_deps.ts";
import { apiWarnings } from "./warnings.ts";

Deno.test("a volume whose plugin is gone draws the API server's warning", () => {
  const volumes = [{ name: "a", emptyDir: {} }, { name: "b", cephfs: { monitors: ["ceph"] } }];
  const pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "p" }, spec: { containers: [], volumes } };
  assertEquals(apiWarnings(pod).map(({ message }) => message), [
    "spec.volumes[1].cephfs: deprecated in v1.28, non-functional in v1.31+",
  ]);
});
