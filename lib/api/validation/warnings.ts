/** The warnings that the API server sends back with an object that it accepts. */
import { entry, equal, own } from "../../base/records.ts";
import type { FieldError } from "../errors.ts";
import { isKind } from "../metadata.ts";
import { allContainers } from "../pods.ts";
import { kindOf } from "../schema/kinds.ts";
import {
  CONTAINER_APP_ARMOR,
  CONTAINER_SECCOMP,
  loneAppArmorAnnotation,
  POD_SECCOMP,
} from "../security_profiles.ts";
import type {
  Container,
  ContainerPort,
  CronJob,
  KubeObject,
  NodeSelectorTerm,
  PersistentVolume,
  PersistentVolumeClaim,
  Pod,
  PodSpec,
  PodTemplate,
  ReplicaSet,
  ResourceRequirements,
  Service,
  StatefulSet,
} from "../types.ts";
import { CLASS_ANNOTATION, ONLY_LISTED_SECRETS, PREFERRED, REQUIRED } from "../well_known.ts";
import { WORKLOAD_KINDS } from "../workloads.ts";
import { Field, show } from "./field.ts";
import { dnsLabelProblems, labelValueProblems } from "./names.ts";
import { isFractional } from "./resources.ts";
import { eachContainer } from "./windows.ts";

const NAMES_PODS = ["Pod", "Deployment", "ReplicaSet", "ReplicationController", "Job", "CronJob"];

const DEPRECATED_LABELS: Record<string, string> = {
  "beta.kubernetes.io/arch": 'deprecated since v1.14; use "kubernetes.io/arch" instead',
  "beta.kubernetes.io/os": 'deprecated since v1.14; use "kubernetes.io/os" instead',
  "failure-domain.beta.kubernetes.io/region":
    'deprecated since v1.17; use "topology.kubernetes.io/region" instead',
  "failure-domain.beta.kubernetes.io/zone":
    'deprecated since v1.17; use "topology.kubernetes.io/zone" instead',
  "beta.kubernetes.io/instance-type":
    'deprecated since v1.17; use "node.kubernetes.io/instance-type" instead',
  "node-role.kubernetes.io/master": 'use "node-role.kubernetes.io/control-plane" instead',
};

const DEPRECATED_ANNOTATIONS: [kinds: string[], key: string, since: string, field: string][] = [
  [["PersistentVolume", "PersistentVolumeClaim"], CLASS_ANNOTATION, "v1.8", "storageClassName"],
  [["PersistentVolume"], "volume.beta.kubernetes.io/mount-options", "v1.31", "mountOptions"],
];

const DEPRECATED_VOLUMES: Record<string, string> = {
  photonPersistentDisk: "v1.11, non-functional in v1.16+",
  gitRepo: "v1.11, and disabled by default in v1.33+",
  scaleIO: "v1.16, non-functional in v1.22+",
  flocker: "v1.22, non-functional in v1.25+",
  storageos: "v1.22, non-functional in v1.25+",
  quobyte: "v1.22, non-functional in v1.25+",
  glusterfs: "v1.25, non-functional in v1.26+",
  cephfs: "v1.28, non-functional in v1.31+",
  rbd: "v1.28, non-functional in v1.31+",
};

