/** Security contexts, sysctls, user namespaces, and the annotations that name profiles. */
import { MAX_INT32 } from "../../base/numbers.ts";
import { own, sortedEntries } from "../../base/records.ts";
import {
  appArmorProfileOf,
  CONTAINER_APP_ARMOR,
  CONTAINER_SECCOMP,
  POD_SECCOMP,
  seccompProfileOf,
} from "../security_profiles.ts";
import { sharedWithHost } from "../sysctls.ts";
import type { Container, Labels, PodSpec, SecurityContext, SecurityProfile } from "../types.ts";
import { type Field, show } from "./field.ts";
import { asStruct } from "./structs.ts";
import { relativePathProblems } from "./volume_sources.ts";
import { checkWindowsOptions, eachContainer } from "./windows.ts";

const PROFILE_TYPES = ["Localhost", "RuntimeDefault", "Unconfined"];
const SYSCTL_NAME = String.raw`^([a-z0-9]([-_a-z0-9]*[a-z0-9])?[\./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?$`;
const LONGEST_SYSCTL = 253;
const LONGEST_PATH = 4095;

export function checkPodSecurity(spec: PodSpec, field: Field): void {
  const { securityContext: context = {} } = spec;
  for (const id of ["fsGroup", "runAsUser", "runAsGroup"] as const) {
    field.at(id).between(context[id] ?? 0, 0, MAX_INT32);
  }
  field.at("supplementalGroups").each(
    context.supplementalGroups,
    (id, item) => item.between(id, 0, MAX_INT32),
  );
  if (spec.shareProcessNamespace && spec.hostPID) {
    field.at("shareProcessNamespace").invalid(
      true,
      "ShareProcessNamespace and HostPID cannot both be enabled",
    );
  }
  if (context.sysctls) checkSysctls(spec, field.at("sysctls"));
  field.at("fsGroupChangePolicy").optionalOneOf(context.fsGroupChangePolicy, "Always", "OnRootMismatch");
  if (context.seccompProfile) checkSeccomp(context.seccompProfile, field.at("seccompProfile"));
  if (context.windowsOptions) checkWindowsOptions(context.windowsOptions, field.at("windowsOptions"));
  if (context.appArmorProfile) checkAppArmor(context.appArmorProfile, field.at("appArmorProfile"));
  field.at("supplementalGroupsPolicy").optionalOneOf(context.supplementalGroupsPolicy, "Merge", "Strict");
  // MountOption needs the feature gate SELinuxMount, which is off.
  field.at("seLinuxChangePolicy").optionalOneOf(context.seLinuxChangePolicy, "Recursive");
}

export function checkContainerSecurity(
  context: SecurityContext,
  { hostUsers = true }: PodSpec,
  field: Field,
): void {
  for (const id of ["runAsUser", "runAsGroup"] as const) field.at(id).between(context[id] ?? 0, 0, MAX_INT32);
  field.at("procMount").optionalOneOf(context.procMount, "Default", "Unmasked");
  if (hostUsers && context.procMount === "Unmasked") {
    field.at("procMount").invalid("Unmasked", "`hostUsers` must be false to use `Unmasked`");
  }
  if (context.seccompProfile) checkSeccomp(context.seccompProfile, field.at("seccompProfile"));
  const contradicts = (what: string): void =>
    field.invalid(
      asStruct(context, "SecurityContext"),
      `cannot set \`allowPrivilegeEscalation\` to false and ${what}`,
    );
  if (context.allowPrivilegeEscalation === false) {
    if (context.privileged) contradicts("`privileged` to true");
    if (context.capabilities?.add?.includes("CAP_SYS_ADMIN")) contradicts("`capabilities.Add` CAP_SYS_ADMIN");
  }
  if (context.windowsOptions) checkWindowsOptions(context.windowsOptions, field.at("windowsOptions"));
  if (context.appArmorProfile) checkAppArmor(context.appArmorProfile, field.at("appArmorProfile"));
}

function checkSysctls(spec: PodSpec, field: Field): void {
  const names = new Set<string>();
  field.each(spec.securityContext?.sysctls, ({ name = "" }, item) => {
    const place = item.at("name");
    if (!name) place.required();
    else if (name.length > LONGEST_SYSCTL || !new RegExp(SYSCTL_NAME).test(name)) {
      place.invalid(name, `must have at most ${LONGEST_SYSCTL} characters and match regex ${SYSCTL_NAME}`);
    } else place.unique(name, names);
    const shared = sharedWithHost(name, spec);
    if (shared) place.invalid(name, `may not be specified when '${shared}' is true`);
  });
}

