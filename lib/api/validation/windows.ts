/** What only a Windows pod may set, and what it may not. */
import type { Container, PodSpec, SharedSecurityContext } from "../types.ts";
import type { Field } from "./field.ts";
import { dnsSubdomainProblems } from "./names.ts";

/** Fields of the pod's security context, or after "^" of its spec, in the order of the API server's messages. */
const NOT_FOR_PODS =
  "appArmorProfile seLinuxOptions ^hostUsers ^hostPID ^hostIPC seccompProfile fsGroup fsGroupChangePolicy " +
  "sysctls ^shareProcessNamespace runAsUser runAsGroup supplementalGroups supplementalGroupsPolicy " +
  "seLinuxChangePolicy";
const NOT_FOR_CONTAINERS =
  "appArmorProfile seLinuxOptions seccompProfile capabilities readOnlyRootFilesystem privileged " +
  "allowPrivilegeEscalation procMount runAsUser runAsGroup";

const NET_BIOS_NAME = /^(?!\.)[^\\/:*?"<>|]{1,15}$/;
const DNS_LABEL = /^[a-z\d]([a-z\d-]{0,61}[a-z\d])?$/i;

/** Init containers first. `field` is the pod's spec. */
export function eachContainer(
  spec: PodSpec,
  field: Field,
  check: (container: Container, item: Field) => unknown,
): void {
  for (const list of ["initContainers", "containers"] as const) field.at(list).each(spec[list], check);
}

export function checkFieldsOfSystem(spec: PodSpec, field: Field): void {
  if (spec.os?.name !== "linux" && spec.os?.name !== "windows") return;
  const isLinux = spec.os.name === "linux";
  const why = isLinux ? "windows options cannot be set for a linux pod" : "cannot be set for a windows pod";
  const forbid = (holder: PodSpec | Container, names: string, place: Field): void => {
    for (const name of isLinux ? ["windowsOptions"] : names.split(" ")) {
      const [object, path] = name[0] === "^"
        ? [holder, place]
        : [holder.securityContext, place.at("securityContext")];
      const key = name.replace("^", "");
      if (object && key in object) path.at(key).forbidden(why);
    }
  };
  forbid(spec, NOT_FOR_PODS, field);
  eachContainer(spec, field, (container, item) => forbid(container, NOT_FOR_CONTAINERS, item));
}

export function checkHostProcess(spec: PodSpec, field: Field): void {
  const ofPod = spec.securityContext?.windowsOptions?.hostProcess;
  const choices = new Set<boolean>();
  eachContainer(spec, field, ({ securityContext }, item) => {
    const mine = securityContext?.windowsOptions?.hostProcess ?? ofPod ?? false;
    choices.add(mine);
    if (mine === (ofPod ?? mine)) return;
    item.at("securityContext.windowsOptions.hostProcess")
      .invalid(mine, `pod hostProcess value must be identical if both are specified, was ${ofPod}`);
  });
  if (!choices.has(true)) return;
  if (choices.has(false)) {
    field.invalid(
      "",
      "If pod contains any hostProcess containers then all containers must be HostProcess containers",
    );
  }
  if (!spec.hostNetwork) {
    field.at("hostNetwork").invalid(
      false,
      "hostNetwork must be true if pod contains any hostProcess containers",
    );
  }
}

export function checkWindowsOptions(
  options: NonNullable<SharedSecurityContext["windowsOptions"]>,
  field: Field,
): void {
  const rules = [
    ["gmsaCredentialSpecName", dnsSubdomainProblems],
    ["gmsaCredentialSpec", credentialProblems],
    ["runAsUserName", userNameProblems],
  ] as const;
  for (const [name, rule] of rules) {
    if (options[name] !== undefined) field.at(name).obeys(options[name], rule);
  }
}

function credentialProblems(text: string): string[] {
  if (text === "") return ["gmsaCredentialSpec cannot be an empty string"];
  return text.length > 64 * 1024 ? ["gmsaCredentialSpec size must be under 64 KiB"] : [];
}

/** The name is `user` or `domain\user`. */
function userNameProblems(name: string): string[] {
  const [user, domain, extra] = name.split("\\").reverse() as [string, string?, string?];
  if (name === "") return ["runAsUserName cannot be an empty string"];
  if ([...name].some((char) => char < " " || char === "\x7f")) {
    return ["runAsUserName cannot contain control characters"];
  }
  if (extra !== undefined) return ["runAsUserName cannot contain more than one backslash"];
  const isDomainSound = domain === undefined || NET_BIOS_NAME.test(domain) ||
    domain.split(".").every((label) => DNS_LABEL.test(label));
  return [
    (domain ?? "").length >= 256 && "Domain length must be under 256 characters",
    !isDomainSound && "Domain doesn't match the NetBios nor the DNS format",
    user === "" && "User cannot be empty",
    user.length > 104 && "User length must not be longer than 104 characters",
    /^[. ]+$/.test(user) && "User cannot contain only periods or spaces",
    /["/:;|=,+*?<>@[\]]/.test(user) && 'User cannot contain the following characters: "/\\:;|=,+*?<>@[]',
  ].flatMap((problem) => problem ? [`runAsUserName's ${problem}`] : []);
}
