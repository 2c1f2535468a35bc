import { assertEquals } from "../dev_deps.ts";
import { qosClassOf } from "./qos.ts";
import type { Container, ResourceRequirements } from "./types.ts";

const both = { cpu: "1", memory: "1Gi" };
const exact = { requests: both, limits: both };
const asking = (...list: ResourceRequirements[]): Container[] =>
  list.map((resources) => ({ name: "c", resources }));

Deno.test("Guaranteed needs equal requests and limits of cpu and memory in every container", () => {
  assertEquals(
    qosClassOf({ containers: asking(exact, { ...exact, limits: { cpu: "1000m", memory: "1024Mi" } }) }),
    "Guaranteed",
  );
  assertEquals(
    qosClassOf({ containers: asking({ requests: { cpu: "1" }, limits: { cpu: "1" } }) }),
    "Burstable",
  );
  assertEquals(qosClassOf({ containers: asking(exact), initContainers: asking({}) }), "Burstable");
});

Deno.test("zero, and resources other than cpu and memory, leave a pod BestEffort", () => {
  assertEquals(
    qosClassOf({ containers: asking({ requests: { cpu: "0", "ephemeral-storage": "1Gi" } }) }),
    "BestEffort",
  );
});

Deno.test("pod-level resources decide alone, even when empty", () => {
  assertEquals(qosClassOf({ containers: asking({}), resources: exact }), "Guaranteed");
  assertEquals(qosClassOf({ containers: asking(exact), resources: {} }), "BestEffort");
});
