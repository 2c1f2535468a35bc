/** `kubectl top` */
import { notFound } from "../../api/errors.ts";
import { parseSelector } from "../../api/matching/selector_syntax.ts";
import { keyOf } from "../../api/metadata.ts";
import { parseQuantity } from "../../api/quantity.ts";
import { amountIn } from "../../api/resources.ts";
import type { KubeObject, Node, Pod } from "../../api/types.ts";
import type { MeasuredUsage } from "../../api/types/metrics.ts";
import { MEBIBYTE, sum } from "../../base/numbers.ts";
import { formatTable } from "../../base/table.ts";
import { compareText } from "../../base/text.ts";
import { goDuration, timeOf } from "../../base/time.ts";
import { type Call, type Command, flag, type FlagSpec, UsageError } from "../framework/command.ts";
import { findTargets, nothingFound } from "../shared/targets.ts";
import { misuse, targetFlags } from "../shared/writing.ts";

const SHARED_FLAGS: FlagSpec[] = [
  ...targetFlags("selector"),
  flag.string("sort-by", "cpu or memory, highest first"),
  flag.boolean("no-headers", "Leave out the header"),
];

export const topCommands: Command[] = [{
  name: "top pod",
  aliases: ["top pods", "top po"],
  summary: "Show the CPU and memory that pods use",
  usage: "kubectl top pod [NAME | -l LABELS]",
  flags: [
    ...SHARED_FLAGS,
    ...targetFlags("all-namespaces", "field-selector"),
    flag.boolean("containers", "A row for each container"),
    flag.boolean("sum", "End with the totals"),
  ],
  run: topPods,
}, {
  name: "top node",
  aliases: ["top nodes", "top no"],
  summary: "Show the CPU and memory that is in use on nodes",
  usage: "kubectl top node [NAME | -l LABELS]",
  flags: [
    ...SHARED_FLAGS,
    flag.boolean("show-capacity", "Percentages of capacity, not of allocatable"),
  ],
  run: topNodes,
}];

/** After this many seconds, kubectl no longer says of a pod's missing metrics that they are yet to come. */
const METRICS_DELAY = 120;

function find(call: Call, type: string): KubeObject[] {
  const { args, flags } = call;
  if (args.length > 1) throw misuse(`top ${type}`, `${type} [NAME | -l label]`);
  if (!["", "cpu", "memory"].includes(flags.string("sort-by") ?? "")) {
    throw new UsageError("--sort-by accepts only cpu or memory");
  }
  if (args.length > 0 && (flags.string("selector") || flags.string("field-selector"))) {
    throw new UsageError(`only one of NAME or ${type === "node" ? "--" : ""}selector can be provided`);
  }
  if (!call.client.hasMetrics()) {
    // A selector that cannot be read is reported first.
    parseSelector(flags.string("selector") ?? "");
    throw new UsageError("Metrics API not available");
  }
  const { objects, errors } = findTargets(call, [type, ...args], { allByDefault: true });
  if (errors.length > 0) throw errors[0];
  return objects;
}

/** Nanocores and bytes. */
type Usage = Record<keyof MeasuredUsage, number>;

function readUsage(usage: MeasuredUsage): Usage {
  return { cpu: Number(parseQuantity(usage.cpu).nanos), memory: amountIn(usage, "memory") };
}

function sorted<T extends { usage: Usage }>({ flags }: Call, rows: T[]): T[] {
  const resource = flags.string("sort-by") as "cpu" | "memory" | undefined;
  return resource ? rows.toSorted((a, b) => b.usage[resource] - a.usage[resource]) : rows;
}

const millicores = ({ cpu }: Usage): number => Math.ceil(cpu / 1e6);
const amounts = (
  usage: Usage,
): string[] => [`${millicores(usage)}m`, `${Math.floor(usage.memory / MEBIBYTE)}Mi`];
const sumOf = (rows: { usage: Usage }[]): Usage => ({
  cpu: sum(rows, ({ usage }) => usage.cpu),
  memory: sum(rows, ({ usage }) => usage.memory),
});

/** kubectl pads the last column too. */
function print({ io, flags }: Call, header: string[], rows: string[][]): void {
  io.out(formatTable([...flags.boolean("no-headers") ? [] : [header], ...rows].map((row) => [...row, ""])));
}

function topPods(call: Call): void {
  const { client, flags } = call;
  const pods = find(call, "pod") as Pod[];
  const measured = pods.flatMap((pod) => {
    const containers = (client.podMetrics(pod)?.containers ?? [])
      .map(({ name, usage }) => ({ name, usage: readUsage(usage) }))
      .sort((a, b) => compareText(a.name, b.name));
    return containers.length > 0 ? [{ pod, containers, usage: sumOf(containers) }] : [];
  });
  if (measured.length === 0) return reportNoMetrics(call, pods);

  const [everywhere, byContainer] = [flags.boolean("all-namespaces"), flags.boolean("containers")];
  const titles = [...everywhere ? ["NAMESPACE"] : [], ...byContainer ? ["POD"] : [], "NAME"];
  const rows = sorted(call, measured).flatMap(({ pod: { metadata }, containers, usage }) => {
    const names = [...everywhere ? [metadata.namespace!] : [], metadata.name];
    if (!byContainer) return [[...names, ...amounts(usage)]];
    return sorted(call, containers).map(({ name, usage }) => [...names, name, ...amounts(usage)]);
  });
  const blanks = titles.map(() => "");
  const totals = [[...blanks, "________", "________"], [...blanks, ...amounts(sumOf(measured))]];
  print(call, [...titles, "CPU(cores)", "MEMORY(bytes)"], flags.boolean("sum") ? [...rows, ...totals] : rows);
}

function reportNoMetrics({ client, io, args, flags, namespace }: Call, pods: Pod[]): void {
  if (pods.length === 0) return io.err(nothingFound(flags.boolean("all-namespaces") ? undefined : namespace));
  if (args.length > 0) {
    throw notFound({ kind: "PodMetrics", plural: "podmetrics", group: "metrics.k8s.io" }, keyOf(pods[0]));
  }
  const ageOf = ({ metadata }: Pod): number => client.now() - timeOf(metadata.creationTimestamp);
  const old = pods.find((pod) => ageOf(pod) > METRICS_DELAY);
  throw new UsageError(
    old
      ? `Metrics not available for pod ${keyOf(old)}, age: ${goDuration(ageOf(old))}`
      : "metrics not available yet",
  );
}

function topNodes(call: Call): void {
  const nodes = (find(call, "node") as Node[])
    .map((node) => ({ node, metrics: call.client.nodeMetrics(node) }));
  const measured = nodes.flatMap(({ node, metrics }) =>
    metrics ? [{ node, usage: readUsage(metrics.usage) }] : []
  );
  if (measured.length === 0) throw new UsageError("metrics not available yet");
  const rows = sorted(call, measured).map(({ node: { metadata, status }, usage }) => {
    const size = call.flags.boolean("show-capacity") ? status?.capacity : status?.allocatable;
    const percent = (used: number, resource: string): string =>
      `${amountIn(size, resource) && Math.floor(used / amountIn(size, resource) * 100)}%`;
    const [cpu, memory] = amounts(usage);
    return [metadata.name, cpu, percent(millicores(usage), "cpu"), memory, percent(usage.memory, "memory")];
  });
  const silent = nodes.filter(({ metrics }) => !metrics)
    .map(({ node }) => [node.metadata.name, ...Array<string>(4).fill("<unknown>")]);
  print(call, ["NAME", "CPU(cores)", "CPU(%)", "MEMORY(bytes)", "MEMORY(%)"], [...rows, ...silent]);
}
