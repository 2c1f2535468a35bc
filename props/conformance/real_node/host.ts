/** What the host needs to run a guest: Debian's QEMU, and Kubernetes from conda-forge. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { findPrograms, KUBERNETES_VERSION } from "../harness/programs.ts";

/** The Debian package that has each program. */
const TOOLS = {
  "qemu-system-x86_64": "qemu-system-x86",
  mke2fs: "e2fsprogs",
  openssl: "openssl",
  socat: "socat",
};

export function cacheFolder(): string {
  return `${Deno.env.get("XDG_CACHE_HOME") || `${homedir()}/.cache`}/podlab`;
}

/** Gives what the program printed, or throws with its complaint. */
export async function execute([program, ...args]: string[], cwd?: string): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { args, cwd, stdin: "null" }).output();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`${program} ${args.join(" ")} failed:\n${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}

function isOnPath(program: string): boolean {
  return (Deno.env.get("PATH") ?? "").split(":").some((folder) => existsSync(`${folder}/${program}`));
}

export function aptGet(...args: string[]): Promise<string> {
  const asRoot = Deno.uid() === 0 ? [] : ["sudo"];
  return execute([...asRoot, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y", ...args]);
}

export async function provideTools(log: (text: string) => void): Promise<void> {
  if (Deno.build.arch !== "x86_64" || !existsSync("/etc/debian_version")) {
    throw new Error("A real node is built from Debian 12's packages, so it needs that system on amd64.");
  }
  Deno.env.set("PATH", `${Deno.env.get("PATH")}:/usr/sbin:/sbin`);
  const missing = Object.entries(TOOLS).flatMap(([program, name]) => isOnPath(program) ? [] : [name]);
  if (missing.length === 0) return;
  log(`Installing ${missing.join(", ")}`);
  await aptGet("update");
  await aptGet("install", "--no-install-recommends", ...missing);
}

/** Gives the path of the kubelet, which is copied into the guest and never run here. */
export async function provideKubernetes(log: (text: string) => void): Promise<string> {
  if (!Deno.env.get("PODLAB_K8S_BIN")) {
    const prefix = `${cacheFolder()}/k8s-${KUBERNETES_VERSION}`;
    if (!existsSync(`${prefix}/bin/kubelet`)) {
      if (!isOnPath("micromamba")) throw new Error("Install micromamba, or set PODLAB_K8S_BIN.");
      log(`Installing Kubernetes ${KUBERNETES_VERSION} in ${prefix}`);
      const packages = ["server", "client"].map((part) => `kubernetes-${part}=${KUBERNETES_VERSION}`);
      await execute(["micromamba", "create", "-y", "-p", prefix, "-c", "conda-forge", ...packages, "etcd"]);
    }
    Deno.env.set("PODLAB_K8S_BIN", `${prefix}/bin`);
  }
  const kubelet = (await findPrograms())["kube-apiserver"].replace(/kube-apiserver$/, "kubelet");
  if (!existsSync(kubelet)) throw new Error(`Cannot find ${kubelet}`);
  return kubelet;
}
