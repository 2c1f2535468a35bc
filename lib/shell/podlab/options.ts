/** The flags that podlab's commands share, in scripts and on the command line. */
import { type Flags, type FlagSpec, type Io, UsageError } from "../../kubectl/framework/command.ts";

export const CLUSTER_FLAGS: FlagSpec[] = [
  {
    name: "nodes",
    type: "list",
    isPath: true,
    help: "lab (the default), none, a shape such as 3x4cpu/16Gi, or a file of pools or Nodes; can repeat",
  },
  { name: "add-nodes", type: "list", help: "add nodes to a pool, or to a node's pool, as in general=2" },
  {
    name: "zones",
    type: "string",
    help: "spread those nodes over this many zones: zone-a, zone-b and so on",
  },
  { name: "seed", type: "string", help: "a whole number that decides ties and generated names" },
  {
    name: "rules",
    type: "list",
    isPath: true,
    help: "a file of rules that say which pods a custom resource stands for",
  },
  {
    name: "scheduler-config",
    type: "string",
    isPath: true,
    help: "a KubeSchedulerConfiguration file, for the scheduler's profiles",
  },
];

export const WHAT_IF_FLAGS: FlagSpec[] = [
  { name: "drain", type: "list", help: "try draining a node, or those that a label selector matches" },
  { name: "drain-each", type: "boolean", help: "try draining and uncordoning every node in turn" },
  { name: "fail", type: "list", help: "try losing a node, or those that a label selector matches" },
  { name: "fail-each", type: "boolean", help: "try losing each node, one at a time" },
  { name: "fail-each-zone", type: "boolean", help: "try losing each zone, one at a time" },
  { name: "rollout", type: "boolean", help: "try rolling out every workload" },
  { name: "rollout-all", type: "boolean", help: "as --rollout, and report the peak of room and who waited" },
  { name: "hpa-max", type: "boolean", help: "try every HPA at its maximum" },
  {
    name: "min-ready",
    type: "list",
    help: "Ready pods to keep during each what-if: 2, 50% or deployment/web=2",
  },
];

export const PROJECT_FILE = "podlab.yaml";

export const PROJECT_FLAGS: FlagSpec[] = [
  {
    name: "project",
    type: "string",
    help: `a file of paths and flags (default: ${PROJECT_FILE}, if it is here)`,
  },
  { name: "no-project", type: "boolean", help: `do not read ${PROJECT_FILE}` },
];

export const JSON_FLAG: FlagSpec = { name: "output", short: "o", type: "string", help: "json, for programs" };

const CI_FORMATS = ["sarif", "junit", "markdown", "github"] as const;

export type CiFormat = typeof CI_FORMATS[number];

export const REPORT_FLAG: FlagSpec = {
  ...JSON_FLAG,
  help: "json, sarif, junit, markdown, or github for annotations",
};

export const STRICT_FLAG: FlagSpec = {
  name: "strict",
  type: "boolean",
  help: "exit 1 on any warning, and on anything assumed or not simulated",
};

export const HTML_FLAG: FlagSpec = {
  name: "html",
  type: "string",
  help: "also write the report to this file, as one web page with a map",
};

/** With the file's name forgotten, as in `--html *.yaml`, the report would overwrite a manifest. */
export function isPageName(path: string): boolean {
  return !/^$|^-|\.(ya?ml|json)$/i.test(path);
}

export const PICTURE_FLAG: FlagSpec = { ...JSON_FLAG, help: "svg, for a picture, or json, for programs" };

export const MAP_FLAGS: FlagSpec[] = [
  PICTURE_FLAG,
  { name: "columns", type: "string", help: "how many nodes stand side by side in the picture" },
];

export const LOAD_FLAGS: FlagSpec[] = [
  { name: "cpu", type: "string", help: "CPU, as in 900m" },
  { name: "memory", type: "string", help: "memory, as in 300Mi" },
  { name: "ephemeral-storage", type: "string", help: "disk, as in 2Gi" },
  { name: "pids", type: "string", help: "processes and threads beside the first, as in 5000" },
  { name: "profile", type: "string", help: "a CSV file of the load over time, or - for stdin" },
  {
    name: "container",
    short: "c",
    type: "string",
    help: "the container that takes it (default: the first)",
  },
  { name: "clear", type: "boolean", help: "remove every load that was set on the object" },
];

export const METRIC_FLAGS: FlagSpec[] = [
  { name: "object", type: "boolean", help: "the figure describes the object itself, not its pods" },
  { name: "labels", type: "string", help: "the labels of the series, for a metric's selector to match" },
  { name: "clear", type: "boolean", help: "remove the series" },
];

export const NODE_FLAGS: FlagSpec[] = [{
  name: "selector",
  short: "l",
  type: "string",
  help: "pick nodes by label, as in pool=spot",
}];

export const PLOT_FLAGS: FlagSpec[] = [PICTURE_FLAG, {
  name: "narrow",
  type: "boolean",
  help: "Fit the SVG to a phone",
}];

export const SOLVED_FLAGS: FlagSpec[] = [
  { name: "hint", type: "boolean", help: "also give a hint, and one more each time" },
  JSON_FLAG,
];

export const KUBECONFIG_FLAG: FlagSpec = {
  name: "kubeconfig",
  type: "string",
  help: "act on the served cluster that wrote this file (default: $KUBECONFIG, if Podlab wrote it)",
};

export const FILE_FLAG: FlagSpec = {
  name: "filename",
  short: "f",
  type: "list",
  help: "a manifest, a folder of them, or - for stdin",
};

export function wantsJson(flags: Flags): boolean {
  const format = flags.string("output");
  if (format === undefined || format === "json") return format === "json";
  throw new UsageError(`unknown output format "${format}": podlab prints text, or JSON with -o json`);
}

export function reportFormat(flags: Flags): "json" | CiFormat | undefined {
  const format = flags.string("output");
  if (format === undefined || format === "json") return format;
  if (ciFormat(flags)) return ciFormat(flags);
  throw new UsageError(
    `unknown output format "${format}": podlab prints text, or takes -o json, sarif, junit, markdown or github`,
  );
}

export function ciFormat(flags: Flags): CiFormat | undefined {
  return CI_FORMATS.find((format) => format === flags.string("output"));
}

export function pictureFormat(flags: Flags, command: string): "svg" | "json" | undefined {
  const format = flags.string("output");
  if (format === undefined || format === "svg" || format === "json") return format;
  throw new UsageError(
    `unknown output format "${format}": podlab ${command} prints text, or takes -o svg or -o json`,
  );
}

/** Keeps the order of keys, which kubectl's JSON does not, so that the answer comes before the detail. */
export function formatJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

const PODS_PER_WRITE = 200;

/** The same text, in pieces: as one string, a large cluster's pods would be copied several times. */
export function writeReportJson(io: Io, { pods, ...rest }: { pods: unknown[] }): void {
  if (pods.length === 0) return io.out(formatJson({ pods, ...rest }));
  const [opening, closing] = ['{\n  "pods": [', "\n  ]\n}\n"];
  for (let at = 0; at < pods.length; at += PODS_PER_WRITE) {
    const text = formatJson({ pods: pods.slice(at, at + PODS_PER_WRITE) });
    io.out((at === 0 ? opening : ",") + text.slice(opening.length, -closing.length));
  }
  io.out(`\n  ],${formatJson(rest).slice(1)}`);
}
