/** Describes a node, and how much of it its pods have reserved. */
import { formatTaint } from "../../../api/matching/taints.ts";
import { isFinished } from "../../../api/pods.ts";
import { formatQuantity, ZERO } from "../../../api/quantity.ts";
import { reservedSpec } from "../../../api/resize.ts";
import {
  addInto,
  amountIn,
  COMPUTE_RESOURCES,
  isHugePages,
  podLimits,
  podRequests,
  type Quantities,
  toAmount,
} from "../../../api/resources.ts";
import type { Node, Pod, ResourceList } from "../../../api/types.ts";
import { compareText } from "../../../base/text.ts";
import { list } from "../../../client/calls.ts";
import { ageSince } from "../age.ts";
import { nodeRoles } from "../columns/cluster.ts";
import { resourceLines } from "./containers.ts";
import type { Context } from "./context.ts";
import {
  field,
  indent,
  labelsAndAnnotations,
  type Lines,
  listField,
  longDate,
  optional,
  optionalSection,
  table,
  underline,
} from "./layout.ts";

const SYSTEM_INFO = {
  machineID: "Machine ID",
  systemUUID: "System UUID",
  bootID: "Boot ID",
  kernelVersion: "Kernel Version",
  osImage: "OS Image",
  operatingSystem: "Operating System",
  architecture: "Architecture",
  containerRuntimeVersion: "Container Runtime Version",
  kubeletVersion: "Kubelet Version",
  kubeProxyVersion: "Kube-Proxy Version",
};
const POD_HEADERS = [
  "Namespace",
  "Name",
  "CPU Requests",
  "CPU Limits",
  "Memory Requests",
  "Memory Limits",
  "Age",
];

export function describeNode(node: Node, { client, now }: Context): Lines {
  const { metadata, spec = {}, status = {} } = node;
  const taints = (spec.taints ?? []).toSorted((a, b) =>
    compareText(`${a.effect},${a.key}`, `${b.effect},${b.key}`)
  );
  const conditions = (status.conditions ?? []).map((each) => {
    const times = [each.lastHeartbeatTime, each.lastTransitionTime].map(longDate);
    const padded = [each.type, each.status, ...times, each.reason ?? ""].map((cell) => `${cell} `);
    return [...padded, each.message];
  });
  const fieldSelector = `spec.nodeName=${metadata.name}`;
  const pods = list(client, "Pod", undefined, { fieldSelector }).filter((pod) => !isFinished(pod));
  const allocatable = status.allocatable ?? status.capacity ?? {};
  return [
    field("Name", metadata.name),
    field("Roles", nodeRoles(node)),
    labelsAndAnnotations(node),
    field("CreationTimestamp", longDate(metadata.creationTimestamp)),
    listField("Taints", taints.map(formatTaint)),
    field("Unschedulable", spec.unschedulable ?? false),
    optionalSection(
      "Conditions",
      table(["Type", "Status", "LastHeartbeatTime", "LastTransitionTime", "Reason", "Message"], conditions),
    ),
    "Addresses:",
    indent(status.addresses?.map(({ type, address }) => field(type, address))),
    optionalSection("Capacity", resourceLines(status.capacity)),
    optionalSection("Allocatable", resourceLines(status.allocatable)),
    "System Info:",
    indent(Object.entries(SYSTEM_INFO).map(([key, title]) => field(title, status.nodeInfo?.[key]))),
    optional("PodCIDR", spec.podCIDR),
    optional("PodCIDRs", (spec as { podCIDRs?: string[] }).podCIDRs?.join(",")),
    field("Non-terminated Pods", `(${pods.length} in total)`),
    indent(
      [POD_HEADERS, POD_HEADERS.map(underline), ...pods.map((pod) => podRow(pod, allocatable, now))]
        .map(([namespace, name, ...rest]) => [namespace, name, "", ...rest].join("\t")),
    ),
    "Allocated resources:",
    indent("(Total limits may be over 100 percent, i.e., overcommitted.)", totalLines(pods, allocatable)),
  ];
}

/** `500m (25%)`; the percentage is cut, not rounded. */
function share(quantities: Quantities, resource: string, allocatable: ResourceList): string {
  const [quantity, whole] = [quantities.get(resource) ?? ZERO, amountIn(allocatable, resource)];
  return `${formatQuantity(quantity)} (${
    whole === 0 ? 0 : Math.trunc(toAmount(resource, quantity) / whole * 100)
  }%)`;
}

/** During a resize, kubectl counts requests as the scheduler does, and limits by the spec alone. */
const SIDES = [(pod: Pod) => podRequests(reservedSpec(pod)), (pod: Pod) => podLimits(pod.spec)];

function podRow(pod: Pod, allocatable: ResourceList, now: number): string[] {
  const { metadata } = pod;
  const sides = SIDES.map((sideOf) => sideOf(pod));
  const shares = ["cpu", "memory"].flatMap((resource) =>
    sides.map((side) => share(side, resource, allocatable))
  );
  return [metadata.namespace!, metadata.name, ...shares, ageSince(metadata.creationTimestamp, now)];
}

function totalLines(pods: Pod[], allocatable: ResourceList): Lines {
  const sides = SIDES.map((sideOf) =>
    pods.reduce((total: Quantities, pod) => addInto(total, sideOf(pod)), new Map())
  );
  const others = Object.keys(allocatable).filter((name) =>
    name !== "pods" && !COMPUTE_RESOURCES.includes(name)
  ).sort();
  const shares = [...COMPUTE_RESOURCES, ...others.filter(isHugePages)]
    .map((name) => [name, ...sides.map((side) => share(side, name, allocatable))]);
  const counts = others.filter((name) => !isHugePages(name))
    .map((name) => [name, ...sides.map((side) => formatQuantity(side.get(name) ?? ZERO))]);
  return table(["Resource", "Requests", "Limits"], [...shares, ...counts]);
}
