/** The files and flags of the four programs. Paths are relative to the control plane's folder. */
import type { ControlPlaneOptions } from "../control_plane.ts";

export const SERVING_CERTIFICATE = "certs/apiserver.crt";
export const SERVING_KEY = "certs/apiserver.key";
export const SCHEDULER_FILE = "scheduler.json";
const UNTHROTTLED = 5000;

async function signingKey(): Promise<string> {
  const algorithm = {
    name: "RSASSA-PKCS1-v1_5",
    modulusLength: 2048,
    publicExponent: new Uint8Array([1, 0, 1]),
    hash: "SHA-256",
  };
  const { privateKey } = await crypto.subtle.generateKey(algorithm, true, ["sign"]);
  const bytes = new Uint8Array(await crypto.subtle.exportKey("pkcs8", privateKey));
  return `-----BEGIN PRIVATE KEY-----\n${btoa(String.fromCharCode(...bytes))}\n-----END PRIVATE KEY-----\n`;
}

export async function configurationFiles(server: string, token: string): Promise<Record<string, string>> {
  return {
    "signing.key": await signingKey(),
    "tokens.csv": `${token},admin,admin,system:masters\n`,
    "kubeconfig": JSON.stringify({
      apiVersion: "v1",
      kind: "Config",
      "current-context": "podlab",
      clusters: [{ name: "podlab", cluster: { server, "insecure-skip-tls-verify": true } }],
      users: [{ name: "admin", user: { token } }],
      contexts: [{ name: "podlab", context: { cluster: "podlab", user: "admin" } }],
    }),
  };
}

export function schedulerFile(config: object = {}): string {
  return JSON.stringify({
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "KubeSchedulerConfiguration",
    percentageOfNodesToScore: 100,
    ...config,
    leaderElection: { leaderElect: false },
    clientConnection: { kubeconfig: "kubeconfig", qps: UNTHROTTLED, burst: UNTHROTTLED },
  });
}

export function etcdFlags(clientUrl: string, peerUrl: string): string[] {
  return [
    "--data-dir=etcd",
    "--unsafe-no-fsync",
    "--log-level=error",
    "--max-txn-ops=100000",
    `--listen-client-urls=${clientUrl}`,
    `--advertise-client-urls=${clientUrl}`,
    `--listen-peer-urls=${peerUrl}`,
    `--initial-advertise-peer-urls=${peerUrl}`,
    `--initial-cluster=default=${peerUrl}`,
  ];
}

export function apiServerFlags(
  port: number,
  etcdUrl: string,
  { realNodes, serviceAccounts, apiServerFlags = [] }: ControlPlaneOptions,
): string[] {
  return [
    `--etcd-servers=${etcdUrl}`,
    `--secure-port=${port}`,
    "--bind-address=127.0.0.1",
    "--advertise-address=127.0.0.1",
    "--endpoint-reconciler-type=none",
    "--cert-dir=certs",
    "--token-auth-file=tokens.csv",
    "--authorization-mode=RBAC",
    "--allow-privileged",
    "--service-account-issuer=podlab",
    "--service-account-key-file=signing.key",
    "--service-account-signing-key-file=signing.key",
    "--service-cluster-ip-range=10.96.0.0/16",
    // It taints each new node until a kubelet reports.
    ...realNodes ? [] : ["--disable-admission-plugins=TaintNodesByCondition"],
    ...serviceAccounts ? [] : ["--disable-admission-plugins=ServiceAccount"],
    ...apiServerFlags,
  ];
}

export function schedulerFlags({ schedulerScores }: ControlPlaneOptions): string[] {
  const scores = schedulerScores ? ",schedule_one=10,eventhandlers=4,binder=4" : "";
  return [`--config=${SCHEDULER_FILE}`, "--secure-port=0", "-v=2", `--vmodule=server=3${scores}`];
}

export function controllerFlags(
  { nodeLifecycle = true, realNodes, controllerFlags = [] }: ControlPlaneOptions,
): string[] {
  return [
    "--kubeconfig=kubeconfig",
    "--leader-elect=false",
    "--secure-port=0",
    // The flag adds up when repeated, so a suite's own list must stand alone.
    ...controllerFlags.some((flag) => flag.startsWith("--controllers="))
      ? []
      : [`--controllers=*${nodeLifecycle ? "" : ",-node-lifecycle-controller"}`],
    "--service-account-private-key-file=signing.key",
    `--kube-api-qps=${UNTHROTTLED}`,
    `--kube-api-burst=${UNTHROTTLED}`,
    // Stand-in nodes send no heartbeats, and must not be found unreachable.
    ...realNodes ? [] : ["--node-monitor-grace-period=24h", "--node-startup-grace-period=24h"],
    ...controllerFlags,
  ];
}
