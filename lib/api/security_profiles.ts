/** The annotations that chose seccomp and AppArmor profiles before there were fields for them. */
import { equal, own } from "../base/records.ts";
import type { Container, PodSpec, PodTemplate, SecurityProfile } from "./types.ts";

export const POD_SECCOMP = "seccomp.security.alpha.kubernetes.io/pod";
/** A container's name follows each of these. */
export const CONTAINER_SECCOMP = "container.seccomp.security.alpha.kubernetes.io/";
export const CONTAINER_APP_ARMOR = "container.apparmor.security.beta.kubernetes.io/";

/** The field that means what the annotation does, if one does. */
export function appArmorProfileOf(annotation: string): SecurityProfile | undefined {
  if (annotation === "runtime/default") return { type: "RuntimeDefault" };
  if (annotation === "unconfined") return { type: "Unconfined" };
  if (!annotation.startsWith("localhost/")) return;
  return { type: "Localhost", localhostProfile: annotation.slice("localhost/".length) };
}

export function seccompProfileOf(annotation: string): SecurityProfile | undefined {
  return appArmorProfileOf(annotation === "docker/default" ? "runtime/default" : annotation);
}

/** The container's AppArmor annotation, if no field says the same or overrides it. */
export function loneAppArmorAnnotation(
  { metadata, spec }: PodTemplate,
  container: Container,
): string | undefined {
  const annotation = own(metadata?.annotations, CONTAINER_APP_ARMOR + container.name);
  if (annotation === undefined || container.securityContext?.appArmorProfile) return;
  const inherited = spec.securityContext?.appArmorProfile;
  return inherited && equal(inherited, appArmorProfileOf(annotation)) ? undefined : annotation;
}

/** The API server copies a new pod's AppArmor annotations into its fields. */
export function withAppArmorFields(pod: PodTemplate): PodSpec {
  const { metadata, spec } = pod;
  const keys = Object.keys(metadata?.annotations ?? {});
  if (!keys.some((key) => key.startsWith(CONTAINER_APP_ARMOR)) || spec.os?.name === "windows") return spec;
  const synced = (container: Container): Container => {
    const appArmorProfile = appArmorProfileOf(loneAppArmorAnnotation(pod, container) ?? "");
    if (!appArmorProfile || /^$|^\s|\s$/.test(appArmorProfile.localhostProfile ?? "none")) return container;
    return { ...container, securityContext: { ...container.securityContext, appArmorProfile } };
  };
  return {
    ...spec,
    ...spec.containers && { containers: spec.containers.map(synced) },
    ...spec.initContainers && { initContainers: spec.initContainers.map(synced) },
  };
}
