/** What a pod takes from ConfigMaps and Secrets, and what the kubelet says when one is not there. */
import { allContainers } from "../../api/pods.ts";
import type { Container, EnvVar, KeySource, Objects, Pod, PodSpec, Volume } from "../../api/types.ts";
import { asFields, mapValues, own } from "../../base/records.ts";
import { fromBase64 } from "../../base/text.ts";
import { LONGEST_TEXT } from "../processes/box.ts";

type Kind = "ConfigMap" | "Secret";

/** One use of a ConfigMap or Secret. Without `keys`, it takes whatever the object holds. */
export interface Reference {
  kind: Kind;
  name: string;
  keys?: string[];
  optional?: boolean;
}

export interface Source {
  objects: Objects;
  assumesAbsent: boolean;
}

function referenceTo(kind: Kind, source: KeySource | undefined): Reference[] {
  if (!source) return [];
  const { name = "", key, items, optional } = source;
  return [{ kind, name, keys: key === undefined ? items?.map(({ key }) => key) : [key], optional }];
}

function referenceOf({ valueFrom }: EnvVar): Reference[] {
  return [
    ...referenceTo("ConfigMap", valueFrom?.configMapKeyRef),
    ...referenceTo("Secret", valueFrom?.secretKeyRef),
  ];
}

/** In the order in which the kubelet reads them. */
export function environmentReferences({ envFrom = [], env = [] }: Container): Reference[] {
  return [
    ...envFrom.flatMap((
      from,
    ) => [...referenceTo("ConfigMap", from.configMapRef), ...referenceTo("Secret", from.secretRef)]),
    ...env.flatMap(referenceOf),
  ];
}

export function volumeReferences({ configMap, secret, projected }: Volume): Reference[] {
  return [
    { configMap, secret: secret && { ...secret, name: secret.secretName } },
    ...projected?.sources ?? [],
  ]
    .flatMap((each) => [...referenceTo("ConfigMap", each.configMap), ...referenceTo("Secret", each.secret)]);
}

/** The kubelet leaves alone a volume that no container uses. */
export function usedVolumes(spec: PodSpec): Volume[] {
  return (spec.volumes ?? []).filter((volume) =>
    allContainers(spec).some(({ volumeMounts = [], volumeDevices = [] }) =>
      [...volumeMounts, ...volumeDevices].some(({ name }) => name === volume.name)
    )
  );
}

/** The annotation of an object whose entries are not known, since something writes them once it runs. */
export const FILLED_LATER = "podlab/filled-later";

export function isFilledLater(
  objects: Objects,
  namespace: string | undefined,
  { kind, name }: Reference,
): boolean {
  return objects.get(kind, namespace, name)?.metadata.annotations?.[FILLED_LATER] === "true";
}

/** The object's entries as text, or undefined if they are not known. Only a volume sees `binaryData`. */
export function entriesOf(
  objects: Objects,
  namespace: string | undefined,
  { kind, name }: Reference,
  isVolume = false,
): Record<string, string> | undefined {
  if (isFilledLater(objects, namespace, { kind, name })) return undefined;
  if (kind === "Secret") {
    const secret = objects.get(kind, namespace, name);
    return secret && mapValues(secret.data ?? {}, fromBase64);
  }
  const map = objects.get(kind, namespace, name);
  return map && { ...map.data, ...isVolume && mapValues(map.binaryData ?? {}, fromBase64) };
}

/** What Kubernetes itself writes into a Secret that is a ServiceAccount's token. */
const TOKEN_KEYS = ["token", "ca.crt", "namespace"];

/** The first key that the reference asks for, and that its object lacks. One that is not there lacks none. */
export function lackedKey(
  objects: Objects,
  namespace: string | undefined,
  reference: Reference,
  isVolume = false,
): string | undefined {
  const entries = reference.keys && entriesOf(objects, namespace, reference, isVolume);
  if (!entries) return undefined;
  const { type } = asFields(objects.get(reference.kind, namespace, reference.name));
  const filled = type === "kubernetes.io/service-account-token" ? TOKEN_KEYS : [];
  return reference.keys!.find((key) => !Object.hasOwn(entries, key) && !filled.includes(key));
}

