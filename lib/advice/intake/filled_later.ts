/** A chart may bring an empty Secret or ConfigMap, and leave it to a Job or a controller to write the entries. */
import { isManifest } from "../../api/receive.ts";
import type { KubeObject } from "../../api/types.ts";
import { asFields, type Fields, groupBy } from "../../base/records.ts";
import { FILLED_LATER } from "../../kubelet/life/references.ts";
import type { Document } from "../../manifest/documents.ts";

const RESOURCES: Record<string, string> = { ConfigMap: "configmaps", Secret: "secrets" };

/** The documents have not been checked yet, so any field may hold anything. */
const listOf = (value: unknown): unknown[] => Array.isArray(value) ? value : [];
const includesAny = (list: unknown, ...wanted: string[]): boolean =>
  wanted.some((each) => listOf(list).includes(each));

/** The documents, with a mark on each object that a workload among them is set up to write to. */
export function withFilledLater(documents: Document[], namespace: string): Document[] {
  if (!documents.some(({ value }) => asFields(value).roleRef)) return documents;
  const objects = documents.map(({ value }) => value).filter(isManifest);
  const homeOf = ({ metadata }: KubeObject): string => metadata.namespace || namespace;
  const grants = groupBy(grantsIn(objects, homeOf), ({ namespace }) => namespace);
  return documents.map((document) => {
    const object = document.value;
    if (!isManifest(object) || !Object.hasOwn(RESOURCES, object.kind)) return document;
    const isFilled = [homeOf(object), undefined].some((reach) =>
      grants.get(reach)?.some((grant) => fills(grant, object))
    );
    if (!isFilled || asFields(object).immutable) return document;
    const annotations = object.metadata.annotations ?? {};
    if (asFields(annotations) !== annotations) return document;
    const metadata = { ...object.metadata, annotations: { ...annotations, [FILLED_LATER]: "true" } };
    const lineOf = (path: string): number => document.lineOf(path);
    const { file, line, warnings } = document;
    return { value: { ...object, metadata }, file, line, warnings, lineOf };
  });
}

/** A rule that lets a workload write, in one namespace or in all. */
interface Grant {
  rule: Fields;
  workload: KubeObject;
  namespace?: string;
}

function grantsIn(objects: KubeObject[], homeOf: (object: KubeObject) => string): Grant[] {
  const roleKey = (kind: unknown, name: unknown, home: string): string =>
    JSON.stringify([kind, name, kind === "Role" && home]);
  const roles = groupBy(
    objects.filter(({ kind }) => kind === "Role" || kind === "ClusterRole"),
    (role) => roleKey(role.kind, role.metadata.name, homeOf(role)),
  );
  const workloads = groupBy(
    objects.filter(({ spec }) => asFields(spec).template),
    (workload) => JSON.stringify([homeOf(workload), accountOf(workload)]),
  );
  return objects.filter(({ kind }) => /^(Cluster)?RoleBinding$/.test(kind)).flatMap((binding) => {
    const { roleRef, subjects } = asFields(binding);
    const { kind, name } = asFields(roleRef);
    const role = roles.get(roleKey(kind, name, homeOf(binding)))?.[0];
    const rules = listOf(asFields(role).rules).map(asFields)
      .filter(({ verbs }) => includesAny(verbs, "update", "patch", "*"));
    const bound = listOf(subjects).map(asFields).filter(({ kind }) => kind === "ServiceAccount")
      .flatMap(({ namespace, name }) =>
        workloads.get(JSON.stringify([namespace || homeOf(binding), name])) ?? []
      );
    const namespace = binding.kind === "RoleBinding" ? homeOf(binding) : undefined;
    return rules.flatMap((rule) => bound.map((workload) => ({ rule, workload, namespace })));
  });
}

function accountOf({ spec }: KubeObject): unknown {
  return asFields(asFields(asFields(spec).template).spec).serviceAccountName || "default";
}

/** The right to write any such object proves little, unless this one is blank or a Job names it. */
function fills({ rule: { resources, resourceNames }, workload }: Grant, object: KubeObject): boolean {
  const { name } = object.metadata;
  if (!name || !includesAny(resources, RESOURCES[object.kind], "*")) return false;
  if (listOf(resourceNames).length > 0) return includesAny(resourceNames, name);
  return isBlank(object) || (workload.kind === "Job" && wordsOf(workload).includes(name));
}

/** It has no entries, or only empty ones. */
export function isBlank(object: KubeObject): boolean {
  const { data, stringData, binaryData } = asFields(object);
  return [data, stringData, binaryData].every((entries) => !Object.values(asFields(entries)).some(Boolean));
}

/** The words of its containers' commands and plain variables. */
function wordsOf({ spec }: KubeObject): string[] {
  const { containers, initContainers } = asFields(asFields(asFields(spec).template).spec);
  return [...listOf(containers), ...listOf(initContainers)].map(asFields)
    .flatMap(({ command, args, env }) => [
      ...listOf(command),
      ...listOf(args),
      ...listOf(env).map((each) => asFields(each).value),
    ])
    .flatMap((text) => typeof text === "string" ? text.split(/[^\w.-]+/) : []);
}
