import { violationsOf } from "../../admission/pod_security/standards.ts";
import type { PodSpec } from "../../api/types.ts";
import { assertEquals, assertMatch, assertStringIncludes } from "../../dev_deps.ts";
import { deployment, fileOf, manifest, pod, podSpec } from "../../manifest/test_manifests.ts";
import { testShell } from "../../shell/testing.ts";

function check(objects: unknown[], flags = "--nodes 2x2cpu/8Gi") {
  const shell = testShell({ nodes: "none", files: { "app.yaml": fileOf(objects) } });
  const { code, out } = shell.run(`podlab check app.yaml ${flags}`);
  return { code, text: out.replace(/\s+/g, " ") };
}

const labelled = (labels: Record<string, string>): object => ({
  ...manifest("Namespace", "default", undefined),
  metadata: {
    name: "default",
    labels: Object.fromEntries(
      Object.entries(labels).map(([mode, value]) => [`pod-security.kubernetes.io/${mode}`, value]),
    ),
  },
});
const setting = (name: string, more = {}): object => ({
  securityContext: { sysctls: [{ name, value: "1" }] },
  ...more,
});

Deno.test("a missing account keeps pods away until it exists and the back-off has passed", () => {
  const files = { "web.yaml": fileOf([deployment("web", 2, "100m", { serviceAccountName: "robot" })]) };
  const shell = testShell({ nodes: "1x2cpu/8Gi", files });
  const pods = (): number => shell.run("kubectl get pods -o name").out.split("pod/").length - 1;
  shell.run("kubectl apply -f web.yaml; sleep 100");
  const refusal =
    'is forbidden: error looking up service account default/robot: serviceaccount "robot" not found';
  assertStringIncludes(shell.run("kubectl get events").out, refusal);
  shell.run("kubectl create serviceaccount robot");
  assertEquals(pods(), 0);
  shell.run("sleep 100");
  assertEquals(pods(), 2);
});

Deno.test("a check assumes a missing account, and says so", () => {
  const input = [deployment("web", 1, "100m", { serviceAccountName: "robot" })];
  assertEquals([check(input).code, check(input, "--strict").code], [0, 1]);
  assertStringIncludes(check(input).text, "serviceaccount/robot");
});

Deno.test("an enforced level fails a check and cites its label, a warning level warns, and audit is silent", () => {
  const web = deployment("web", 1, "100m");
  const enforced = check([labelled({ enforce: "restricted" }), web]);
  assertEquals(enforced.code, 1);
  assertStringIncludes(enforced.text, 'violates PodSecurity "restricted:latest"');
  assertStringIncludes(
    enforced.text,
    "app.yaml:1: namespace/default: metadata.labels[pod-security.kubernetes.io/enforce]",
  );
  const warned = [labelled({ warn: "restricted" }), web];
  assertStringIncludes(check(warned).text, "would violate PodSecurity");
  assertEquals([check(warned).code, check(warned, "--strict").code], [0, 1]);
  assertEquals(check([labelled({ audit: "restricted" }), web], "--strict").code, 0);
});

Deno.test("one patch mends every field that Pod Security names", () => {
  const securityContext = { privileged: true, runAsUser: 0, capabilities: { add: ["CHOWN", "NET_RAW"] } };
  const spec = setting("kernel.msgmax", {
    hostNetwork: true,
    volumes: [{ name: "logs", hostPath: { path: "/var/log" } }],
    initContainers: [{ name: "setup", image: "app", command: ["true"], securityContext }],
    containers: [{
      name: "app",
      image: "app",
      ports: [{ containerPort: 80, hostPort: 80 }],
      readinessProbe: { tcpSocket: { port: 80, host: "db" } },
    }],
  });
  for (const enforce of ["baseline", "restricted"]) {
    for (const subject of [deployment("web", 1, "100m", spec), pod("web", "100m", spec)]) {
      assertStringIncludes(
        check([labelled({ enforce }), subject]).text,
        `Make the pod meet the ${enforce} level, with an emptyDir`,
      );
    }
  }
});

Deno.test("on the host's network, a replica's port counts as a host port, and its template's does not", () => {
  const containers = [{ name: "app", image: "app", ports: [{ containerPort: 80 }] }];
  const { text } = check([
    labelled({ enforce: "baseline" }),
    deployment("web", 1, "100m", { hostNetwork: true, containers }),
  ]);
  assertMatch(
    text,
    /violates PodSecurity "baseline:latest": host namespaces \(hostNetwork=true\), hostPort /,
  );
  assertMatch(text, /would violate PodSecurity "baseline:latest": host namespaces \(hostNetwork=true\)(?!,)/);
});

Deno.test("a default kubelet rejects an unsafe sysctl, and takes a safe one in either spelling", () => {
  const { code, text } = check([pod("web", "100m", setting("net.core.somaxconn"))]);
  assertEquals(code, 1);
  assertStringIncludes(text, 'forbidden sysctl: "net.core.somaxconn" not allowlisted');
  assertStringIncludes(text, "Do without net.core.somaxconn");
  assertStringIncludes(
    check([deployment("web", 2, "100m", setting("net.core.somaxconn"))]).text,
    "Give the kubelet of node-1",
  );
  assertStringIncludes(
    check([pod("web", "100m", setting("vm.swappiness"))]).text,
    "applies to the whole node",
  );
  assertEquals(check([pod("web", "100m", setting("net/ipv4/tcp_rmem"))], "--strict").code, 0);
});

