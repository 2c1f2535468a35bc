/** The two tables of `podlab check`. Each shows what matters most when it cannot show everything. */
import type { NodeUsage, Share } from "../advice/node_usage.ts";
import { byNode, isHealthy, labelOf, type Survey } from "../advice/survey.ts";
import { qosOf } from "../advice/why/pod.ts";
import { formatAmount, requestedAmounts } from "../api/resources.ts";
import { sum } from "../base/numbers.ts";
import { plural } from "../base/text.ts";
import { asTyped, type Excerpt, placementCell } from "./prose.ts";

const MOST_WORKLOADS = 40;
const MOST_NODES = 10;
const WIDEST_NODE_LIST = 50;

/** Rows, of which the first holds the headings. */
export function workloadExcerpt(workloads: Survey[]): Excerpt<string[]> {
  const shown = workloads.length <= MOST_WORKLOADS
    ? workloads
    : workloads.toSorted((a, b) => Number(isHealthy(a)) - Number(isHealthy(b))).slice(0, MOST_WORKLOADS / 2);
  const hasNamespaces = workloads.some(({ object }) => object.metadata.namespace !== "default");
  const rows = [
    ["NAMESPACE", "WORKLOAD", "RUNNING", "CPU", "MEMORY", "QOS", "NODES"],
    ...shown.map(workloadRow),
  ];
  const hidden = workloads.length - shown.length;
  return {
    shown: hasNamespaces ? rows : rows.map((row) => row.slice(1)),
    rest: hidden > 0 ? [`and ${plural(hidden, "more workload")}; -o json lists every pod`] : [],
  };
}

export function nodeRows(nodes: NodeUsage[]): string[][] {
  const isShort = nodes.length <= MOST_NODES;
  const fullness = ({ cpu, memory }: NodeUsage): number => Math.max(percent(cpu), percent(memory));
  const shown = isShort
    ? nodes
    : nodes.toSorted((a, b) => fullness(b) - fullness(a)).slice(0, MOST_NODES / 2);
  return [
    [isShort ? "NODE" : "FULLEST NODES", "PODS", "CPU REQUESTED", "MEMORY REQUESTED"],
    ...[...shown, ...isShort ? [] : [totalOf(nodes)]].map(({ name, pods, cpu, memory }) => [
      name,
      String(pods.requested),
      describeShare("cpu", cpu),
      describeShare("memory", memory),
    ]),
  ];
}

/** Requests are a pod's as admitted, with any defaults that a LimitRange gave it. */
function workloadRow({ object, pods: [pod], running, wanted, placement }: Survey): string[] {
  const request = (resource: string): string => {
    const amount = pod && requestedAmounts(pod.spec).get(resource);
    return amount ? formatAmount(resource, amount) : "-";
  };
  return [
    object.metadata.namespace ?? "",
    asTyped(labelOf(object)),
    `${running}/${wanted}`,
    request("cpu"),
    request("memory"),
    pod ? qosOf(pod) : "-",
    placementCell(byNode(placement), WIDEST_NODE_LIST),
  ];
}

function totalOf(nodes: NodeUsage[]): NodeUsage {
  const total = (key: "pods" | "cpu" | "memory"): Share => ({
    requested: sum(nodes, (node) => node[key].requested),
    allocatable: sum(nodes, (node) => node[key].allocatable),
  });
  const name = `all ${nodes.length} nodes`;
  return { name, pods: total("pods"), cpu: total("cpu"), memory: total("memory") };
}

function percent({ requested, allocatable }: Share): number {
  return allocatable > 0 ? Math.floor(100 * requested / allocatable) : 0;
}

function describeShare(resource: string, share: Share): string {
  const [requested, allocatable] = [share.requested, share.allocatable].map((n) => formatAmount(resource, n));
  return `${requested} of ${allocatable} (${percent(share)}%)`;
}