/** For an object that has had its defaults and is valid. Each message is the whole warning. */
export function apiWarnings(object: KubeObject): FieldError[] {
  const { id } = kindOf(object);
  if (id === "Service") return serviceWarnings(object as Service);
  const root = new Field();
  const problems = NAMES_PODS.includes(id) ? dnsLabelProblems(object.metadata.name) : [];
  if (problems.length > 0) {
    const use = id === "Pod" ? "the Pod's hostname" : "Pod names and hostnames";
    const advice = `a DNS label is recommended: [${problems.join(" ")}]`;
    root.at("metadata.name").report(
      `this is used in ${use}, which can result in surprising behavior; ${advice}`,
    );
  }
  if (id === "Pod") warnOfPod(object as Pod, root);
  if (id === "PodTemplate") warnOfPod(templateIn(object), root.at("template"));
  if (WORKLOAD_KINDS.some((kind) => kind === id)) {
    warnOfPod((object as ReplicaSet).spec.template, root.at("spec.template"));
  }
  if (id === "CronJob") {
    warnOfPod((object as CronJob).spec.jobTemplate.spec.template, root.at("spec.jobTemplate.spec.template"));
  }
  if (id === "StatefulSet" && ((object as StatefulSet).spec.revisionHistoryLimit ?? 0) < 0) {
    root.at("spec.revisionHistoryLimit").report(
      "a negative value retains all historical revisions; a value >= 0 is recommended",
    );
  }
  const annotations = root.at("metadata.annotations");
  if (id === "ServiceAccount" && listsSecrets(object)) {
    annotations.key(ONLY_LISTED_SECRETS).report(
      "deprecated in v1.32+; prefer separate namespaces to isolate access to mounted secrets",
    );
  }
  for (const [kinds, key, since, field] of DEPRECATED_ANNOTATIONS) {
    if (!kinds.includes(id) || own(object.metadata.annotations, key) === undefined) continue;
    annotations.key(key).report(`deprecated since ${since}; use "${field}" attribute instead`);
  }
  if (id === "PersistentVolumeClaim") {
    warnOfFractions((object as PersistentVolumeClaim).spec.resources, ["storage"], root.at("spec.resources"));
  }
  if (id === "PersistentVolume") {
    const { persistentVolumeReclaimPolicy, nodeAffinity } = (object as PersistentVolume).spec;
    if (persistentVolumeReclaimPolicy === "Recycle") {
      root.at("spec.persistentVolumeReclaimPolicy").report(
        "The Recycle reclaim policy is deprecated. Instead, the recommended approach is to use dynamic provisioning.",
      );
    }
    const terms = nodeAffinity?.required?.nodeSelectorTerms;
    root.at("spec.nodeAffinity.required.nodeSelectorTerms").each(terms, warnOfTerm);
  }
  return warningsIn(root);
}

/** For a new pod as it was sent: these concern what the API server is about to change, and come even if it is invalid. */
export function earlyWarnings(object: KubeObject): FieldError[] {
  if (!isKind(object, "Pod") || !object.spec?.containers || object.spec.os?.name === "windows") return [];
  const root = new Field();
  for (const container of allContainers(object.spec)) warnOfAppArmor(object, container, root);
  return warningsIn(root);
}

const templateIn = (object: object): PodTemplate => (object as { template: PodTemplate }).template;

function listsSecrets({ metadata }: KubeObject): boolean {
  return own(metadata.annotations, ONLY_LISTED_SECRETS) !== undefined;
}

function warningsIn(root: Field): FieldError[] {
  return root.errors.map(({ path, message }) => ({ path, message: `${path}: ${message}`, namesPath: true }));
}

export function updateWarnings(object: KubeObject, old: KubeObject): FieldError[] {
  if (["PersistentVolume", "PersistentVolumeClaim", "Service"].includes(object.kind)) {
    return apiWarnings(object);
  }
  if (object.kind === "ServiceAccount") return listsSecrets(old) ? [] : apiWarnings(object);
  if (object.kind === "PodTemplate") {
    return equal(templateIn(object), templateIn(old)) ? [] : apiWarnings(object);
  }
  if (object.kind === "Pod" || equal(object.spec, old.spec)) return [];
  // Kubernetes mixes the two up for this kind, and warns of the template that is being replaced.
  return apiWarnings(object.kind === "ReplicationController" ? old : object);
}

