/** A namespace with labels, some pods and workloads in it, a change of its labels, and then of those objects. */
import { LABEL_PREFIX } from "../../../../lib/admission/pod_security/labels.ts";
import { CONTAINER_APP_ARMOR, POD_SECCOMP } from "../../../../lib/api/security_profiles.ts";
import type { KubeObject, Labels, PodTemplate } from "../../../../lib/api/types.ts";
import { fc } from "../../../../lib/dev_deps.ts";
import { rarelyWrong, sometimes, usually } from "../../../arbitraries/choices.ts";
import {
  type Choices,
  inContexts,
  SECURITY_CHOICES,
  securityPods,
  securityVersions,
  sysctls,
} from "../../../arbitraries/security.ts";

export interface SecurityCase {
  /** Without their prefix. The first are there from the start. */
  labels: [Labels, Labels];
  objects: { kind: string; pod: PodTemplate; edit?: keyof typeof EDITS }[];
}

/** With a `patch`, which is a strategic merge patch, `object` only names the target. */
export interface Write {
  object: KubeObject;
  patch?: object;
}

const ACCOUNTS: Choices = [
  ["spec serviceAccountName", ["default", "robot", "strict", "absent"]],
  ["spec serviceAccountName", ["strict"]],
  ["spec serviceAccount", ["absent"]],
  ["spec imagePullSecrets", [[{ name: "listed" }], [{ name: "other" }]]],
  ["spec * envFrom", [[{ secretRef: { name: "listed" } }, { secretRef: { name: "other" } }]]],
  ["spec * env", [[{ name: "A", valueFrom: { secretKeyRef: { name: "other", key: "k" } } }]]],
  ["spec volumes", [[{ name: "v", secret: { secretName: "other" } }]]],
  ["metadata annotations kubernetes.io/config.mirror", ["x"]],
];

const PROFILES = [
  {},
  { type: "Open" },
  { type: "Localhost" },
  { type: "Unconfined", localhostProfile: "a" },
  { type: "Localhost", localhostProfile: "/../a " },
];
const USERS = ["", "a\\b\\c", ".d\\", "corp\\a@b", ". ", "a\tb", "corp.example\\me"];

const FAULTS: Choices = [
  ...inContexts(
    [
      ["seccompProfile", PROFILES],
      ["appArmorProfile", PROFILES],
      ["windowsOptions runAsUserName", USERS],
      ["windowsOptions", [{ gmsaCredentialSpecName: "A", gmsaCredentialSpec: "" }]],
      ["runAsGroup", [1, -1]],
    ],
    "spec",
    "spec *",
  ),
  ...inContexts([
    ["sysctls", [
      sysctls("", "Net.a", "kernel.sem", "kernel.sem"),
      sysctls("fs.mqueue.a", "net/a", "vm.swappiness"),
    ]],
    ["supplementalGroups", [[1, -1]]],
    ["fsGroupChangePolicy", ["Always", "Never"]],
    ["supplementalGroupsPolicy", ["Strict", "Loose"]],
    ["seLinuxChangePolicy", ["Recursive", "MountOption", "Other"]],
  ], "spec"),
  ...inContexts([["procMount", ["Open"]], ["capabilities add", [["CAP_SYS_ADMIN"]]], [
    "readOnlyRootFilesystem",
    [false],
  ]], "spec *"),
  ["spec shareProcessNamespace", [true, false]],
  [`metadata annotations ${POD_SECCOMP}`, ["open", "docker/default", "localhost/../a"]],
  [`metadata annotations ${CONTAINER_APP_ARMOR}side`, ["open", "", "localhost/", "localhost/c"]],
  [`metadata annotations ${CONTAINER_APP_ARMOR}absent`, ["unconfined"]],
];

const level = rarelyWrong(
  fc.constantFrom("restricted", "restricted", "baseline", "baseline", "privileged"),
  "strict",
);
const version = rarelyWrong(securityVersions, "1.25");
const labels = fc.record({
  enforce: usually(level, 3),
  "enforce-version": sometimes(version, 2),
  warn: sometimes(level, 2),
  "warn-version": sometimes(version, 2),
  audit: sometimes(level, 6),
  "audit-version": sometimes(version, 9),
}).map((all): Labels => JSON.parse(JSON.stringify(all)));

const EDITS = {
  label: { metadata: { labels: { edited: "yes" } } },
  image: { spec: { containers: [{ name: "app", image: "j" }] } },
};

const object = fc.record({
  kind: fc.constantFrom("Pod", "Pod", "Pod", "Pod", "Pod", "Deployment", "CronJob", "PodTemplate"),
  pod: fc.oneof(
    { arbitrary: securityPods(), weight: 4 },
    securityPods([...SECURITY_CHOICES, ...FAULTS, ...FAULTS]),
    securityPods(ACCOUNTS),
  ),
  edit: sometimes(fc.constantFrom("label" as const, "image" as const)),
});

export const securityCases: fc.Arbitrary<SecurityCase> = fc.noBias(
  fc.record({ labels: fc.tuple(labels, labels), objects: fc.array(object, { minLength: 1, maxLength: 4 }) }),
);

/** The fields of an object of that kind, given those of its pod. */
function around(kind: string, { metadata, spec }: { metadata?: object; spec?: object }): object {
  const matchLabels = { app: "a" };
  const template = { metadata: { labels: matchLabels, ...metadata }, spec };
  if (kind === "Pod") return { metadata, spec };
  if (kind === "PodTemplate") return { template };
  if (kind === "Deployment") return { apiVersion: "apps/v1", spec: { selector: { matchLabels }, template } };
  const job = { spec: { template: { ...template, spec: { ...spec, restartPolicy: "Never" } } } };
  return { apiVersion: "batch/v1", spec: { schedule: "0 0 1 1 *", jobTemplate: job } };
}

export function writesOf({ labels, objects }: SecurityCase, namespace: string): Write[] {
  const made = (kind: string, name: string, fields: { metadata?: object } & object = {}): KubeObject => ({
    apiVersion: "v1",
    kind,
    ...fields,
    metadata: { ...fields.metadata, name, ...kind !== "Namespace" && { namespace } },
  });
  const relabel = (next: Labels, last: Labels = {}): Write => ({
    object: made("Namespace", namespace),
    patch: {
      metadata: {
        labels: Object.fromEntries(
          Object.keys({ ...last, ...next }).map((key) => [LABEL_PREFIX + key, next[key] ?? null]),
        ),
      },
    },
  });
  const listed = [{ name: "listed" }];
  const strict = {
    metadata: { annotations: { "kubernetes.io/enforce-mountable-secrets": "true" } },
    secrets: listed,
  };
  const creations = objects.map(({ kind, pod }, i) => ({ object: made(kind, `o${i}`, around(kind, pod)) }));
  return [
    { object: made("Namespace", namespace) },
    { object: made("ServiceAccount", "robot", { imagePullSecrets: listed } as object) },
    { object: made("ServiceAccount", "strict", strict) },
    relabel(labels[0]),
    ...creations,
    relabel(labels[1], labels[0]),
    ...objects.flatMap(({ kind, edit }, i) =>
      edit ? [{ ...creations[i], patch: edit === "label" ? EDITS.label : around(kind, EDITS.image) }] : []
    ),
  ];
}
