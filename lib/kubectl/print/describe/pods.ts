/** Describes pods, and the templates that they are made from. */
import { formatSelector } from "../../../api/matching/selectors.ts";
import { controllerOf, isTerminating } from "../../../api/metadata.ts";
import { isFinished } from "../../../api/pods.ts";
import { qosClassOf } from "../../../api/qos.ts";
import type { KubeObject, Pod, PodSpec, PodTemplate, Toleration } from "../../../api/types.ts";
import { compareText } from "../../../base/text.ts";
import { ageSince } from "../age.ts";
import { NONE } from "../columns/column.ts";
import { containerLines, requirementLines } from "./containers.ts";
import type { Context } from "./context.ts";
import {
  annotationsField,
  field,
  identity,
  labelsAndAnnotations,
  labelsField,
  type Lines,
  listField,
  longDate,
  optional,
  optionalSection,
  section,
} from "./layout.ts";
import { volumeLines } from "./volumes.ts";

export function describePod(pod: Pod, { now }: Context): Lines {
  const { metadata, spec, status = {} } = pod;
  const conditions = status.conditions ?? [];
  const gates = (spec.readinessGates ?? []).map(({ conditionType: type }) => ({
    type,
    status: conditions.find((condition) => condition.type === type)?.status ?? NONE,
  }));
  const ips = status.podIPs?.map(({ ip }) => ip) ?? [];
  return [
    identity(pod),
    optional("Priority", spec.priority),
    optional("Priority Class Name", spec.priorityClassName),
    optional("Runtime Class Name", spec.runtimeClassName),
    optional("Service Account", spec.serviceAccountName),
    field("Node", spec.nodeName ? `${spec.nodeName}/${status.hostIP ?? ""}` : NONE),
    status.startTime !== undefined && field("Start Time", longDate(status.startTime)),
    labelsAndAnnotations(pod),
    isTerminating(pod) && !isFinished(pod)
      ? [
        field("Status", `Terminating (lasts ${ageSince(metadata.deletionTimestamp, now)})`),
        field("Termination Grace Period", `${metadata.deletionGracePeriodSeconds ?? 0}s`),
      ]
      : field("Status", status.phase),
    optional("Reason", status.reason),
    optional("Message", status.message),
    optional("SeccompProfile", spec.securityContext?.seccompProfile?.type),
    field("IP", status.podIP),
    section("IPs", ips.map((ip) => field("IP", ip))),
    controlledBy(pod),
    optional("NominatedNodeName", status.nominatedNodeName),
    optionalSection("Resources", requirementLines(spec.resources)),
    spec.initContainers &&
    ["Init Containers:", containerLines(spec.initContainers, status.initContainerStatuses, pod)],
    "Containers:",
    containerLines(spec.containers, status.containerStatuses, pod),
    statusTable("Readiness Gates", gates),
    statusTable("Conditions", conditions),
    section("Volumes", volumeLines(spec.volumes, "")),
    field("QoS Class", status.qosClass ?? qosClassOf(spec)),
    placementLines(spec),
    spreadLines(spec),
  ];
}

export function controlledBy(object: KubeObject): Lines {
  const owner = controllerOf(object);
  return owner && field("Controlled By", `${owner.kind}/${owner.name}`);
}

function statusTable(title: string, rows: { type: string; status: string }[]): Lines {
  return rows.length > 0 &&
    section(title, "Type\tStatus", rows.map(({ type, status }) => `${type} \t${status} `));
}

export function templateLines({ metadata, spec }: PodTemplate): Lines {
  return section(
    "Pod Template",
    labelsField("Labels", metadata?.labels),
    metadata?.annotations && annotationsField(metadata.annotations),
    optional("Service Account", spec.serviceAccountName),
    spec.initContainers && ["Init Containers:", containerLines(spec.initContainers)],
    "Containers:",
    containerLines(spec.containers),
    spec.volumes?.length ? ["Volumes:", volumeLines(spec.volumes, " ")] : field("Volumes", NONE),
    spreadLines(spec),
    optional("Priority Class Name", spec.priorityClassName),
    placementLines(spec),
  );
}

function placementLines({ nodeSelector, tolerations = [] }: PodSpec): Lines {
  const sorted = tolerations.toSorted((a, b) => compareText(a.key ?? "", b.key ?? ""));
  return [
    labelsField("Node-Selectors", nodeSelector),
    listField("Tolerations", sorted.map(formatToleration)),
  ];
}

function formatToleration({ key = "", value, effect, operator, tolerationSeconds }: Toleration): string {
  return [
    `${key}${value ? `=${value}` : ""}${effect ? `:${effect}` : ""}`,
    operator === "Exists" && !value && "op=Exists",
    tolerationSeconds !== undefined && `for ${tolerationSeconds}s`,
  ].filter(Boolean).join(" ");
}

function spreadLines({ topologySpreadConstraints: constraints = [] }: PodSpec): string[] {
  const texts = constraints.toSorted((a, b) => compareText(a.topologyKey, b.topologyKey)).map((each) =>
    `${each.topologyKey}:${each.whenUnsatisfiable} when max skew ${each.maxSkew} is exceeded` +
    (each.labelSelector ? ` for selector ${formatSelector(each.labelSelector) || NONE}` : "")
  );
  return texts.length > 0 ? listField("Topology Spread Constraints", texts) : [];
}