function serviceWarnings({ spec = {} }: Service): FieldError[] {
  const isHeadless = spec.type === "ClusterIP" && spec.clusterIP === "None";
  const isAlias = spec.type === "ExternalName";
  return [
    isHeadless && spec.externalIPs && "spec.externalIPs is ignored for headless services",
    isHeadless && spec.sessionAffinity === "ClientIP" &&
    "spec.SessionAffinity is ignored for headless services",
    isAlias && spec.externalIPs && 'spec.externalIPs is ignored when spec.type is "ExternalName"',
    !isAlias && spec.externalName !== undefined &&
    'spec.externalName is ignored when spec.type is not "ExternalName"',
  ].flatMap((message) => typeof message === "string" ? [{ path: "", message }] : []);
}

function warnOfSeccomp(
  metadata: PodTemplate["metadata"],
  key: string,
  holder: PodSpec | Container,
  pod: Field,
): void {
  if (own(metadata?.annotations, key) === undefined || holder.securityContext?.seccompProfile) return;
  pod.at("metadata.annotations").key(key).report(
    'non-functional in v1.27+; use the "seccompProfile" field instead',
  );
}

function warnOfAppArmor(template: PodTemplate, container: Container, pod: Field): void {
  if (loneAppArmorAnnotation(template, container) === undefined) return;
  pod.at("metadata.annotations").key(CONTAINER_APP_ARMOR + container.name)
    .report('deprecated since v1.30; use the "appArmorProfile" field instead');
}

function warnOfPod({ metadata, spec }: PodTemplate, pod: Field): void {
  const field = pod.at("spec");
  for (const key in spec.nodeSelector) {
    const advice = own(DEPRECATED_LABELS, key);
    if (advice) field.at("nodeSelector").key(key).report(advice);
  }
  const [nodes, ofNodes] = [spec.affinity?.nodeAffinity, field.at("affinity.nodeAffinity")];
  ofNodes.at(REQUIRED).at("nodeSelectorTerms").each(nodes?.[REQUIRED]?.nodeSelectorTerms, warnOfTerm);
  ofNodes.at(PREFERRED).each(nodes?.[PREFERRED], ({ preference }, item) => {
    warnOfTerm(preference, item.at("preference"));
  });
  field.at("topologySpreadConstraints").each(spec.topologySpreadConstraints, (constraint, item) => {
    warnOfLabel(constraint.topologyKey, item.at("topologyKey"));
    warnOfNullSelector(constraint, item);
  });
  const critical = "scheduler.alpha.kubernetes.io/critical-pod";
  if (own(metadata?.annotations, critical) !== undefined) {
    pod.at("metadata.annotations").key(critical).report(
      'non-functional in v1.16+; use the "priorityClassName" field instead',
    );
  }
  field.at("volumes").each(spec.volumes, (volume, item) => {
    for (const type in volume) {
      const since = own(DEPRECATED_VOLUMES, type);
      // The API server misspells this one field.
      if (since) item.at(type === "storageos" ? "storageOS" : type).report(`deprecated in ${since}`);
    }
  });
  warnOfPullSecrets(spec, field.at("imagePullSecrets"));
  warnOfSeccomp(metadata, POD_SECCOMP, spec, pod);
  eachContainer(spec, field, (container, item) => {
    warnOfSeccomp(metadata, CONTAINER_SECCOMP + container.name, container, pod);
    if (pod.path !== "") warnOfAppArmor({ metadata, spec }, container, pod);
    warnOfContainer(container, item);
  });
  warnOfPorts(spec, field);
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) {
    field.at("terminationGracePeriodSeconds").report(
      "must be >= 0; negative values are invalid and will be treated as 1",
    );
  }
  for (const kind of ["podAffinity", "podAntiAffinity"] as const) {
    const [affinity, place] = [spec.affinity?.[kind], field.at("affinity").at(kind)];
    place.at(REQUIRED).each(affinity?.[REQUIRED], warnOfNullSelector);
    place.at(PREFERRED).each(affinity?.[PREFERRED], ({ podAffinityTerm }, item) => {
      warnOfNullSelector(podAffinityTerm, item.at("podAffinityTerm"));
    });
  }
}

