/** Pods near the edges of the Pod Security Standards, and of what a security context may hold. */
import { CONTAINER_APP_ARMOR, CONTAINER_SECCOMP, POD_SECCOMP } from "../../lib/api/security_profiles.ts";
import type { PodTemplate } from "../../lib/api/types.ts";
import type { Fields } from "../../lib/base/records.ts";
import { fc } from "./fast_check.ts";

/** A field and its values. Undefined takes it away. */
export type Choices = [field: string, values: unknown[]][];

/** Each version at which a check changed, and the one before it. */
export const securityVersions: fc.Arbitrary<string> = fc.constantFrom(
  "latest",
  ...[0, 7, 8, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 99].map((minor) =>
    `v1.${minor}`
  ),
);

const PROFILES = [{ type: "Unconfined" }, { type: "RuntimeDefault" }, {
  type: "Localhost",
  localhostProfile: "a/b",
}];
export const sysctls = (...names: string[]): object[] => names.map((name) => ({ name, value: "1" }));

const SHARED: Choices = [
  ["runAsNonRoot", [false, true, undefined]],
  ["runAsUser", [0, 1000]],
  ["seccompProfile", [...PROFILES, undefined]],
  ["appArmorProfile", PROFILES],
  ["seLinuxOptions", [{ type: "container_engine_t" }, { type: "spc_t", role: "r" }, { user: "u" }, {
    type: "container_t",
    level: "s0",
  }]],
  ["windowsOptions", [{ hostProcess: true }, { hostProcess: false }]],
];

/** A step `*` stands for either container. */
export function inContexts(choices: Choices, ...holders: string[]): Choices {
  return holders.flatMap((holder) =>
    choices.map(([field, values]): Choices[0] => [`${holder} securityContext ${field}`, values])
  );
}

export const SECURITY_CHOICES: Choices = [
  ...inContexts(SHARED, "spec", "spec *"),
  ...inContexts([
    ["allowPrivilegeEscalation", [true, false, undefined]],
    ["privileged", [true, false]],
    ["procMount", ["Default", "Unmasked"]],
    ["capabilities add", [["NET_BIND_SERVICE"], ["CHOWN"], ["SYS_TIME", "NET_RAW", "KILL"], [
      "net_bind_service",
    ]]],
    ["capabilities drop", [["NET_RAW", "ALL"], ["all"], undefined]],
  ], "spec *"),
  ["spec securityContext sysctls", [
    sysctls("net.ipv4.tcp_syncookies", "net/ipv4/ping_group_range"),
    sysctls("net.ipv4.tcp_rmem", "net.ipv4.tcp_fin_timeout", "net.ipv4.ip_local_reserved_ports"),
    sysctls("net.core.somaxconn", "kernel.msgmax"),
    sysctls("kernel.shm_rmid_forced"),
  ]],
  ...["hostNetwork", "hostPID", "hostIPC"].map((field): Choices[0] => [`spec ${field}`, [true]]),
  ["spec hostUsers", [false]],
  ["spec volumes", [
    [{ name: "v", hostPath: { path: "/" } }],
    [{ name: "w", nfs: { server: "s", path: "/" } }, { name: "v", hostPath: { path: "/" } }, { name: "u" }],
    [{ name: "v", csi: { driver: "d" } }, { name: "w", secret: { secretName: "s" } }],
  ]],
  ["spec * ports", [[{ containerPort: 80 }], [{ containerPort: 9, hostPort: 9 }, {
    containerPort: 10,
    hostPort: 10,
  }]]],
  ["spec * livenessProbe", [{ httpGet: { port: 80, host: "h" } }, { tcpSocket: { port: 80, host: "g" } }]],
  ["spec * lifecycle", [{ preStop: { httpGet: { port: 80, host: "h" } } }]],
  ...[POD_SECCOMP, `${CONTAINER_SECCOMP}app`, `${CONTAINER_APP_ARMOR}app`].map((key): Choices[0] => [
    `metadata annotations ${key}`,
    ["unconfined", "runtime/default", "localhost/a/b"],
  ]),
];

const DROPS = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };
const STARTS = {
  restricted: [{ securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } } }, {
    securityContext: DROPS,
  }],
  plain: [{}, {}],
  windows: [{ os: { name: "windows" }, securityContext: { runAsNonRoot: true } }, {}],
  isolated: [{ os: { name: "linux" }, hostUsers: false }, {}],
};

/** A pod with a sidecar and a container, and at most `most` of the choices. Not all are valid. */
export function securityPods(choices: Choices = SECURITY_CHOICES, most = 4): fc.Arbitrary<PodTemplate> {
  const edit = fc.tuple(
    fc.constantFrom(...choices),
    fc.nat(),
    fc.constantFrom("containers 0", "initContainers 0"),
  );
  const start = fc.constantFrom(
    ...(["restricted", "restricted", "restricted", "plain", "plain", "windows", "isolated"] as const),
  );
  return fc.noBias(fc.tuple(start, fc.array(edit, { maxLength: most }))).map(([name, edits]) => {
    const [ofPod, ofContainer] = STARTS[name];
    const containers = [{ name: "app", image: "i", ...ofContainer }];
    const initContainers = [{ name: "side", image: "i", restartPolicy: "Always", ...ofContainer }];
    const pod = JSON.parse(JSON.stringify({ spec: { containers, initContainers, ...ofPod } }));
    for (const [[field, values], index, container] of edits) {
      const steps = field.replace("*", container).split(" ");
      const parent = steps.slice(0, -1).reduce(
        (above, step) => (above[step] ??= {}) as Fields,
        pod as Fields,
      );
      parent[steps.at(-1)!] = structuredClone(values[index % values.length]);
    }
    return JSON.parse(JSON.stringify(pod));
  });
}