function checkProfileType(type: string | undefined, profile: string, field: Field): void {
  if (type) field.at("type").oneOf(type, PROFILE_TYPES);
  else field.at("type").required(`type is required when ${profile} is set`);
}

function checkSeccomp(profile: SecurityProfile, field: Field): void {
  const [{ type, localhostProfile: path }, place] = [profile, field.at("localhostProfile")];
  checkProfileType(type, "seccompProfile", field);
  if (type !== "Localhost") {
    if (path === undefined) return;
    place.invalid(asStruct(profile, "SecurityProfile"), "can only be set when seccomp type is Localhost");
  } else if (path === undefined) place.required("must be set when seccomp type is Localhost");
  else place.obeys(path, relativePathProblems);
}

function checkAppArmor({ type, localhostProfile: name }: SecurityProfile, field: Field): void {
  const place = field.at("localhostProfile");
  checkProfileType(type, "appArmorProfile", field);
  if (type !== "Localhost") {
    if (name === undefined || !PROFILE_TYPES.includes(type)) return;
    return place.invalid(name, "can only be set when AppArmor type is Localhost");
  }
  if (!name) return place.required("must be set when AppArmor type is Localhost");
  if (name !== name.trim()) place.invalid(name, "must not be padded with whitespace");
  if (name.length > LONGEST_PATH) place.fault("TooLong", `may not be more than ${LONGEST_PATH} bytes`);
}

/** The API server spells two of these paths with a capital. */
export function checkUserNamespace(spec: PodSpec, field: Field): void {
  if (spec.hostUsers !== false) return;
  const forbid = (place: Field): void => place.forbidden("when `hostUsers` is false");
  if (spec.hostNetwork) forbid(field.at("hostNetwork"));
  if (spec.hostPID) forbid(field.at("HostPID"));
  if (spec.hostIPC) forbid(field.at("HostIPC"));
  eachContainer(
    spec,
    field,
    ({ volumeDevices }, item) => volumeDevices?.length && forbid(item.at("volumeDevices")),
  );
}

export function checkProfileAnnotations(annotations: Labels, spec: PodSpec, field: Field): void {
  const entries = sortedEntries(annotations);
  const under = (prefix: string): [string, string][] => entries.filter(([key]) => key.startsWith(prefix));
  for (
    const [key, value] of [...entries.filter(([key]) => key === POD_SECCOMP), ...under(CONTAINER_SECCOMP)]
  ) {
    const profile = seccompProfileOf(value);
    if (profile) field.at(key).obeys(profile.localhostProfile, relativePathProblems);
    else field.at(key).invalid(value, "must be a valid seccomp profile");
  }
  for (const [key, value] of under(CONTAINER_APP_ARMOR)) {
    const name = key.slice(CONTAINER_APP_ARMOR.length);
    const isNamed = (container: Container): boolean => container.name === name;
    if (!spec.containers?.some(isNamed) && !spec.initContainers?.some(isNamed)) {
      field.key(key).invalid(name, "container not found");
    }
    if (value && !appArmorProfileOf(value)) {
      field.key(key).invalid(value, `invalid AppArmor profile name: ${show(value)}`);
    }
  }
}

/** An annotation must say what the field does. `field` is the pod's spec. */
export function checkProfilesAgree(annotations: Labels, spec: PodSpec, field: Field): void {
  const compare = (
    module: "seccomp" | "apparmor",
    key: string,
    profile: SecurityProfile | undefined,
    holder: Field,
  ): void => {
    const annotation = own(annotations, key);
    if (annotation === undefined || !profile || !PROFILE_TYPES.includes(profile.type)) return;
    const annotated = module === "seccomp" ? seccompProfileOf(annotation) : appArmorProfileOf(annotation);
    const place = holder.at("securityContext").at(
      module === "seccomp" ? "seccompProfile" : "appArmorProfile",
    );
    if (annotated?.type !== profile.type) {
      place.at("type").forbidden(`${module} type in annotation and field must match`);
    } else if (profile.type === "Localhost" && annotated.localhostProfile !== profile.localhostProfile) {
      place.at("localhostProfile").forbidden(`${module} profile in annotation and field must match`);
    }
  };
  compare("seccomp", POD_SECCOMP, spec.securityContext?.seccompProfile, field);
  eachContainer(spec, field, ({ name, securityContext }, item) => {
    compare("seccomp", CONTAINER_SECCOMP + name, securityContext?.seccompProfile, item);
  });
  if (spec.os?.name === "windows") return;
  eachContainer(spec, field, ({ name, securityContext }, item) => {
    const profile = securityContext?.appArmorProfile ?? spec.securityContext?.appArmorProfile;
    compare("apparmor", CONTAINER_APP_ARMOR + name, profile, item);
  });
}
