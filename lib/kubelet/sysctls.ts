/** The kernel parameters that a kubelet lets a pod set. Models pkg/kubelet/sysctl. */
import { isSafeSysctl, kernelNamespaceOf, sharedWithHost, withDots } from "../api/sysctls.ts";
import type { PodSpec } from "../api/types.ts";

export const SYSCTL_FORBIDDEN = "SysctlForbidden";

/** `unsafe` are those that the kubelet's settings add: names, or prefixes that end in `*`. */
export function isAllowedSysctl(name: string, unsafe: readonly string[]): boolean {
  const dotted = withDots(name);
  return isSafeSysctl(dotted) ||
    unsafe.map(withDots).some((each) =>
      each.endsWith("*") ? dotted.startsWith(each.slice(0, -1)) : dotted === each
    );
}

/** The kubelet's words for the first parameter that it does not allow. */
export function sysctlFault(spec: PodSpec, unsafe: readonly string[]): string | undefined {
  for (const { name } of spec.securityContext?.sysctls ?? []) {
    const opening = `forbidden sysctl: "${withDots(name)}"`;
    if (!isAllowedSysctl(name, unsafe)) return `${opening} not allowlisted`;
    if (sharedWithHost(name, spec)) {
      return `${opening} not allowed with host ${kernelNamespaceOf(name)} enabled`;
    }
  }
}