function warnOfNullSelector({ labelSelector }: { labelSelector?: object }, field: Field): void {
  if (!labelSelector) field.at("labelSelector").report("a null labelSelector results in matching no pod");
}

function warnOfLabel(key: string, field: Field): void {
  const advice = own(DEPRECATED_LABELS, key);
  if (advice) field.report(`${key} is ${advice}`);
}

function warnOfTerm(term: NodeSelectorTerm | undefined, place: Field): void {
  place.at("matchExpressions").each(term?.matchExpressions, ({ key, values }, item) => {
    warnOfLabel(key, item.at("key"));
    item.at("values").each(values, (value, ofValue) => {
      for (const problem of labelValueProblems(value)) ofValue.report(`${value} is invalid, ${problem}`);
    });
  });
}

function warnOfFractions(resources: ResourceRequirements | undefined, names: string[], field: Field): void {
  for (const name of names) {
    for (const side of ["limits", "requests"] as const) {
      const amount = resources?.[side]?.[name];
      if (!amount || !isFractional(amount)) continue;
      field.at(side).key(name).report(`fractional byte value ${show(amount)} is invalid, must be an integer`);
    }
  }
}

function warnOfPullSecrets(
  { imagePullSecrets }: PodSpec & { imagePullSecrets?: { name?: string }[] },
  field: Field,
): void {
  const names = new Set<string>();
  field.each(imagePullSecrets, ({ name = "" }, item) => {
    if (names.has(name)) item.at("name").report(`duplicate name ${show(name)}`);
    if (name === "") item.at("name").report('invalid empty name ""');
    names.add(name);
  });
}

function warnOfContainer({ resources, env }: Container, field: Field): void {
  warnOfFractions(resources, ["memory", "ephemeral-storage"], field.at("resources"));
  const defined = new Set<string>();
  field.at("env").each(env, ({ name, value = "" }, item) => {
    // To extend a variable, as in `PATH=$(PATH):/bin`, is fair.
    if (defined.has(name) && !value.includes(`$(${name})`)) {
      item.report(`hides previous definition of ${show(name)}, which may be dropped when using apply`);
    }
    defined.add(name);
  });
}

function warnOfPorts(spec: PodSpec, field: Field): void {
  const byNumber = new Map<string, { port: ContainerPort; path: string }[]>();
  const byName = new Map<string, Field>();
  for (const list of ["initContainers", "containers"] as const) {
    field.at(list).each(spec[list], ({ ports }, container) => {
      container.at("ports").each(ports, (port, item) => {
        const { name = "", containerPort, protocol, hostIP, hostPort } = port;
        if (hostIP && !hostPort) {
          item.report(
            `hostIP set without hostPort: {Name:${name} HostPort:0 ContainerPort:${containerPort} Protocol:${protocol} HostIP:${hostIP}}`,
          );
        }
        const earlier = entry(byNumber, `${containerPort}/${protocol}`, () => []);
        for (const other of earlier) {
          const clash = clashOf(port, other.port);
          if (clash) item.report(`${clash} port definition with ${other.path}`);
        }
        earlier.push({ port, path: item.path });
        const first = name ? entry(byName, name, () => item) : item;
        if (first === item) return;
        const effect = `services and probes that select ports by name will use ${first.path}`;
        item.report(`duplicate port name ${show(name)} with ${first.path}, ${effect}`);
      });
    });
  }
}

/** For two ports of one number and protocol. */
function clashOf(a: ContainerPort, b: ContainerPort): string | undefined {
  if (a.hostPort === b.hostPort && a.hostIP === b.hostIP) return "duplicate";
  if (!a.hostPort || !b.hostPort) return "overlapping";
  if (a.hostPort === b.hostPort && (!a.hostIP || !b.hostIP)) return "dangerously ambiguous";
}