/** A reference that cannot be met: its object is not there, or lacks `key`. */
export interface Unmet extends Reference {
  key?: string;
}

export function unmet(
  pod: Pod,
  references: Reference[],
  { objects, assumesAbsent }: Source,
  isVolume = false,
): Unmet[] {
  return references.filter(({ optional }) => !optional).flatMap((reference) => {
    const { namespace } = pod.metadata;
    if (!objects.get(reference.kind, namespace, reference.name)) return assumesAbsent ? [] : [reference];
    const key = lackedKey(objects, namespace, reference, isVolume);
    return key === undefined ? [] : [{ ...reference, key }];
  });
}

const notFound = ({ kind, name }: Reference): string => `${kind.toLowerCase()} "${name}" not found`;

/** The message of a CreateContainerConfigError, if there is one. */
export function configFault(pod: Pod, container: Container, source: Source): string | undefined {
  const [first] = unmet(pod, environmentReferences(container), source);
  if (first?.key === undefined) return first && notFound(first);
  return `couldn't find key ${first.key} in ${first.kind} ${pod.metadata.namespace}/${first.name}`;
}

/** The message of a FailedMount event, for each volume that cannot be set up. */
export function mountFaults(pod: Pod, source: Source): string[] {
  return usedVolumes(pod.spec).flatMap((volume) => {
    const faults = unmet(pod, volumeReferences(volume), source, true).map((each) =>
      each.key === undefined
        ? notFound(each)
        : each.kind === "Secret"
        ? `references non-existent secret key: ${each.key}`
        : `configmap references non-existent config key: ${each.key}`
    );
    const cause = faults.length > 1 ? `[${faults.join(", ")}]` : faults[0];
    return cause ? [`MountVolume.SetUp failed for volume "${volume.name}" : ${cause}`] : [];
  });
}

/** A container's variables. One that is set from something unknown has no value. */
export function environmentOf(
  pod: Pod,
  container: Container,
  objects: Objects,
): Map<string, string | undefined> {
  const { metadata: { name, namespace }, spec, status } = pod;
  const variables = new Map<string, string | undefined>([["HOSTNAME", spec.hostname ?? name]]);
  const fields: Record<string, string | undefined> = {
    "metadata.name": name,
    "metadata.namespace": namespace,
    "spec.nodeName": spec.nodeName,
    "status.podIP": status?.podIP,
  };
  for (const from of container.envFrom ?? []) {
    const [reference] = environmentReferences({ name, envFrom: [from] });
    const entries = Object.entries(reference && entriesOf(objects, namespace, reference) || {});
    for (const [key, value] of entries) variables.set((from.prefix ?? "") + key, value);
  }
  for (const variable of container.env ?? []) {
    const { value = "", valueFrom } = variable;
    const [reference] = referenceOf(variable);
    const looked = reference
      ? own(entriesOf(objects, namespace, reference), reference.keys?.[0] ?? "")
      : own(fields, valueFrom?.fieldRef?.fieldPath ?? "");
    variables.set(variable.name, valueFrom ? looked : expanded(value, variables));
  }
  return variables;
}

/** Kubernetes itself fills in `$(NAME)`, and reads `$$` as one dollar. Undefined if a value is unknown. */
export function expanded(
  text: string,
  variables: ReadonlyMap<string, string | undefined>,
): string | undefined {
  let room = LONGEST_TEXT;
  const filled = text.replace(/\$\$|\$\(([^)]{1,253})\)/g, (whole, name?: string) => {
    if (name === undefined || !variables.has(name)) return name ? whole : "$";
    room -= variables.get(name)?.length ?? Infinity;
    return room < 0 ? "" : variables.get(name)!;
  });
  return room < 0 ? undefined : filled;
}
