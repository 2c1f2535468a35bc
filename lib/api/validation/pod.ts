/** Pods and pod templates. */
import { MAX_INT32 } from "../../base/numbers.ts";
import { own } from "../../base/records.ts";
import { MIRROR_ANNOTATION } from "../pods.ts";
import type { Labels, Pod, PodSpec, PodTemplate } from "../types.ts";
import { checkContainers } from "./containers.ts";
import type { Field } from "./field.ts";
import { checkAnnotations, checkLabels } from "./metadata.ts";
import { addressProblems, dnsLabelProblems, dnsSubdomainProblems, qualifiedNameProblems } from "./names.ts";
import { checkAffinity, checkSpread, checkToleration } from "./placement.ts";
import { checkPodResources, checkRequirements } from "./resources.ts";
import {
  checkPodSecurity,
  checkProfileAnnotations,
  checkProfilesAgree,
  checkUserNamespace,
} from "./security.ts";
import { checkVolumes } from "./volumes.ts";
import { checkFieldsOfSystem, checkHostProcess } from "./windows.ts";

interface WholeSpec extends PodSpec {
  hostAliases?: { ip?: string }[];
  dnsConfig?: { nameservers?: string[] };
  ephemeralContainers?: unknown[];
}

const DNS_POLICIES = ["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"];
const DELETION_COST = "controller.kubernetes.io/pod-deletion-cost";

/** Replicas share one spec, which never changes once stored, so one look serves them all. */
const soundSpecs = new WeakSet<PodSpec>();

export function checkPod({ metadata, spec = { containers: [] } }: Pod, root: Field): void {
  checkPodAnnotations(metadata.annotations, spec, root.at("metadata.annotations"));
  if (soundSpecs.has(spec)) return;
  const field = root.at("spec");
  checkPodSpec(spec, true, field);
  for (const list of ["containers", "initContainers"] as const) {
    field.at(list).each(spec[list], ({ image = "" }, item) => {
      if (image !== image.trim()) {
        item.at("image").invalid(image, "must not have leading or trailing whitespace");
      }
    });
  }
  if (root.errors.length === 0) soundSpecs.add(spec);
}

export function checkNewPod(pod: Pod, root: Field): void {
  checkPod(pod, root);
  const spec: WholeSpec | undefined = pod.spec;
  if (spec?.ephemeralContainers?.length) {
    root.at("spec.ephemeralContainers").forbidden("cannot be set on create");
  }
  if (spec?.nodeName && spec.schedulingGates?.length) {
    root.at("spec.nodeName").forbidden("cannot be set until all schedulingGates have been cleared");
  }
  if (spec && pod.metadata.annotations) checkProfilesAgree(pod.metadata.annotations, spec, root.at("spec"));
}

/** A ReplicaSet shares its Deployment's. */
const soundTemplateSpecs = new WeakSet<PodSpec>();

export function checkTemplate(template: PodTemplate | undefined, field: Field): void {
  const spec: WholeSpec = template?.spec ?? { containers: [] };
  // The API server leaves "metadata" out of these paths.
  checkLabels(template?.metadata?.labels, field.at("labels"));
  checkAnnotations(template?.metadata?.annotations, field.at("annotations"));
  checkPodAnnotations(template?.metadata?.annotations, spec, field.at("annotations"));
  if (!soundTemplateSpecs.has(spec)) checkPodSpec(spec, false, field.at("spec"));
  if (field.errors.length === 0) soundTemplateSpecs.add(spec);
  if (template?.metadata?.annotations) {
    checkProfilesAgree(template.metadata.annotations, spec, field.at("spec"));
  }
  if (spec.ephemeralContainers?.length) {
    field.at("spec.ephemeralContainers").forbidden("ephemeral containers not allowed in pod template");
  }
}

function checkPodAnnotations(annotations: Labels | undefined, spec: PodSpec, field: Field): void {
  const mirror = own(annotations, MIRROR_ANNOTATION);
  if (mirror !== undefined && !spec.nodeName) {
    field.key(MIRROR_ANNOTATION).invalid(mirror, "must set spec.nodeName if mirror pod annotation is set");
  }
  const cost = own(annotations, DELETION_COST);
  if (cost !== undefined && !(/^(0|-\d+|[1-9]\d*)$/.test(cost) && (Number(cost) | 0) === Number(cost))) {
    field.key(DELETION_COST).invalid(cost, "must be a 32bit integer");
  }
  if (annotations) checkProfileAnnotations(annotations, spec, field);
}

