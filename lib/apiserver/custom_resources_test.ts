// The messages of validation are compared with Kubernetes in the story custom-resources.sh.
import { assertEquals, assertStringIncludes } from "../dev_deps.ts";
import { testShell } from "../shell/testing.ts";

function definition(spec: unknown): string {
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  return JSON.stringify({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "queues.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { kind: "Queue", plural: "queues" },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  });
}

const queue = (spec: string): string =>
  `apiVersion: example.com/v1\nkind: Queue\nmetadata: {name: q}\nspec: ${spec}\n`;

function checked(...documents: string[]) {
  return testShell({ files: { "in.yaml": documents.join("\n---\n") } }).run("podlab check in.yaml");
}

const SIZED = definition({ type: "object", required: ["size"], properties: { size: { type: "integer" } } });

Deno.test("check refuses an object that its definition refuses, wherever the definition stands", () => {
  const { text, code } = checked(queue("{}"), SIZED);
  assertStringIncludes(text, "in.yaml:4");
  assertStringIncludes(text, "spec.size: Required value");
  assertEquals([code > 0, checked(queue("{size: 1}"), SIZED).code], [true, 0]);
});

Deno.test("check does not blame an object that a mutating webhook might mend", () => {
  const webhook = `{apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration,
    metadata: {name: mender}, webhooks: [{name: mend.example.com, rules: [{apiGroups: [example.com]}]}]}`;
  const { text, code } = checked(SIZED, queue("{}"), webhook);
  assertStringIncludes(text.replace(/\s+/g, " "), "a mutating webhook may mend it");
  assertEquals(code, 0);
});

Deno.test("check names a rule that it cannot evaluate", () => {
  const ruled = definition({ type: "string", "x-kubernetes-validations": [{ rule: "isURL(self)" }] });
  const { text, code } = checked(ruled, queue("nowhere"));
  assertStringIncludes(text.replace(/\s+/g, " "), "rule for spec is not evaluated: it calls isURL");
  assertEquals(code, 0);
});

Deno.test("a schema with a keyword of the wrong type is refused", () => {
  for (const items of [[], { type: "object", required: 1 }, { type: "object", anyOf: [{ enum: 1 }] }]) {
    assertStringIncludes(checked(definition({ type: "array", items }), queue("[{}]")).text, "Forbidden");
  }
});
