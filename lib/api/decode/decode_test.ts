import { assertEquals, assertFalse, assertThrows } from "../../dev_deps.ts";
import { ApiError } from "../errors.ts";
import { decodeObject } from "./decode.ts";

const pod = (spec: unknown, metadata: unknown = { name: "a" }) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata,
  spec,
});
const refusal = (value: unknown): ApiError => assertThrows(() => decodeObject(value), ApiError);
const PREFIX = 'Pod in version "v1" cannot be handled as a Pod: ';
const unmarshal = (what: string, field: string, type: string): string =>
  `json: cannot unmarshal ${what} into Go struct field ${field} of type ${type}`;

Deno.test("decoding keeps a zero only where it differs from leaving the field out", () => {
  const spec = { hostPID: false, hostUsers: false, nodeName: "", tolerations: [], os: null, priority: 0 };
  assertEquals<unknown>(
    decodeObject(pod({ ...spec, containers: [{}], overhead: { cpu: 0.5 } }, null)).object,
    {
      ...pod({
        hostUsers: false,
        priority: 0,
        containers: [{ name: "", resources: {} }],
        overhead: { cpu: "500m" },
      }),
      metadata: { name: "" },
      status: {},
    },
  );
});

Deno.test("a bad value is refused in the API server's words", () => {
  const cases: [unknown, string][] = [
    [[], unmarshal("array", "Pod.spec", "v1.PodSpec")],
    [{ containers: {} }, unmarshal("object", "PodSpec.spec.containers", "[]v1.Container")],
    [{ containers: [{ args: [1] }] }, unmarshal("number", "Container.spec.containers.args", "string")],
    [{ restartPolicy: 1, hostNetwork: "a" }, unmarshal("string", "PodSpec.spec.hostNetwork", "bool")],
    [{ priority: 3e9 }, unmarshal("number 3000000000", "PodSpec.spec.priority", "int32")],
    [{ overhead: [] }, unmarshal("array", "PodSpec.spec.overhead", "v1.ResourceList")],
    [{ hostPID: 1, overhead: { memory: "1mi" } }, "unable to parse quantity's suffix"],
    [{ z: 1, b: null }, 'strict decoding error: unknown field "spec.b", unknown field "spec.z"'],
  ];
  for (const [spec, message] of cases) assertEquals(refusal(pod(spec)).message, PREFIX + message);
});

Deno.test("a hint says what to write, and where", () => {
  const container = (fields: object) => pod({ containers: [fields] });
  const cases: [unknown, string, string][] = [
    [container({ resorces: {} }), "spec.containers[0].resorces", 'did you mean "resources"?'],
    [
      container({ limits: {} }),
      "spec.containers[0].limits",
      '"limits" belongs under spec.containers[0].resources',
    ],
    [container({ tolerations: [] }), "spec.containers[0].tolerations", '"tolerations" belongs under spec'],
    [pod({ nodeAffinity: {} }), "spec.nodeAffinity", '"nodeAffinity" belongs under spec.affinity'],
    [
      { apiVersion: "apps/v1", kind: "Deployment", spec: { nodeSelector: {} } },
      "spec.nodeSelector",
      '"nodeSelector" belongs under spec.template.spec',
    ],
    [
      pod({ overhead: { memory: "1GB" } }),
      "spec.overhead[memory]",
      "write 1Gi (powers of 1024) or 1G (powers of 1000)",
    ],
    [
      pod({}, { labels: { v: 1 } }),
      "metadata.labels[v]",
      "put the value in quotes: YAML reads it as a number",
    ],
    [
      { apiVersion: "batch/v1beta1", kind: "CronJob" },
      "apiVersion",
      "CronJob is served as apiVersion: batch/v1",
    ],
    [{ apiVersion: "v1", kind: "pod" }, "kind", "did you mean kind: Pod?"],
  ];
  for (const [value, path, hint] of cases) {
    const [cause] = refusal(value).causes;
    assertEquals([cause.path, cause.hint], [path, hint]);
  }
});

Deno.test("an unknown field is dropped, with or without a warning, unless decoding is strict", () => {
  const { object, warnings } = decodeObject(pod({ extra: 1 }), "warn");
  assertEquals(object.spec, { containers: [] });
  assertEquals(warnings.map(({ message }) => message), ['unknown field "spec.extra"']);
  assertEquals(decodeObject(pod({ extra: 1 }), "ignore").warnings, []);
});

Deno.test("a custom kind is copied as it is, apart from its metadata", () => {
  const spec = JSON.parse('{"__proto__": {"a": null}, "zero": 0}');
  const value = { apiVersion: "example.com/v1", kind: "Widget", metadata: { name: "a", labels: {} }, spec };
  const { object } = decodeObject(value);
  assertEquals(object, { ...value, metadata: { name: "a" } });
  assertFalse(object.spec === spec);
});

Deno.test("a cyclic value is refused", () => {
  const spec: Record<string, unknown> = {};
  spec.left = spec.right = spec;
  assertThrows(
    () => decodeObject({ apiVersion: "example.com/v1", kind: "Widget", spec }),
    ApiError,
    "max depth",
  );
});

Deno.test("a Secret's bad value is not quoted back", () => {
  const error = refusal({ apiVersion: "v1", kind: "Secret", data: { password: "hunter 2" } });
  assertEquals(error.causes[0].message, "illegal base64 data at input byte 6");
  assertFalse(JSON.stringify([error.message, error.causes]).includes("hunter"));
});
