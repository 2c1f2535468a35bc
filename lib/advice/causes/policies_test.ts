import { evaluateCel } from "../../api/cel/evaluate.ts";
import { assert, assertEquals, assertFalse, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest, pod } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";
import type { inquiryResult } from "../what_if/inquire.ts";

function policy(resource: string, expression: string, spec = {}, binding = {}): object[] {
  const rule = {
    apiGroups: ["*"],
    apiVersions: ["*"],
    operations: ["CREATE", "UPDATE"],
    resources: [resource],
  };
  return [
    manifest("ValidatingAdmissionPolicy", "rule", {
      matchConstraints: { resourceRules: [rule] },
      validations: [{ expression }],
      ...spec,
    }),
    manifest("ValidatingAdmissionPolicyBinding", "force", {
      policyName: "rule",
      validationActions: ["Deny"],
      ...binding,
    }),
  ];
}

const shellWith = (objects: object[]) =>
  testShell({ nodes: "2x2cpu/8Gi", files: { "app.yaml": fileOf(objects) } });
const check = (objects: object[], flags = "") =>
  shellWith(objects).run(`podlab check app.yaml --nodes 2x2cpu/8Gi ${flags}`);
const report = (objects: object[]): ReturnType<typeof inquiryResult> =>
  JSON.parse(check(objects, "-o json").out);
const cures = (objects: object[]): string[] =>
  report(objects).advice.flatMap(({ remedies, missing }) =>
    remedies.filter(({ fixes }) => fixes === missing).map(({ steps }) => steps[0].summary)
  );
const web = deployment("web", 3, "100m");

Deno.test("a policy refuses a Deployment that stands before it, and the report names the expression", () => {
  const objects = [web, ...policy("deployments", "object.spec.replicas <= 2")];
  const { code, out } = check(objects);
  assertEquals(code, 1);
  assertStringIncludes(
    out,
    "'rule' with binding 'force' denied request: failed expression: object.spec.replicas <= 2",
  );
  assertMatch(out, /app.yaml:\d+: validatingadmissionpolicy\/rule: spec.validations\[0\].expression/);
  assertMatch(out, /app.yaml:\d+: validatingadmissionpolicybinding\/force/);
  assertEquals(cures(objects)[0], "Lower replicas to 2");
});

Deno.test("an expression that fails on a missing field refuses a controller's pods, and a guard mends it", () => {
  const objects = [web, ...policy("pods", "object.spec.initContainers.all(c, c.name != 'x')")];
  assertMatch(check(objects).out, /FailedCreate.*resulted in error: no such key: initContainers/);
  assertEquals(cures(objects)[0], "Have policy rule pass what has no spec.initContainers");
  const lenient = policy("pods", "object.spec.initContainers.all(c, false)", { failurePolicy: "Ignore" });
  assertEquals(check([web, ...lenient], "--strict").code, 0);
});

Deno.test("a pod has volumes unless it does without its token", () => {
  const rules = policy("pods", "object.spec.volumes.all(v, !has(v.hostPath))");
  assertEquals(check([...rules, web]).code, 0);
  const bare = pod("bare", "100m", { automountServiceAccountToken: false });
  assertStringIncludes(check([...rules, bare]).out, "resulted in error: no such key: volumes");
});

Deno.test("remedies meet the policy where they can", () => {
  const nonRoot = policy(
    "pods",
    "object.spec.containers.all(c, c.?securityContext.?runAsNonRoot.orValue(false))",
  );
  assertEquals(cures([web, ...nonRoot])[0], "Set runAsNonRoot: true");
  assertEquals(cures([pod("one", "100m"), ...nonRoot])[0], "Set runAsNonRoot: true");
  assertEquals(
    cures([web, ...policy("pods", "'team' in object.metadata.labels")])[0],
    "Give its pods a label team",
  );
});

Deno.test("each replica is judged under its own name", () => {
  const shell = shellWith([web]);
  shell.run("kubectl apply -f app.yaml");
  const names = shell.run("kubectl get pods -o name").out.trim().split("\n").map((line) => line.slice(4));
  for (const name of names) {
    const other = shellWith([...policy("pods", `object.metadata.name != '${name}'`), web]);
    other.run("kubectl apply -f app.yaml");
    assertStringIncludes(other.run("kubectl get events").out, `pods "${name}" is forbidden`);
  }
});

Deno.test("parameters come before their policy, and what it governs comes after", () => {
  const settings = (name: string) => ({ ...manifest("ConfigMap", name, undefined), data: { banned: name } });
  const rules = policy("configmaps", "object.metadata.name != 'bad' && params.data.banned == 'limits'", {
    paramKind: { apiVersion: "v1", kind: "ConfigMap" },
  }, { paramRef: { name: "limits", parameterNotFoundAction: "Deny" } });
  const errors = (objects: object[]) =>
    report(objects).findings.filter(({ severity }) => severity === "error");
  const refused = errors([settings("bad"), settings("good"), ...rules, settings("limits")]);
  assertEquals(refused.map(({ object }) => object), ["ConfigMap/bad"]);
  assertStringIncludes(errors([settings("good"), ...rules])[0].message, "no params found for policy binding");
});

Deno.test("a namespace that the input takes for granted is older than its policies", () => {
  const elsewhere = { ...web, metadata: { name: "web", namespace: "shop" } };
  assertEquals(check([...policy("namespaces", "false"), elsewhere]).code, 0);
});

Deno.test("what cannot be evaluated neither denies nor passes in silence", () => {
  const objects = [...policy("pods", "authorizer.path('/').check('get').allowed()"), pod("one", "100m")];
  assertEquals([check(objects).code, check(objects, "--strict").code], [0, 1]);
  assertStringIncludes(
    report(objects).notSimulated[0].message,
    "spec.validations[0].expression is not evaluated",
  );
  assertStringIncludes(shellWith(objects).run("kubectl apply -f app.yaml").err, "it uses authorizer");
  const byUser = [...policy("pods", "request.userInfo.username.endsWith(':replicaset-controller')"), web];
  assertEquals(check(byUser).code, 0);
  assertStringIncludes(report(byUser).assumed[0].message, "request.userInfo is system:serviceaccount:");
});

Deno.test("a denial of a controller's update is named, and stops no controller", () => {
  const { notSimulated } = report([...policy("deployments/status", "false"), web]);
  assertStringIncludes(notSimulated[0].message, "would deny a controller's write to deployments/status");
});

Deno.test("a policy that does not compile is bad input, at its line", () => {
  const { code, out } = check(policy("pods", "object.spec.hostNetwork"));
  assertEquals(code, 2);
  assertMatch(out, /app.yaml:\d+: error: .*must evaluate to bool but got dyn/);
  assertFalse(check(policy("pods", "[?object.?kind].size() == 1")).code);
});

Deno.test("evaluation is bounded, and running out decides nothing", () => {
  const variables = { n: Array.from({ length: 100 }, (_, i) => BigInt(i)), s: "x".repeat(1000) };
  const endless = [
    "n.all(a, n.all(b, n.all(c, n.all(d, true)))) || true",
    "s.replace('x', s).replace('x', s).replace('x', s) == ''",
    "s.matches('(((x{1000}){1000}){1000})y')",
    `${"!".repeat(100_000)}true`,
    `${"(".repeat(100_000)}true${")".repeat(100_000)}`,
  ];
  for (const expression of endless) assertEquals(evaluateCel(expression, variables).kind, "unsupported");
  assert(evaluateCel("s.matches('^(x+)+y')", variables).kind === "value");
});