Deno.test("a node's settings allow unsafe sysctls by name or by prefix", () => {
  const outcome = (allowed: string): string => {
    const shell = testShell({
      nodes: "1x2cpu/8Gi",
      files: { "web.yaml": fileOf([pod("web", "100m", setting("net.core.somaxconn"))]) },
    });
    shell.run(`kubectl annotate node node-1 'podlab/kubelet-config=allowedUnsafeSysctls: [${allowed}]'`);
    shell.run("kubectl apply -f web.yaml");
    return shell.run("kubectl get pod web -o jsonpath='{.status.phase}{.status.reason}'").out.trim();
  };
  assertEquals(["net.core.somaxconn", "net.*", "net/core/*"].map(outcome), ["Running", "Running", "Running"]);
  assertEquals(
    ["net.core", "kernel.msg*", "net.*, vm.swappiness"].map(outcome),
    Array(3).fill("FailedSysctlForbidden"),
  );
});

Deno.test("a dump's nodes are taken to allow the unsafe sysctls that its pods run with, and no others", () => {
  const stored = (name: string) => ({
    name,
    uid: `uid-${name}`,
    creationTimestamp: "2026-03-01T10:00:00Z",
    resourceVersion: "1",
  });
  const allocatable = { cpu: "2", memory: "4Gi", pods: "110" };
  const dump = [
    {
      apiVersion: "v1",
      kind: "Node",
      metadata: stored("n1"),
      status: { allocatable, conditions: [{ type: "Ready", status: "True" }] },
    },
    {
      ...pod("old", "100m", setting("net.core.somaxconn", { nodeName: "n1" }), stored("old")),
      status: { phase: "Running" },
    },
  ];
  const alike = check([...dump, pod("new", "100m", setting("net.core.somaxconn"))], "");
  assertEquals(alike.code, 0);
  assertStringIncludes(alike.text, "the kubelet allows the sysctl net.core.somaxconn");
  assertEquals(check([...dump, pod("new", "100m", setting("kernel.msgmax"))], "").code, 1);
});

Deno.test("each check of Restricted starts or ends at its own version", () => {
  const changes = (reason: string, more: object, annotations = {}): number[] => {
    const template = { metadata: { annotations }, spec: podSpec("1", more) as PodSpec };
    const fails = (minor: number): boolean =>
      violationsOf(template, { level: "restricted", version: `v1.${minor}` }).some((each) =>
        each.detail.includes(reason)
      );
    return Array.from({ length: 40 }, (_, i) => i + 1).filter((minor) => fails(minor) !== fails(minor - 1));
  };
  const windows = { os: { name: "windows" } };
  assertEquals(changes("allowPrivilegeEscalation", windows), [8, 25]);
  assertEquals(changes("seccompProfile", windows), [19, 25]);
  assertEquals(changes("capabilities.drop", windows), [22, 25]);
  assertEquals(changes("annotation", {}, { "seccomp.security.alpha.kubernetes.io/pod": "unconfined" }), [19]);
  assertEquals(changes("runAsUser", { securityContext: { runAsUser: 0 } }), [23]);
  assertEquals(changes("ipv4", setting("net.ipv4.ip_local_reserved_ports")), [27]);
  assertEquals(changes("ipv4", setting("net.ipv4.tcp_keepalive_time")), [29]);
  assertEquals(changes("ipv4", setting("net.ipv4.tcp_wmem")), [32]);
  assertEquals(changes("engine", { securityContext: { seLinuxOptions: { type: "container_engine_t" } } }), [
    31,
  ]);
  const containers = [{ name: "app", startupProbe: { tcpSocket: { port: 80, host: "db" } } }];
  assertEquals(changes("lifecycle host", { containers }), [34]);
});

Deno.test("a restart warns of its template, and a scaling does not", () => {
  const files = { "app.yaml": fileOf([deployment("web", 1, "100m"), labelled({ warn: "restricted" })]) };
  const shell = testShell({ nodes: "none", files });
  shell.run("kubectl apply -f app.yaml");
  assertStringIncludes(shell.run("kubectl rollout restart deployment/web").err, "would violate PodSecurity");
  assertEquals(shell.run("kubectl scale deployment/web --replicas=2").err, "");
});

Deno.test("a pod with an unsafe sysctl that its node allows can be resized", () => {
  const files = { "web.yaml": fileOf([pod("web", "100m", setting("net.core.somaxconn"))]) };
  const shell = testShell({ nodes: "1x2cpu/8Gi", files });
  const patch = JSON.stringify({ spec: podSpec("200m") });
  shell.run("kubectl annotate node node-1 'podlab/kubelet-config=allowedUnsafeSysctls: [net.*]'");
  shell.run(`kubectl apply -f web.yaml; kubectl patch pod web --subresource=resize -p '${patch}'`);
  const held = shell.run(
    "kubectl get pod web -o jsonpath='{.status.containerStatuses[0].allocatedResources.cpu}'",
  );
  assertEquals(held.out.trim(), "200m");
});
