/** Boots one guest under software emulation. Its network leads to the API server and nowhere else. */
import type { ProcessGroup } from "../harness/processes.ts";
import type { Hardware } from "../suites/kubelet/case.ts";
import type { Guest } from "./disk.ts";
import { execute } from "./host.ts";

export const KUBELET_PORT = 10250;
const API_SERVER_IN_GUEST = "10.0.2.200:443";
/** Without `tsc=reliable`, a busy host makes the kernel change to a clock that is slow to emulate. */
const KERNEL_ARGUMENTS = "init=/init root=/dev/nvme0n1 rw rootwait console=ttyS0 quiet panic=-1 " +
  "tsc=reliable mitigations=off norandmaps";

export interface Machine {
  name: string;
  address: string;
  /** The loopback port that leads to its kubelet. */
  port: number;
  /** The file that takes what the kernel and the kubelet print. */
  console: string;
}

export interface Access {
  kubeconfig: string;
  /** The certificate that the API server shows to a kubelet. */
  certificate: string;
}

function settingsOf({ name, address }: Machine, hardware: Hardware, access: Access): Record<string, string> {
  const podMemory = hardware.podMemoryMib ? hardware.podMemoryMib * 1024 : "";
  return {
    "settings": `NAME=${name} ADDRESS=${address} POD_MEMORY_KIB=${podMemory}\n`,
    "kubeconfig": access.kubeconfig.replace(/127\.0\.0\.1:\d+/, API_SERVER_IN_GUEST),
    "api-server.crt": access.certificate,
    // Nothing here bears on pods: they meet the kubelet's defaults unless a case says otherwise.
    "kubelet.yaml": [
      "kind: KubeletConfiguration",
      "apiVersion: kubelet.config.k8s.io/v1beta1",
      "authentication: {x509: {clientCAFile: /etc/node/api-server.crt}}",
      "authorization: {mode: AlwaysAllow}",
      "makeIPTablesUtilChains: false",
      "clusterDNS: [10.96.0.10]",
      ...hardware.kubelet,
      "",
    ].join("\n"),
  };
}

/** Gives QEMU's process id. Writes to the disk are thrown away, so every boot is a clean node. */
export async function boot(
  group: ProcessGroup,
  guest: Guest,
  machine: Machine,
  hardware: Hardware,
  access: Access,
): Promise<number> {
  const folder = `${group.folder}/${machine.name}`;
  const settings = settingsOf(machine, hardware, access);
  Deno.mkdirSync(folder);
  for (const [name, text] of Object.entries(settings)) Deno.writeTextFileSync(`${folder}/${name}`, text);
  await execute(["tar", "-cf", "settings.tar", ...Object.keys(settings)], folder);
  const [apiServer] = /127\.0\.0\.1:\d+/.exec(access.kubeconfig)!;
  const network = [
    "user,id=network,restrict=on,ipv6=off",
    `hostfwd=tcp:127.0.0.1:${machine.port}-${machine.address}:${KUBELET_PORT}`,
    `guestfwd=tcp:${API_SERVER_IN_GUEST}-cmd:socat STDIO TCP:${apiServer}`,
  ];
  return group.start("qemu-system-x86_64", [
    ...["-nodefaults", "-no-reboot", "-display", "none", "-serial", `file:${machine.console}`],
    ...["-accel", "tcg,tb-size=256", "-cpu", "qemu64,+rdrand"],
    ...["-smp", `${hardware.cpus}`, "-m", `${hardware.memoryMib}`],
    ...["-kernel", guest.kernel, "-append", `${KERNEL_ARGUMENTS} hugepages=${hardware.hugePages ?? 0}`],
    ...["-drive", `id=root,if=none,format=raw,snapshot=on,file=${guest.disk}`],
    ...["-drive", `id=settings,if=none,format=raw,file=${folder}/settings.tar`],
    ...["-device", "nvme,serial=podlab"],
    ...["-device", "nvme-ns,nsid=1,drive=root", "-device", "nvme-ns,nsid=2,drive=settings"],
    ...["-netdev", network.join(","), "-device", "virtio-net-pci,netdev=network,romfile="],
  ]).pid;
}