function checkPodSpec(spec: WholeSpec, isPod: boolean, field: Field): void {
  checkContainers(spec, checkVolumes(spec.volumes, field.at("volumes")), field);
  checkPodResources(spec, field.at("resources"));
  if (spec.hostNetwork) checkHostNetwork(spec, isPod, field);
  field.at("restartPolicy").optionalOneOf(spec.restartPolicy, "Always", "OnFailure", "Never");
  field.at("dnsPolicy").optionalOneOf(spec.dnsPolicy, ...DNS_POLICIES);
  checkLabels(spec.nodeSelector, field.at("nodeSelector"));
  checkPodSecurity(spec, field.at("securityContext"));
  if (spec.affinity) checkAffinity(spec.affinity, field.at("affinity"));
  if (spec.dnsPolicy === "None") checkOwnDns(spec, field.at("dnsConfig"));
  checkGates(spec, field);
  checkSpread(spec.topologySpreadConstraints, field.at("topologySpreadConstraints"));
  checkHostProcess(spec, field);
  checkUserNamespace(spec, field);
  for (const name of ["serviceAccountName", "nodeName"] as const) {
    if (spec[name]) field.at(name).obeys(spec[name], dnsSubdomainProblems);
  }
  field.at("activeDeadlineSeconds").between(spec.activeDeadlineSeconds ?? 1, 1, MAX_INT32);
  for (const name of ["hostname", "subdomain"] as const) {
    if (spec[name]) field.at(name).obeys(spec[name], dnsLabelProblems);
  }
  field.at("tolerations").each(spec.tolerations, checkToleration);
  field.at("hostAliases").each(spec.hostAliases, ({ ip }, item) => item.at("ip").obeys(ip, addressProblems));
  const { priorityClassName, runtimeClassName } = spec;
  if (priorityClassName) field.at("priorityClassName").obeys(priorityClassName, dnsSubdomainProblems);
  if (runtimeClassName !== undefined) {
    field.at("runtimeClassName").obeys(runtimeClassName, dnsSubdomainProblems);
  }
  checkPreemptionPolicy(spec.preemptionPolicy, field.at("preemptionPolicy"));
  if (spec.overhead) checkRequirements({ limits: spec.overhead }, field.at("overhead"));
  if (spec.os?.name) field.at("os").oneOf(spec.os.name, ["linux", "windows"]);
  else if (spec.os) field.at("os.name").required();
  checkFieldsOfSystem(spec, field);
}

export function checkPreemptionPolicy(policy: string | undefined, field: Field): void {
  if (policy !== undefined) field.requiredOneOf(policy, ["PreemptLowerPriority", "Never"]);
}

/** A template may leave the host port for the pod's defaults to fill in. */
function checkHostNetwork(spec: PodSpec, isPod: boolean, field: Field): void {
  field.at("containers").each(spec.containers, ({ ports }, container) => {
    container.at("ports").each(ports, ({ hostPort = 0, containerPort = 0 }, item) => {
      if ((isPod || hostPort !== 0) && hostPort !== containerPort) {
        item.at("hostPort").invalid(hostPort, "must match `containerPort` when `hostNetwork` is true");
      }
    });
  });
}

function checkOwnDns({ dnsConfig }: WholeSpec, field: Field): void {
  if (!dnsConfig) field.required("must provide `dnsConfig` when `dnsPolicy` is None");
  else if (!dnsConfig.nameservers?.length) {
    field.at("nameservers").required("must provide at least one DNS nameserver when `dnsPolicy` is None");
  }
}

function checkGates({ readinessGates, schedulingGates }: PodSpec, field: Field): void {
  field.at("readinessGates").each(readinessGates, ({ conditionType }, item) => {
    item.at("conditionType").obeys(conditionType, qualifiedNameProblems);
  });
  const names = new Set<string>();
  field.at("schedulingGates").each(schedulingGates, ({ name = "" }, item) => {
    item.obeys(name, qualifiedNameProblems);
    item.unique(name, names);
  });
}
