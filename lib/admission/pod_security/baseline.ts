/** The Baseline level: what a pod must not ask for. A pod that says nothing of security meets it. */
import {
  appArmorProfileOf,
  CONTAINER_APP_ARMOR,
  CONTAINER_SECCOMP,
  POD_SECCOMP,
  seccompProfileOf,
} from "../../api/security_profiles.ts";
import { isSafeSysctl } from "../../api/sysctls.ts";
import type { Container, SecurityProfile } from "../../api/types.ts";
import { show } from "../../api/validation/field.ts";
import { own } from "../../base/records.ts";
import { type Check, distinct, holdersWhere, listed, noun, quoted, uses, violation, who } from "./check.ts";

export const DEFAULT_CAPABILITIES =
  "AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT"
    .split(" ");

const isConfined = (profile: SecurityProfile | undefined): boolean =>
  profile?.type === "RuntimeDefault" || profile?.type === "Localhost";

const annotationPath = (key: string): string => `metadata.annotations[${key}]`;

const appArmor: Check = (subject) => {
  const { annotations } = subject;
  const culprits = holdersWhere(subject, ({ appArmorProfile: profile }) => profile && !isConfined(profile));
  const keys = Object.keys(annotations).filter((key) =>
    key.startsWith(CONTAINER_APP_ARMOR) && annotations[key] &&
    !isConfined(appArmorProfileOf(annotations[key]))
  );
  const values = [
    ...distinct(culprits.map(({ context }) => context.appArmorProfile!.type)),
    ...distinct(keys.map((key) => `${key}=${show(annotations[key])}`)),
  ];
  if (values.length === 0) return;
  const setters = [who(culprits), keys.length > 0 && noun("annotation", keys)].filter(Boolean).join(" and ");
  return {
    reason: noun("forbidden AppArmor profile", values),
    detail: `${setters} must not set AppArmor profile type to ${quoted(values)}`,
    fields: [
      ...culprits.map(({ path }) => `${path}.securityContext.appArmorProfile`),
      ...keys.map(annotationPath),
    ],
  };
};

export function addsOnly(allowed: string[], reason: string): Check {
  return (subject) => {
    const isForbidden = (name: string): boolean => !allowed.includes(name);
    const culprits = holdersWhere(subject, ({ capabilities }) => capabilities?.add?.some(isForbidden));
    const added = distinct(culprits.flatMap(({ context }) => context.capabilities!.add!.filter(isForbidden)));
    const detail = `${who(culprits)} must not include ${quoted(added)} in securityContext.capabilities.add`;
    return violation(culprits, "capabilities.add", reason, detail);
  };
}

const hostNamespaces: Check = ({ spec }) => {
  const shared = (["hostNetwork", "hostPID", "hostIPC"] as const).filter((field) => spec[field]);
  if (shared.length === 0) return;
  const detail = shared.map((field) => `${field}=true`).join(", ");
  return { reason: "host namespaces", detail, fields: shared.map((field) => `spec.${field}`) };
};

const hostPaths: Check = ({ spec: { volumes = [] } }) => {
  const culprits = volumes.filter(({ hostPath }) => hostPath);
  if (culprits.length === 0) return;
  const detail = listed("volume", culprits.map(({ name }) => name));
  return {
    reason: "hostPath volumes",
    detail,
    fields: culprits.map((each) => `spec.volumes[${volumes.indexOf(each)}]`),
  };
};

const hostPorts: Check = ({ containers }) => {
  const portsOf = ({ ports = [] }: Container): string[] =>
    ports.flatMap(({ hostPort }) => hostPort ? [`${hostPort}`] : []);
  const culprits = containers.filter(({ container }) => portsOf(container).length > 0);
  if (culprits.length === 0) return;
  const ports = distinct(culprits.flatMap(({ container }) => portsOf(container)));
  return {
    reason: "hostPort",
    detail: `${who(culprits)} ${uses(culprits)} ${noun("hostPort", ports)} ${ports.join(", ")}`,
    fields: culprits.map(({ path }) => `${path}.ports`),
  };
};

/** The hosts that the container's probes and hooks name, with the path of each. */
export function probedHosts(
  { livenessProbe, readinessProbe, startupProbe, lifecycle }: Container,
): { path: string; host: string }[] {
  const actions = {
    livenessProbe,
    readinessProbe,
    startupProbe,
    "lifecycle.postStart": lifecycle?.postStart,
    "lifecycle.preStop": lifecycle?.preStop,
  };
  return Object.entries(actions).flatMap(([name, action]) =>
    (["httpGet", "tcpSocket"] as const).flatMap((way) => {
      const host = action?.[way]?.host;
      return host ? [{ path: `${name}.${way}.host`, host }] : [];
    })
  );
}

