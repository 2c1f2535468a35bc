import { assertEquals } from "../../dev_deps.ts";
import { deployment, fileOf, manifest, podSpec } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";

const object = (kind: string, name: string, fields = {}) => ({
  ...manifest(kind, name, undefined),
  ...fields,
});

/** The exit code, and whether the Secret is listed as assumed. */
function verdict(
  stringData: object,
  rule: object,
  args: string[] = [],
  account = "setup",
): [number, boolean] {
  const env = [{ name: "KEY", valueFrom: { secretKeyRef: { name: "keys", key: "key" } } }];
  const containers = [{ name: "setup", image: "setup", args }];
  const objects = [
    object("Secret", "keys", { stringData }),
    deployment("web", 1, "100m", { containers: [{ name: "app", image: "app", env }] }),
    object("ServiceAccount", "setup"),
    object("Role", "setup", {
      rules: [{ apiGroups: [""], resources: ["secrets"], verbs: ["patch"], ...rule }],
    }),
    object("RoleBinding", "setup", {
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: "setup" },
      subjects: [{ kind: "ServiceAccount", name: account }],
    }),
    manifest("Job", "setup", {
      template: {
        spec: podSpec("100m", { containers, restartPolicy: "Never", serviceAccountName: "setup" }),
      },
    }),
  ];
  const { code, out } = testShell({ nodes: "none", files: { "app.yaml": fileOf(objects) } })
    .run("podlab check app.yaml --nodes 1x2cpu/8Gi");
  return [code, /secret\/keys: .*filled in/.test(out)];
}

Deno.test("a Secret that a workload is set up to write is taken to get its keys", () => {
  assertEquals(verdict({}, {}), [0, true]);
  assertEquals(verdict({ other: "x" }, { resourceNames: ["keys"] }), [0, true]);
  assertEquals(verdict({ other: "x" }, {}, ["--secret=keys"]), [0, true]);
  assertEquals(verdict({ key: "x" }, { resourceNames: ["keys"] }), [0, false]);
});

Deno.test("a key that nothing is set up to write stays an error", () => {
  assertEquals(verdict({ other: "x" }, {}), [1, false]);
  assertEquals(verdict({}, { verbs: ["get"] }), [1, false]);
  assertEquals(verdict({}, { resourceNames: ["others"] }), [1, false]);
  assertEquals(verdict({}, {}, [], "nobody"), [1, false]);
});
