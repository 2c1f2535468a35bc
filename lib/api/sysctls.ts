/** Kernel parameters: which are safe for any pod to set, and which part of the kernel each belongs to. */

/** By the minor version of Kubernetes that added them. */
const SAFE: [since: number, names: string[]][] = [
  [0, [
    "kernel.shm_rmid_forced",
    "net.ipv4.ip_local_port_range",
    "net.ipv4.ip_unprivileged_port_start",
    "net.ipv4.ping_group_range",
    "net.ipv4.tcp_syncookies",
  ]],
  [27, ["net.ipv4.ip_local_reserved_ports"]],
  [29, [
    "net.ipv4.tcp_fin_timeout",
    "net.ipv4.tcp_keepalive_intvl",
    "net.ipv4.tcp_keepalive_probes",
    "net.ipv4.tcp_keepalive_time",
  ]],
  [32, ["net.ipv4.tcp_rmem", "net.ipv4.tcp_wmem"]],
];

export function isSafeSysctl(name: string, minor = Infinity): boolean {
  return SAFE.some(([since, names]) => since <= minor && names.includes(name));
}

/** In `net/ipv4/conf/eth0.1/rp_filter`, slashes and dots have changed places. */
export function withDots(name: string): string {
  return /^[^./]*\//.test(name) ? name.replace(/[./]/g, (mark) => mark === "." ? "/" : ".") : name;
}

/** Undefined for a parameter of the whole node, which no pod can set. A pattern may end in `*`. */
export function kernelNamespaceOf(pattern: string): "Net" | "IPC" | undefined {
  const [name] = withDots(pattern).split("*");
  if (name.startsWith("net.")) return "Net";
  if (/^fs\.mqueue\.|^kernel\.(sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$/.test(name)) {
    return "IPC";
  }
}

/** The field by which the pod shares the parameter with its node, if it does. */
export function sharedWithHost(
  name: string,
  spec: { hostNetwork?: boolean; hostIPC?: boolean },
): "hostNetwork" | "hostIPC" | undefined {
  const namespace = kernelNamespaceOf(name);
  const field = namespace === "Net" ? "hostNetwork" : "hostIPC";
  return namespace && spec[field] ? field : undefined;
}
