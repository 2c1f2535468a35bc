/** The Restricted level: what a pod must give up in so many words, on top of Baseline. */
import type { Volume } from "../../api/types.ts";
import { addsOnly, BASELINE } from "./baseline.ts";
import { type Check, distinct, holdersWhere, listed, uses, violation, who } from "./check.ts";

export interface Restriction {
  check: Check;
  /** The minor version that brought it. */
  since?: number;
  /** From 1.25 it spares a Windows pod, which cannot set the field. */
  isForLinux?: boolean;
  /** The check of Baseline that this one includes. */
  replaces?: keyof typeof BASELINE;
}

const VOLUME_TYPES =
  "configMap csi downwardAPI emptyDir ephemeral image persistentVolumeClaim projected secret".split(" ");

/** Undefined if Restricted allows it. */
export function restrictedTypeOf(volume: Volume): string | undefined {
  if (VOLUME_TYPES.some((type) => type in volume)) return;
  return Object.keys(volume).find((key) => key !== "name") ?? "unknown";
}

const escalation: Check = ({ containers }) => {
  const culprits = containers.filter(({ context }) => context.allowPrivilegeEscalation !== false);
  const detail = `${who(culprits)} must set securityContext.allowPrivilegeEscalation=false`;
  return violation(culprits, "allowPrivilegeEscalation", "allowPrivilegeEscalation != false", detail);
};

const capabilities: Check = (subject) => {
  const reason = "unrestricted capabilities";
  const keepers = subject.containers.filter(({ context }) => !context.capabilities?.drop?.includes("ALL"));
  const kept = violation(
    keepers,
    "capabilities.drop",
    reason,
    `${who(keepers)} must set securityContext.capabilities.drop=["ALL"]`,
  );
  const added = addsOnly(["NET_BIND_SERVICE"], reason)(subject);
  if (!kept || !added) return kept ?? added;
  return { reason, detail: `${kept.detail}; ${added.detail}`, fields: [...kept.fields, ...added.fields] };
};

const volumeTypes: Check = ({ spec: { volumes = [] } }) => {
  const culprits = volumes.filter(restrictedTypeOf);
  if (culprits.length === 0) return;
  const [names, types] = [
    culprits.map(({ name }) => name),
    distinct(culprits.map((each) => restrictedTypeOf(each)!)),
  ];
  return {
    reason: "restricted volume types",
    detail: `${listed("volume", names)} ${uses(names)} ${listed("restricted volume type", types)}`,
    fields: culprits.map((each) => `spec.volumes[${volumes.indexOf(each)}]`),
  };
};

const nonRoot: Check = (subject) => {
  const [field, reason] = ["runAsNonRoot", "runAsNonRoot != true"];
  const refusers = holdersWhere(subject, ({ runAsNonRoot }) => runAsNonRoot === false);
  const silent = subject.containers.filter(({ context }) =>
    !(context.runAsNonRoot ?? subject.pod.context.runAsNonRoot)
  );
  return violation(
    refusers,
    field,
    reason,
    `${who(refusers)} must not set securityContext.runAsNonRoot=false`,
  ) ??
    violation(silent, field, reason, `pod or ${who(silent)} must set securityContext.runAsNonRoot=true`);
};

const rootUser: Check = (subject) => {
  const culprits = holdersWhere(subject, ({ runAsUser }) => runAsUser === 0);
  return violation(culprits, "runAsUser", "runAsUser=0", `${who(culprits)} must not set runAsUser=0`);
};

const seccomp: Check = (subject) => {
  const silent = subject.containers.filter(({ context }) =>
    !(context.seccompProfile ?? subject.pod.context.seccompProfile)
  );
  const detail = `pod or ${
    who(silent)
  } must set securityContext.seccompProfile.type to "RuntimeDefault" or "Localhost"`;
  return BASELINE.seccomp(subject) ?? violation(silent, "seccompProfile", "seccompProfile", detail);
};

/** In the order of the message, where they follow those of Baseline. */
export const RESTRICTED: Restriction[] = [
  { check: escalation, since: 8, isForLinux: true },
  { check: capabilities, since: 22, isForLinux: true, replaces: "capabilities" },
  { check: volumeTypes, replaces: "hostPaths" },
  { check: nonRoot },
  { check: rootUser, since: 23 },
  { check: seccomp, since: 19, isForLinux: true, replaces: "seccomp" },
];
