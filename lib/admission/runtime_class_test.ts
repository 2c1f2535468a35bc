import type { Objects, Pod, PodSpec, Toleration } from "../api/types.ts";
import { assertEquals, assertThrows } from "../dev_deps.ts";
import { Refusal } from "./plugin.ts";
import { runtimeClass } from "./runtime_class.ts";

function mutated(given: Partial<PodSpec>, chosen: object): PodSpec {
  const spec = { containers: [], runtimeClassName: "sandbox", ...given };
  const pod: Pod = { apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec };
  return (runtimeClass.mutate!(
    pod,
    { get: () => ({ metadata: { name: "sandbox" }, ...chosen }) } as unknown as Objects,
  ) as Pod).spec;
}

Deno.test("a pod may repeat its RuntimeClass's overhead and node selector, but not contradict them", () => {
  const agreed = { overhead: { cpu: "1" }, nodeSelector: { pool: "a" } };
  const chosen = {
    overhead: { podFixed: agreed.overhead },
    scheduling: { nodeSelector: agreed.nodeSelector },
  };
  assertEquals(mutated(agreed, chosen), mutated({}, chosen));
  assertThrows(() => mutated({ overhead: { cpu: "2" } }, chosen), Refusal, "Overhead doesn't match");
  assertThrows(() => mutated({ nodeSelector: { pool: "b" } }, chosen), Refusal, "nodeSelector[pool] = b");
});

Deno.test("a toleration is dropped only if another covers its key, effect and time", () => {
  const merged = (mine: Toleration, its: Toleration) =>
    mutated({ tolerations: [mine] }, { scheduling: { tolerations: [its] } }).tolerations;
  const forever = { key: "gpu", operator: "Exists", effect: "NoExecute" };
  const brief = { ...forever, tolerationSeconds: 5 };
  assertEquals(merged(brief, forever), [forever]);
  assertEquals(merged(brief, { operator: "Exists" }), [{ operator: "Exists" }]);
  assertEquals(merged(forever, { ...forever, effect: "NoSchedule" })?.length, 2);
  assertEquals(merged(forever, { ...forever, key: "disk" })?.length, 2);
});
