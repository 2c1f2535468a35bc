import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { decodeObject } from "../decode/decode.ts";
import { setDefaults } from "../defaults/defaults.ts";
import type { KubeObject } from "../types.ts";
import { validateObject, validateUpdate } from "./validate.ts";
import { apiWarnings, updateWarnings } from "./warnings.ts";

// Each rule is held to the real API server's words by props/conformance/suites/manifests.ts.

function pod(spec: object): KubeObject {
  const containers = [{ name: "c", image: "i:1" }];
  const { object } = decodeObject({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name: "a" },
    spec: { containers, ...spec },
  });
  setDefaults(object);
  return object;
}

Deno.test("each fault is reported under its own path", () => {
  const errors = validateObject(pod({ containers: [{ name: "c" }], restartPolicy: "never" }));
  assertEquals(errors.map(({ path }) => path), ["spec.containers[0].image", "spec.restartPolicy"]);
});

Deno.test("a refused pod update shows what changed", () => {
  const [error] = validateUpdate(pod({ nodeName: "n2" }), pod({}));
  assertStringIncludes(error.message, '\n+ nodeName: "n2"');
});

Deno.test("a refusal quotes an empty list as it was given", () => {
  const volume = (requirement: object) =>
    decodeObject({
      apiVersion: "v1",
      kind: "PersistentVolume",
      metadata: { name: "v" },
      spec: { nodeAffinity: { required: { nodeSelectorTerms: [{ matchExpressions: [requirement] }] } } },
    }).object;
  const errors = validateUpdate(
    volume({ key: "b", operator: "Exists", values: [] }),
    volume({ key: "a", operator: "Exists" }),
  );
  assertStringIncludes(errors.at(-1)!.message, '"Values":[]}],"MatchFields":null');
});

Deno.test("a claim that names its class the old way is warned", () => {
  const annotations = { "volume.beta.kubernetes.io/storage-class": "" };
  const { object } = decodeObject({
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { annotations },
  });
  assertEquals(apiWarnings(object).map(({ message }) => message), [
    'metadata.annotations[volume.beta.kubernetes.io/storage-class]: deprecated since v1.8; use "storageClassName" attribute instead',
  ]);
});

Deno.test("a budget's faulty labels are reported beside its spec's faults only on an update", () => {
  const { object } = decodeObject({
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "a", labels: { "a b": "c" } },
    spec: { minAvailable: -1 },
  });
  assertEquals(validateObject(object).map(({ path }) => path), ["spec.minAvailable"]);
  assertEquals(validateUpdate(object, object).map(({ path }) => path), [
    "metadata.labels",
    "spec.minAvailable",
  ]);
});

Deno.test("an update of a ReplicationController is warned of its old template", () => {
  const controller = (spec: object) => ({
    ...pod({}),
    kind: "ReplicationController",
    spec: { template: pod(spec) },
  });
  const [faulty, sound] = [controller({ imagePullSecrets: [{}] }), controller({})];
  assertEquals([updateWarnings(sound, faulty).length, updateWarnings(faulty, sound).length], [1, 0]);
});

Deno.test("a fault says as data what kind it is, and what it hinges on", () => {
  const { object } = decodeObject({
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: { name: "web", namespace: "default" },
    spec: { selector: { matchLabels: { app: "web" } }, template: { metadata: { labels: { app: "db" } } } },
  });
  setDefaults(object);
  assertEquals(
    validateObject(object).map(({ path, reason, value, hingesOn }) => [path, reason, value, hingesOn]),
    [
      ["spec.template.metadata.labels", "Invalid", { app: "db" }, "selector"],
      ["spec.template.spec.containers", "Required", undefined, undefined],
    ],
  );
});
