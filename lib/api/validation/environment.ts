/** A container's environment variables. */
import type { Container, EnvVar } from "../types.ts";
import type { Field } from "./field.ts";
import {
  asPrefix,
  configKeyProblems,
  dnsSubdomainProblems,
  envNameProblems,
  qualifiedNameProblems,
} from "./names.ts";

type ValueSource = NonNullable<EnvVar["valueFrom"]>;

const POD_FIELDS = [
  "metadata.name",
  "metadata.namespace",
  "metadata.uid",
  "spec.nodeName",
  "spec.serviceAccountName",
  "status.hostIP",
  "status.hostIPs",
  "status.podIP",
  "status.podIPs",
];
const FIELDS_NOT_FOR_ENV = [
  "metadata.annotations",
  "metadata.labels",
  "spec.restartPolicy",
  "spec.schedulerName",
  "status.phase",
];
const RESOURCE_FIELDS = ["limits", "requests"].flatMap((side) =>
  ["cpu", "ephemeral-storage", "memory"].map((name) => `${side}.${name}`)
);
const prefixProblems = asPrefix(dnsSubdomainProblems);
const ONLY_ONE = "may not have more than one field specified at a time";

export function checkEnvironment({ env, envFrom }: Container, field: Field): void {
  field.at("env").each(env, ({ name, value, valueFrom }, item) => {
    item.at("name").requiredAndObeys(name, envNameProblems);
    if (valueFrom) checkValueSource(valueFrom, value, item.at("valueFrom"));
  });
  field.at("envFrom").each(envFrom, (source, item) => {
    item.at("prefix").obeys(source.prefix, envNameProblems);
    const given = (["configMapRef", "secretRef"] as const).filter((kind) => source[kind]);
    for (const kind of given) item.at(`${kind}.name`).requiredAndObeys(source[kind]?.name, prefixProblems);
    if (given.length === 0) {
      field.at("envFrom").invalid("", "must specify one of: `configMapRef` or `secretRef`");
    }
    if (given.length > 1) field.at("envFrom").invalid("", ONLY_ONE);
  });
}

function checkValueSource(source: ValueSource, value: string | undefined, field: Field): void {
  if (source.fieldRef) checkFieldPath(source.fieldRef.fieldPath, field.at("fieldRef"));
  const resource = source.resourceFieldRef?.resource ?? "";
  if (source.resourceFieldRef && !/^(limits|requests)\.hugepages-/.test(resource)) {
    field.at("resourceFieldRef.resource").requiredOneOf(resource, RESOURCE_FIELDS);
  }
  for (const kind of ["configMapKeyRef", "secretKeyRef"] as const) {
    if (!source[kind]) continue;
    field.at(kind).at("name").obeys(source[kind].name, dnsSubdomainProblems);
    field.at(kind).at("key").requiredAndObeys(source[kind].key, configKeyProblems);
  }
  const count = Object.keys(source).length;
  if (count === 0) {
    field.invalid(
      "",
      "must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
    );
  } else if (value) field.invalid("", "may not be specified when `value` is not empty");
  else if (count > 1) field.invalid("", ONLY_ONE);
}

function checkFieldPath(path: string | undefined, field: Field): void {
  const place = field.at("fieldPath");
  if (!path) return place.required();
  const [, map, key] = /^(.+?)\['(.*)'\]$/s.exec(path) ?? [];
  if (map === "metadata.labels") field.obeys(key, qualifiedNameProblems);
  else if (map === "metadata.annotations") field.obeys(key.toLowerCase(), qualifiedNameProblems);
  else if (FIELDS_NOT_FOR_ENV.includes(path)) place.oneOf(path, POD_FIELDS);
  // spec.host is the old name of spec.nodeName, and still works.
  else if (!POD_FIELDS.includes(path) && path !== "spec.host") {
    const why = map ? "does not support subscript" : "not supported";
    place.invalid(path, `error converting fieldPath: field label ${why}: ${path}`);
  }
}
