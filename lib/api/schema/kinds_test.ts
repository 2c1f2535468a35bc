import { assertEquals } from "../../dev_deps.ts";
import { builtInKinds, findKind, kindById, kindOf } from "./kinds.ts";
import { fieldOf, typeOfKind } from "./schema.ts";

Deno.test("a kind is found by each of kubectl's spellings", () => {
  for (const word of ["deploy", "Deployment", "deployments", "deployments.apps", "deployment.v1.apps"]) {
    assertEquals(findKind(word)?.id, "Deployment", word);
  }
  assertEquals(findKind("hpa")?.version, "v2");
  assertEquals(findKind("horizontalpodautoscalers.v1.autoscaling")?.version, "v1");
  assertEquals(findKind("events")?.apiVersion, "v1");
  assertEquals(findKind("pods.apps"), undefined);
  assertEquals(findKind("policies", [kindById("Policy.example.com")])?.id, "Policy.example.com");
});

Deno.test("a custom kind is not taken for the built-in of the same name", () => {
  const { id, builtIn } = kindOf({ apiVersion: "serving.knative.dev/v1", kind: "Service" });
  assertEquals([id, builtIn], ["Service.serving.knative.dev", false]);
  assertEquals(kindById("ClusterIssuer.cert-manager.io").namespaced, false);
});

Deno.test("every built-in kind has metadata in the field table", () => {
  for (const { apiVersion, kind } of builtInKinds()) {
    assertEquals(fieldOf(typeOfKind(apiVersion, kind), "metadata")?.type, "meta.v1.ObjectMeta", kind);
  }
});

Deno.test("a field knows how a patch merges it", () => {
  const { shape, mergeKey, strategy } = fieldOf("core.v1.PodSpec", "volumes")!;
  assertEquals([shape, mergeKey, strategy], ["list", "name", ["merge", "retainKeys"]]);
});