const probeHosts: Check = ({ containers, minor }) => {
  const found = containers.flatMap(({ container, path: above }) =>
    probedHosts(container).map(({ path, host }) => ({
      name: container.name,
      field: `${above}.${path}`,
      host,
    }))
  );
  if (found.length === 0 || minor < 34) return;
  const reason = "probe or lifecycle host";
  const [names, hosts] = [distinct(found.map(({ name }) => name)), distinct(found.map(({ host }) => host))];
  const detail = `${listed("container", names)} ${uses(names)} ${listed(reason, hosts)}`;
  return { reason, detail, fields: found.map(({ field }) => field) };
};

const privileged: Check = (subject) => {
  const culprits = holdersWhere(subject, ({ privileged }) => privileged);
  return violation(
    culprits,
    "privileged",
    "privileged",
    `${who(culprits)} must not set securityContext.privileged=true`,
  );
};

/** A user namespace excuses nothing in 1.34: the feature gate for that is off. */
const procMount: Check = (subject) => {
  const culprits = holdersWhere(subject, ({ procMount = "Default" }) => procMount !== "Default");
  const types = distinct(culprits.map(({ context }) => context.procMount!));
  return violation(
    culprits,
    "procMount",
    "procMount",
    `${who(culprits)} must not set securityContext.procMount to ${quoted(types)}`,
  );
};

const seLinux: Check = (subject) => {
  const allowed = ["", "container_t", "container_init_t", "container_kvm_t"];
  if (subject.minor >= 31) allowed.push("container_engine_t");
  const culprits = holdersWhere(
    subject,
    ({ seLinuxOptions: { type = "", user, role } = {} }) => user || role || !allowed.includes(type),
  );
  const options = culprits.map(({ context }) => context.seLinuxOptions!);
  const types = distinct(options.map(({ type = "" }) => type).filter((type) => !allowed.includes(type)));
  const faults = [
    types.length > 0 && listed("type", types),
    options.some(({ user }) => user) && "user may not be set",
    options.some(({ role }) => role) && "role may not be set",
  ].filter(Boolean).join("; ");
  const detail = `${who(culprits)} set forbidden securityContext.seLinuxOptions: ${faults}`;
  return violation(culprits, "seLinuxOptions", "seLinuxOptions", detail);
};

const seccompAnnotations: Check = ({ annotations, containers }) => {
  const keys = [POD_SECCOMP, ...containers.map(({ container }) => CONTAINER_SECCOMP + container.name)]
    .filter((key) => !isConfined(seccompProfileOf(own(annotations, key) ?? "runtime/default")));
  if (keys.length === 0) return;
  const pairs = distinct(keys.map((key) => `${key}=${show(annotations[key])}`));
  const detail = `forbidden ${noun("annotation", pairs)} ${pairs.join(", ")}`;
  return { reason: "seccompProfile", detail, fields: keys.map(annotationPath) };
};

const seccomp: Check = (subject) => {
  if (subject.minor < 19) return seccompAnnotations(subject);
  const culprits = holdersWhere(subject, ({ seccompProfile: profile }) => profile && !isConfined(profile));
  const types = distinct(culprits.map(({ context }) => context.seccompProfile!.type));
  const detail = `${who(culprits)} must not set securityContext.seccompProfile.type to ${quoted(types)}`;
  return violation(culprits, "seccompProfile", "seccompProfile", detail);
};

const sysctls: Check = ({ spec, pod, minor }) => {
  const names = (spec.securityContext?.sysctls ?? []).map(({ name }) => name).filter((name) =>
    !isSafeSysctl(name, minor)
  );
  return violation(names.length > 0 ? [pod] : [], "sysctls", "forbidden sysctls", names.join(", "));
};

const hostProcess: Check = (subject) => {
  const culprits = holdersWhere(subject, ({ windowsOptions }) => windowsOptions?.hostProcess);
  const detail = `${who(culprits)} must not set securityContext.windowsOptions.hostProcess=true`;
  return violation(culprits, "windowsOptions.hostProcess", "hostProcess", detail);
};

/** In the order of the message. */
export const BASELINE = {
  appArmor,
  capabilities: addsOnly(DEFAULT_CAPABILITIES, "non-default capabilities"),
  hostNamespaces,
  hostPaths,
  hostPorts,
  probeHosts,
  privileged,
  procMount,
  seLinux,
  seccomp,
  sysctls,
  hostProcess,
};
