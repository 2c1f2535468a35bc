/** What a check takes a running cluster to do for a healthy chart. */
import { assertEquals, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest, podSpec, workload } from "../../manifest/test_manifests.ts";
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
  const { code, out } = checked(objects);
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

function checked(objects: unknown[], flags = "") {
  return testShell({ nodes: "none", files: { "app.yaml": fileOf(objects) } })
    .run(`podlab check app.yaml --nodes 1x2cpu/8Gi ${flags}`);
}

Deno.test("a script can read the token that Kubernetes writes into a Secret", () => {
  const annotations = { "kubernetes.io/service-account.name": "default" };
  const token = {
    ...manifest("Secret", "token", undefined, { annotations }),
    type: "kubernetes.io/service-account-token",
  };
  const reading = (file: string) =>
    deployment("web", 1, "100m", {
      volumes: [{ name: "token", secret: { secretName: "token" } }],
      containers: [{
        name: "app",
        image: "app",
        command: ["sh", "-c", `cat /token/${file} && exec server`],
        volumeMounts: [{ name: "token", mountPath: "/token" }],
      }],
    });
  assertEquals(["token", "other"].map((file) => checked([token, reading(file)]).code), [0, 1]);
});

Deno.test("a readiness gate is taken to open, and listed as assumed", () => {
  const gated = podSpec("100m", { readinessGates: [{ conditionType: "example.com/balanced" }] });
  const { code, out } = checked([workload("StatefulSet", "db", gated, { replicas: 2 })], "--rollout");
  assertEquals(code, 0, out);
  assertStringIncludes(out, "statefulset/db: a controller is taken to open the readiness gates");
});

Deno.test("a pod's deadline counts against a known script, and not against an unknown program", () => {
  const running = (script: string) => [{ name: "app", image: "app", command: ["sh", "-c", script] }];
  const slow = deployment("web", 1, "100m", {
    initContainers: [{ ...running("sleep 100")[0], name: "wait" }],
  });
  const timed = (script: string) =>
    manifest("Pod", "once", {
      containers: running(script),
      activeDeadlineSeconds: 60,
      restartPolicy: "Never",
    });
  assertEquals(["migrate", "sleep 90"].map((script) => checked([timed(script), slow]).code), [0, 1]);
});

Deno.test("nodes have the deprecated labels of their system and architecture, as real ones do", () => {
  const on = (nodeSelector: object) => checked([deployment("web", 1, "100m", { nodeSelector })]);
  assertEquals(on({ "beta.kubernetes.io/os": "linux", "beta.kubernetes.io/arch": "amd64" }).code, 0);
  const { code, out } = on({ "beta.kubernetes.io/os": "windows" });
  assertEquals([code, out.includes("kubectl label node")], [1, false]);
});
