/** Policies of the kinds that people write, over pods and Deployments that may or may not meet them. */
import { fc } from "../../../../lib/dev_deps.ts";
import type { App, PolicyCase } from "./cases.ts";

const pick = <T>(...values: T[]) => fc.constantFrom<T>(...values);
const rarely = <T>(value: fc.Arbitrary<T>) =>
  fc.oneof({ weight: 6, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary: value });
const few = <T>(value: fc.Arbitrary<T>, maxLength: number) => fc.array(value, { minLength: 1, maxLength });

const OF_OBJECT = [
  "object.spec.replicas <= 2",
  "object.spec.?replicas.orValue(0) % 2 == 0",
  "has(object.metadata.labels) && 'tier' in object.metadata.labels",
  "object.metadata.labels['tier'] == 'web'",
  "object.metadata.name.endsWith('0')",
  "oldObject == null || oldObject.metadata.?labels == object.metadata.?labels",
  "oldObject.kind == 'Pod'",
  "request.operation != 'DELETE'",
  "request.subResource == 'scale'",
  "request.kind.kind in ['Pod', 'Scale']",
];
const OF_VARIABLES = [
  "variables.pod.volumes.all(v, !has(v.hostPath))",
  "!has(variables.pod.hostNetwork) || !variables.pod.hostNetwork",
  "variables.pod.containers.all(c, c.image.matches('^[a-z.]+/[a-z]+:\\\\d'))",
  "variables.pod.containers.exists(c, c.imagePullPolicy == 'Always')",
  "variables.pod.containers.all(c, quantity(c.resources.limits.cpu).isLessThan(quantity('1')))",
  "variables.pod.containers.all(c, c.?securityContext.?runAsUser.orValue(0) > 999)",
  "variables.pod.terminationGracePeriodSeconds / 4 == 7",
  "namespaceObject.metadata.labels.stage != 'prod'",
];
const OF_PARAMS = ["object.spec.?replicas.orValue(1) <= int(params.data.most)", "params != null"];
const POD = { name: "pod", expression: "object.kind == 'Pod' ? object.spec : object.spec.template.spec" };

const rule = fc.record({
  apiGroups: pick(["*"], ["", "apps"], ["", "apps"], ["*"], ["apps"]),
  apiVersions: pick(["v1"], ["*"]),
  operations: pick(["*"], ["*"], ["CREATE"], ["CREATE", "UPDATE"], ["UPDATE", "DELETE"]),
  resources: pick(["pods", "deployments"], ["pods", "deployments"], ["pods/*", "deployments/*"], [
    "pods",
    "*/scale",
  ]),
  resourceNames: rarely(pick(["app0"], ["app1"])),
  scope: rarely(pick("Namespaced", "Namespaced", "Cluster")),
});
const selector = pick({ matchLabels: { tier: "web" } }, {
  matchExpressions: [{ key: "tier", operator: "DoesNotExist" }],
});

function validationsOf(expressions: string[]) {
  const one = fc.record({
    expression: pick(...expressions),
    message: rarely(fc.constant(" not here ")),
    messageExpression: rarely(
      pick("'no ' + string(object.spec.replicas)", "'%s!'.format([request.name])", "' '"),
    ),
    reason: rarely(pick("Forbidden", "RequestEntityTooLarge")),
  });
  const leaf = pick(...expressions);
  const joined = fc.tuple(leaf, pick("&&", "||"), leaf).map(([a, op, b]) => ({
    expression: `(${a}) ${op} (${b})`,
  }));
  return fc.tuple(one, fc.oneof(one, joined));
}

const common = {
  labels: fc.option(pick<App["labels"]>({ tier: "web" }, { tier: "db" }, { team: "a" }), {
    nil: undefined,
    freq: 3,
  }),
  container: fc.record({
    image: pick("nginx", "registry.example/web:1"),
    resources: pick({ limits: { cpu: "0.5" } }, { limits: { cpu: 2 } }),
    securityContext: pick({ runAsUser: 1000 }, { runAsUser: 0 }),
  }, { requiredKeys: [] }),
  pod: rarely(pick<object>(
    { hostNetwork: true },
    { automountServiceAccountToken: false },
    { automountServiceAccountToken: false },
    { hostNetwork: false, terminationGracePeriodSeconds: 5 },
    { volumes: [{ name: "data" }] },
    { volumes: [{ name: "data", hostPath: { path: "/data" } }] },
  )),
};
const app: fc.Arbitrary<App> = fc.oneof(
  fc.record({ ...common, edits: fc.subarray(["label", "status", "evict", "delete"] as const) }),
  fc.record({ ...common, replicas: fc.nat(4), edits: fc.subarray(["label", "scale", "delete"] as const) }),
);

export const policyCases: fc.Arbitrary<PolicyCase> = fc.nat(2).chain((dice) => {
  const ifParams = <T>(value: fc.Arbitrary<T>) => dice === 0 ? value : fc.constant(undefined);
  const action = pick("Deny", "Allow");
  return fc.record({
    policy: fc.record({
      failurePolicy: rarely(fc.constant("Ignore")),
      paramKind: ifParams(fc.constant({ apiVersion: "v1", kind: "ConfigMap" })),
      matchConstraints: fc.record({ resourceRules: fc.tuple(rule, rule), objectSelector: rarely(selector) }),
      matchConditions: rarely(
        few(pick(...OF_OBJECT), 2).map((all) => all.map((expression, i) => ({ name: `c${i}`, expression }))),
      ),
      variables: fc.constant([POD]),
      validations: validationsOf([
        ...OF_OBJECT,
        ...OF_VARIABLES,
        ...dice === 0 ? [...OF_PARAMS, ...OF_PARAMS] : [],
      ]),
    }),
    binding: fc.record({
      validationActions: pick(["Deny"], ["Deny"], ["Deny"], ["Deny", "Audit"], ["Warn"], ["Warn", "Audit"], [
        "Audit",
      ]),
      paramRef: ifParams(fc.oneof(
        fc.record({ name: pick("limits", "limits", "other"), parameterNotFoundAction: action }),
        fc.record({ selector: pick({ matchLabels: { role: "limits" } }), parameterNotFoundAction: action }),
      )),
      matchResources: rarely(fc.record({
        objectSelector: selector,
        namespaceSelector: pick({ matchLabels: { stage: "prod" } }, { matchLabels: { stage: "test" } }),
        excludeResourceRules: few(rule, 1),
      }, { requiredKeys: [] })),
    }),
    params: ifParams(pick<PolicyCase["params"]>({ most: "2" }, { most: "many" }, undefined)),
    apps: fc.array(app, { minLength: 2, maxLength: 3 }),
  });
});
