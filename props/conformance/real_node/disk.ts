/** Builds the guest's kernel and disk from Debian packages, which are unpacked and never installed. */
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { createProcessGroup } from "../harness/processes.ts";
import { KUBERNETES_VERSION } from "../harness/programs.ts";
import init from "./guest/init.sh" with { type: "text" };
import registry from "./guest/registry.sh" with { type: "text" };
import { aptGet, cacheFolder, execute } from "./host.ts";

export interface Guest {
  kernel: string;
  disk: string;
}

/** The cloud kernel reads ext4 on NVMe without a module, so it boots with no initramfs. */
const KERNEL = "linux-image-cloud-amd64";
const IMAGE_PACKAGES = ["busybox-static", "libc6", "stress"];
const NODE_PACKAGES = ["containerd", "runc", "libseccomp2", "containernetworking-plugins"];
const DISK_SIZE = "4G";
/** Like a server, the image runs until it is told to stop, and then exits with 0. */
const IMAGE_CONFIG = {
  Env: ["PATH=/usr/bin:/bin"],
  Cmd: ["sh", "-c", "trap 'exit 0' TERM; sleep 365d & wait"],
};

const FILES = {
  "init": init,
  "srv/registry/cgi-bin/registry": registry,
  "etc/hosts": "127.0.0.1 localhost\n",
  "etc/machine-id": `${"1".repeat(32)}\n`,
  "etc/os-release": 'PRETTY_NAME="Podlab guest"\n',
  "etc/passwd": "root:x:0:0:root:/:/bin/sh\n",
  "etc/resolv.conf": "",
  "etc/cni/net.d/podlab.conflist": JSON.stringify({
    cniVersion: "0.4.0",
    name: "podlab",
    plugins: [{ type: "ptp", ipam: { type: "host-local", ranges: [[{ subnet: "10.244.0.0/24" }]] } }],
  }),
  "etc/containerd/config.toml": `version = 2
oom_score = -999
[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/usr/lib/cni"
[plugins."io.containerd.grpc.v1.cri".registry.mirrors."*"]
endpoint = ["http://127.0.0.1/cgi-bin/registry"]
`,
};

function sha256(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

function write(path: string, content: string | Uint8Array): void {
  Deno.mkdirSync(dirname(path), { recursive: true });
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  Deno.writeFileSync(path, bytes, { mode: 0o755 });
}

async function unpack(packages: string[], root: string): Promise<void> {
  const downloads = `${root}.debs`;
  Deno.mkdirSync(downloads);
  await execute(["apt-get", "download", "-qq", ...packages], downloads);
  for (const { name } of Deno.readDirSync(downloads)) {
    await execute(["dpkg-deb", "-x", name, root], downloads);
  }
  for (const applet of (await execute([`${root}/bin/busybox`, "--list"])).trim().split("\n")) {
    if (applet !== "busybox") Deno.symlinkSync("busybox", `${root}/bin/${applet}`);
  }
  Deno.removeSync(`${root}/usr/share`, { recursive: true });
  Deno.mkdirSync(`${root}/tmp`);
  Deno.chmodSync(`${root}/tmp`, 0o1777);
}

/** Puts the one image, with busybox and stress, where the guest's registry serves it from. */
async function publishImage(scratch: string, registry: string): Promise<void> {
  await unpack(IMAGE_PACKAGES, `${scratch}/image`);
  await execute([
    "tar",
    "-cf",
    "layer.tar",
    "--owner=0",
    "--group=0",
    "--exclude=./usr/lib",
    "-C",
    "image",
    ".",
  ], scratch);
  const store = (
    type: string,
    content: string | Uint8Array,
  ): { digest: string; mediaType: string; size: number } => {
    const digest = `sha256:${sha256(content)}`;
    write(`${registry}/blobs/${digest}`, content);
    return { mediaType: `application/vnd.oci.image.${type}`, digest, size: content.length };
  };
  const layer = store("layer.v1.tar", Deno.readFileSync(`${scratch}/layer.tar`));
  const rootfs = { type: "layers", diff_ids: [layer.digest] };
  const config = store(
    "config.v1+json",
    JSON.stringify({ os: "linux", architecture: "amd64", config: IMAGE_CONFIG, rootfs }),
  );
  const manifest = store("manifest.v1+json", JSON.stringify({ schemaVersion: 2, config, layers: [layer] }));
  write(`${registry}/manifest-digest`, manifest.digest);
}

async function build(kubelet: string, scratch: string, { kernel, disk }: Guest): Promise<void> {
  await aptGet("update");
  const [, release] = /Depends: linux-image-(\S+)/.exec(await execute(["apt-cache", "depends", KERNEL])) ??
    [];
  if (!release) throw new Error(`Cannot find the package ${KERNEL}. A real node needs Debian 12.`);
  const root = `${scratch}/root`;
  await unpack([`linux-image-${release}`, ...IMAGE_PACKAGES, ...NODE_PACKAGES], root);
  await execute([`${root}/bin/busybox`, "depmod", "-b", root, release]);
  await publishImage(scratch, `${root}/srv/registry`);
  for (const [path, text] of Object.entries(FILES)) write(`${root}/${path}`, text);
  for (const path of ["dev", "etc/node", "var/log"]) Deno.mkdirSync(`${root}/${path}`, { recursive: true });
  Deno.copyFileSync(kubelet, `${root}/usr/bin/kubelet`);
  Deno.mkdirSync(dirname(disk), { recursive: true });
  Deno.copyFileSync(`${root}/boot/vmlinuz-${release}`, kernel);
  Deno.removeSync(`${root}/boot`, { recursive: true });
  // The disk appears under its name only when it is whole.
  const partial = `${disk}.${Deno.pid}`;
  await execute(["mke2fs", "-q", "-t", "ext4", "-m", "0", "-d", root, partial, DISK_SIZE]);
  Deno.renameSync(partial, disk);
}

/** Builds once for each version of the recipe. */
export async function provideGuest(kubelet: string, log: (text: string) => void): Promise<Guest> {
  const recipe = [KUBERNETES_VERSION, KERNEL, IMAGE_PACKAGES, NODE_PACKAGES, DISK_SIZE, IMAGE_CONFIG, FILES];
  const folder = `${cacheFolder()}/guest-${sha256(JSON.stringify(recipe)).slice(0, 12)}`;
  const guest = { kernel: `${folder}/kernel`, disk: `${folder}/disk` };
  if (existsSync(guest.disk)) return guest;
  log(`Building the guest in ${folder}`);
  const scratch = createProcessGroup();
  await build(kubelet, scratch.folder, guest).finally(() => scratch.stop());
  return guest;
}
